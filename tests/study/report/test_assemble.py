import json

import pytest
from markdown_it import MarkdownIt

from fewlabel.study.report.assemble import write_report
from fewlabel.study.report.section import Claim, Section, markdown_table


def test_the_report_opens_with_every_verdict(tmp_path):
    sections = {
        "second": Section("## Two", [Claim("B1", "It is better", "fails", "−1")], {"f1": 0.12345}),
        "first": Section("## One", [Claim("A1", "It transfers", "holds", "+2")]),
    }
    write_report(sections, tmp_path / "REPORT.md", tmp_path / "metrics.json")
    lines = (tmp_path / "REPORT.md").read_text(encoding="utf-8").splitlines()
    assert lines[4:6] == [
        "| A1. It transfers | **holds** | +2 |",
        "| B1. It is better | **fails** | −1 |",
    ]
    assert [line for line in lines if line.startswith("## ")] == ["## Two", "## One"]
    assert json.loads((tmp_path / "metrics.json").read_text()) == {"second": {"f1": 0.123}}


@pytest.mark.parametrize(
    "name", ["a|b", "<b>x</b>", "*x* _y_ snake_case", "[x](y) [+1, +2]", "`x` &amp; \\", "~~x~~"]
)
def test_a_cell_stays_text(name):
    tokens = MarkdownIt("js-default", {"html": True}).parse(markdown_table(["corpus"], [[name]]))
    cell = [token for token in tokens if token.type == "inline"][-1]
    assert [(part.type, part.content) for part in cell.children] == [("text", name)]
