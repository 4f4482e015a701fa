"""REPORT.md and APPENDIX.md, from the templates beside this file, and metrics.json."""

import json
import re
from pathlib import Path
from typing import Any

import polars as pl

from fewlabel.study.default_g.ranking import main_suite, rank_methods
from fewlabel.study.report.layouts import interval, percent
from fewlabel.study.report.metrics import headline_metrics
from fewlabel.study.report.typeset import TEMPLATES, escape_markdown, printed, write_text
from fewlabel.study.tables import read_table


def write_pages(
    tables: list[Path],
    opt_in: dict[str, str],
    report: Path,
    appendix: Path,
    metrics: Path,
    **facts: Any,
) -> None:
    """`opt_in` has the opt-in tables that exist, with checksums. The templates get the `facts`."""
    paths = {path.stem: path for path in [*tables, *map(Path, opt_in)]}
    found = {name: read_table(path) for name, path in paths.items()}

    ranked = rank_methods(found["fewshot_accuracy"])
    facts |= {
        "tables": {name: printed(name, table) for name, table in found.items()},
        "links": {name: path.relative_to(report.parent).as_posix() for name, path in paths.items()},
        "suite": main_suite(found["fewshot_accuracy"]),
        "rankings": {shots: escape_markdown(result.sentence) for shots, result in ranked.items()},
    }
    write_text(report, render("report", found, **facts))
    write_text(appendix, render("appendix", found, **facts))
    write_text(metrics, json.dumps(headline_metrics(found), indent=2, allow_nan=False))


def render(page: str, found: dict[str, pl.DataFrame], **facts: Any) -> str:
    def rows(name: str, **equal: Any) -> list[dict[str, Any]]:
        """The rows with those values, ready for Markdown. A table that was not made has none."""
        every = (
            {key: escape_markdown(v) if isinstance(v, str) else v for key, v in row.items()}
            for row in found.get(name, pl.DataFrame()).rows(named=True)
        )
        return [row for row in every if all(row[key] == value for key, value in equal.items())]

    template = TEMPLATES.get_template(f"{page}.md.jinja")
    text = template.render(facts, rows=rows, percent=percent, interval=interval)
    return re.sub(r"\n{3,}", "\n\n", text)
