import os
import shutil
import subprocess
from pathlib import Path

import polars as pl
import pytest
from markdown_it import MarkdownIt

from fewlabel import compare
from fewlabel.study.report.layouts import LAYOUTS
from fewlabel.study.report.typeset import printed, typeset
from fewlabel.study.tables import write_table

COMMITTED = Path(__file__).parents[3] / "results/tables"
NAMES = ["a|b", "<b>x</b>", "*x* _y_ snake_case", "[x](y) [+1, +2]", "`x` &amp; \\", "~~x~~"]
NAMES += [r"\undefined{", "50% #1 $ ^", r"\end{table}"]
needs_tex = pytest.mark.skipif(
    not shutil.which("pdflatex") and not os.getenv("CI"), reason="needs pdflatex"
)


def compiled(folder, tables):
    """TeX's log of a two-column article that holds those tables."""
    body = "".join(f"{table}\n\\clearpage\n" for table in tables)
    preamble = r"\documentclass[twocolumn]{article}\usepackage{booktabs,graphicx}"
    source = f"{preamble}\\begin{{document}}\n{body}\\end{{document}}\n"
    (folder / "paper.tex").write_text(source, encoding="utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "paper.tex"]
    ended = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    assert ended.returncode == 0, ended.stdout[-2000:]
    return ended.stdout


@pytest.mark.parametrize("name", NAMES)
def test_a_cell_stays_text_in_markdown(name):
    table = printed("mine", pl.DataFrame({"corpus": [name]})).markdown()
    tokens = MarkdownIt("js-default", {"html": True}).parse(table)
    cell = [token for token in tokens if token.type == "inline"][-1]
    assert [(part.type, part.content) for part in cell.children] == [("text", name)]


def test_table_2_has_no_cell_for_the_corpus_that_a_g_was_trained_on():
    rows = [("a", "g", "a", 0.9), ("method", "g", "a", 0.25), ("a", "SVM", None, 0.5)]
    table = pl.DataFrame(rows, ["corpus", "method", "trained_on", "mean"], orient="row")
    found = printed("paper_table2", table)
    assert found.header == ["method", "trained on", "a", "method"]
    assert found.rows == [["g", "a", "", "25.0"], ["SVM", "", "50.0", ""]]


def test_every_layout_has_a_caption_of_its_own():
    assert [name for name in LAYOUTS if name in printed(name, pl.DataFrame()).caption] == []


@needs_tex
def test_a_long_wide_table_of_any_text_fits_the_page_in_tex(tmp_path):
    table = pl.DataFrame(dict.fromkeys(NAMES, NAMES * 12)).with_columns(mean=-0.5)
    write_table(table, tmp_path / "my_table.csv")
    typeset([tmp_path / "my_table.csv"], {}, [tmp_path / "my_table.tex"])
    latex = (tmp_path / "my_table.tex").read_text(encoding="utf-8")
    assert r"\caption{The results of my\_table.}" in latex
    assert latex.count("$-$0.500") == len(table)
    log = compiled(tmp_path, [latex])
    assert "Overfull" not in log and "too large" not in log


@needs_tex
@pytest.mark.slow
def test_the_committed_tables_and_a_comparison_compile(tmp_path):
    tables = [path.read_text(encoding="utf-8") for path in sorted(COMMITTED.rglob("*.tex"))]
    scores = pl.DataFrame({name: [0.5 * n, n + 1.0, 2.0 * n] for n, name in enumerate(NAMES)})
    log = compiled(tmp_path, [*tables, compare(scores).to_latex()])
    assert tables and f"[{len(tables) + 1}" in log  # a page for each
