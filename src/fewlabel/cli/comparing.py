"""The command compare."""

from pathlib import Path

from fewlabel.atomic import atomic_path
from fewlabel.cli.console import aligned, note, printable
from fewlabel.cli.options import Reading
from fewlabel.cli.targets import check_target, printing, writing
from fewlabel.errors import InputError
from fewlabel.files.formats import open_table
from fewlabel.files.scores import Roles, read_scores
from fewlabel.stats.comparison import GROUPS_NOTE, Comparison, compare_all

_MOST_PAIRS = 45


def run_compare(
    reading: Reading,
    roles: Roles,
    lower_is_better: bool,
    alpha: float,
    diagram: Path | None,
    latex: Path | None,
) -> None:
    print_latex = str(latex) == "-"
    for target in filter(None, [diagram, None if print_latex else latex]):
        check_target(target, reading.path)
    with open_table(reading.path, roles.names(), reading.sheet, reading.encoding) as table:
        scores = read_scores(table, roles, lower_is_better)
    try:
        result = compare_all(scores.frame, lower_is_better, alpha)
    except InputError as error:
        raise InputError(f"{table.name}: {error}") from None
    if diagram is not None:
        with writing(diagram, reading.path):
            result.save_diagram(diagram)
    if latex is not None and not print_latex:
        with writing(latex, reading.path), atomic_path(latex) as draft:
            draft.write_text(result.to_latex(), encoding="utf-8")
    direction = "Lower" if lower_is_better else "Higher"
    note(" ".join([f"{table.name}:", *scores.notes, f"{direction} scores are better."]))
    with printing(reading.path):
        print(result.to_latex().rstrip() if print_latex else "\n".join(_lines(result)))


def _lines(result: Comparison) -> list[str]:
    ranks = [
        (row.method, f"{row.mean_rank:.2f}", f"{row.mean_score:#.4g}", row.groups)
        for row in result.table.itertuples()
    ]
    lines = [printable(result.sentence), ""]
    lines += aligned([("method", "mean rank", "mean score", "groups"), *ranks], "lrrl")
    lines += ["", f"Rank 1 is best. {GROUPS_NOTE}"]
    n_methods = len(ranks)
    if result.significant and 1 < n_methods * (n_methods - 1) // 2 <= _MOST_PAIRS:
        pairs = [
            (pair.better, pair.worse, f"{pair.nemenyi_p:.3g}", f"{pair.wilcoxon_holm_p:.3g}")
            for pair in result.pairs.itertuples()
        ]
        lines += [
            "",
            *aligned([("ahead", "behind", "Nemenyi p", "Wilcoxon-Holm p"), *pairs], "llrr"),
        ]
    return lines
