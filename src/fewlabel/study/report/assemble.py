"""Put the experiments' sections together as REPORT.md and metrics.json."""

import json
from collections.abc import Mapping
from pathlib import Path

from fewlabel.atomic import atomic_path
from fewlabel.study.report.section import Section

_RULES = """\
A comparison is a paired difference over tasks or splits, with its 95% interval in brackets. It
holds if the interval lies above 0, fails if it lies below, and is otherwise undecided. A claim
holds when all its comparisons hold, and fails when any of them fails. Verdicts come before
rounding, so a bound that decides one may show as 0.0. The A claims are from Do and Ng (NIPS
2005), the B claims from Moreira-Matias, Mendes-Moreira, Gama and Brazdil (MLDM 2012). The
workflow writes this page from the files in [tables/](tables); do not edit it."""


def write_report(sections: Mapping[str, Section], report: Path, metrics: Path) -> None:
    claims = sorted(
        (claim for section in sections.values() for claim in section.claims),
        key=lambda claim: claim.name,
    )
    verdicts = [
        "| Claim | Verdict | Evidence |",
        "| --- | --- | --- |",
        *(f"| {c.name}. {c.statement} | **{c.verdict}** | {c.evidence} |" for c in claims),
    ]
    parts = ["# Results", "\n".join(verdicts), _RULES] if claims else ["# Results"]
    parts += [section.markdown.strip() for section in sections.values()]
    headlines = {
        name: {key: round(float(value), 3) + 0.0 for key, value in section.metrics.items()}
        for name, section in sections.items()
        if section.metrics
    }
    pages = {report: "\n\n".join(parts), metrics: json.dumps(headlines, indent=2, allow_nan=False)}
    for path, text in pages.items():
        with atomic_path(path) as draft:
            draft.write_text(text + "\n", encoding="utf-8")
