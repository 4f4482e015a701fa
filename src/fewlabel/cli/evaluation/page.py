"""The findings as one web page, which loads nothing and has no script."""

from math import log
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from fewlabel.cli.console import excerpt
from fewlabel.cli.evaluation.findings import OneLabelFindings, fraction
from fewlabel.cli.evaluation.several import SeveralFindings
from fewlabel.transfer.model import Model

_MATRIX_CLASSES = 40
_TOP_WORDS = 12


def render_page(findings: OneLabelFindings | SeveralFindings, model: Model) -> str:
    environment = Environment(
        loader=PackageLoader("fewlabel.cli.evaluation", ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(percent="{:.0%}".format, excerpt=excerpt, fraction=fraction)
    more = _matrix_and_curve(findings) if isinstance(findings, OneLabelFindings) else {}
    return environment.get_template("one.html.jinja" if more else "several.html.jinja").render(
        findings=findings,
        classes=findings.classes(),
        trial=findings.validation.trial,
        answered=findings.validation.trial.answered(step / 20 for step in range(2, 21)),
        top_words={str(name): words for name, words in model.top_words(_TOP_WORDS).items()},
        **more,
    )


def _matrix_and_curve(findings: OneLabelFindings) -> dict[str, Any]:
    curve = findings.validation.curve()
    span = log(curve[-1].examples_a_class / curve[0].examples_a_class)
    across = [
        log(p.examples_a_class / curve[0].examples_a_class) / span if span else 0.5 for p in curve
    ]
    return {
        "counts": findings.validation.trial.confusions(),
        "shown": _matrix_classes(findings),
        "curve": list(zip(across, curve, strict=True)),
    }


def _matrix_classes(findings: OneLabelFindings) -> list[int]:
    """Every class, or, of more than a page can show, those of the most confused pairs."""
    if len(findings.names) <= _MATRIX_CLASSES:
        return list(range(len(findings.names)))
    number = {name: label for label, name in enumerate(findings.names)}
    confused = [number[name] for *pair, _ in findings.confusions() for name in map(str, pair)]
    return list(dict.fromkeys([*confused, *number.values()]))[:_MATRIX_CLASSES]
