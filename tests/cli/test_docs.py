"""The shell examples in the docs run as written."""

import csv
import re
import shlex
import shutil
from collections import Counter
from pathlib import Path

import pytest

from fewlabel import limits

ROOT = Path(__file__).parents[2]


@pytest.mark.slow
@pytest.mark.parametrize("page", ["docs/command-line.md", "docs/files.md"])
def test_examples_run(fewlabel, page):
    shutil.copytree(ROOT / "examples", "examples")
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)
    assert blocks
    for line in "".join(blocks).splitlines():
        words, _, source = line.partition(" < ")
        program, *arguments = shlex.split(words)
        result = fewlabel(*arguments, stdin=Path(source).read_bytes() if source else b"")
        assert (program, result.status) == ("fewlabel", 0), result.err
        for name in re.findall(r"(?:-o|--report|--chart|--diagram|--latex) (\S+)", line):
            assert Path(name).stat().st_size


def test_the_stated_limits_are_the_real_ones():
    page = (ROOT / "docs/files.md").read_text(encoding="utf-8")
    for limit in (value for name, value in vars(limits).items() if name.startswith("MAX_")):
        assert f"| {limit:,} " in page


@pytest.mark.parametrize("name", ["label", "train", "predict", "count", "evaluate", "compare"])
def test_help_shows_examples(fewlabel, name):
    assert f"fewlabel {name} " in fewlabel(name, "--help").out.partition("Examples:")[2]


@pytest.mark.slow
def test_the_survey_guide(fewlabel, save):
    """Before each command, the rows that the last one marked get their labels, as it tells."""
    shutil.copytree(ROOT / "examples", "examples")
    truth = {row["id"]: row["label"] for row in read_rows("survey-answers.csv")}
    page = (ROOT / "docs/survey.md").read_text(encoding="utf-8")
    typed = 0
    for line in re.findall(r"^fewlabel (.*)", page, re.MULTILINE):
        arguments = shlex.split(line)
        rows = read_rows(arguments[1])
        for row in rows:
            if row.get("review_order") and not row["label"]:
                row["label"], typed = truth[row["id"]], typed + 1
        save(arguments[1], [list(rows[0]), *(row.values() for row in rows)])
        assert fewlabel(*arguments).status == 0
    assert typed == 20
    coded = [row for row in read_rows("coded.csv") if not row["label"]]
    agree = [set(r["predicted_label"].split("; ")) & set(truth[r["id"]].split("; ")) for r in coded]
    assert sum(map(bool, agree)) > len(coded) / 2
    labels = Counter(label for cell in truth.values() for label in cell.split("; "))
    counts = read_rows("counts.csv")[:-1]
    assert len(counts) == 5
    assert all(abs(int(row["count"]) - labels[row["label"]]) <= 8 for row in counts)
    assert Path("counts.png").read_bytes().startswith(b"\x89PNG")


def read_rows(name):
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
