"""The report of the whole study."""

from pathlib import Path

from fewlabel.study.default_g import report as default_g
from fewlabel.study.do_ng import report as do_ng
from fewlabel.study.mecac import report as mecac
from fewlabel.study.report import corpora
from fewlabel.study.report.assemble import write_report

_SECTIONS = {"do_ng": do_ng, "mecac": mecac, "default_g": default_g, "corpora": corpora}


def report_study(
    tables: list[Path], report: Path, metrics: Path, sections: list[str], opt_in: dict
) -> None:
    """Write those `sections`, each of which finds its own `tables` beside `report`.

    `opt_in` has the checksums of the opt-in results that they also read.
    """
    found = {name: _SECTIONS[name].section(report.parent) for name in sections}
    write_report(found, report, metrics)
