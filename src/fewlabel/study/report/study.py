"""The report of the whole study."""

from pathlib import Path

from fewlabel.study.default_g import report as fewshot
from fewlabel.study.do_ng import report as paper
from fewlabel.study.mecac import report as mecac
from fewlabel.study.report import corpora
from fewlabel.study.report.assemble import write_report

_SECTIONS = {"paper": paper, "mecac": mecac, "fewshot": fewshot, "corpora": corpora}


def report_study(
    tables: list[Path], report: Path, metrics: Path, sections: list[str], opt_in: str
) -> None:
    """Write those `sections`, each of which finds its own `tables` beside `report`.

    `opt_in` is a hash of the opt-in results that they also read: a change in it reruns this.
    """
    found = {name: _SECTIONS[name].section(report.parent) for name in sections}
    write_report(found, report, metrics)
