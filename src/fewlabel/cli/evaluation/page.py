"""The findings as one web page, which loads nothing and has no script."""

from math import log

from jinja2 import Environment, PackageLoader, StrictUndefined

from fewlabel.cli.console import excerpt
from fewlabel.cli.evaluation.findings import Findings, fraction
from fewlabel.transfer.model import Model

_MATRIX_CLASSES = 40
_TOP_WORDS = 12


def render_page(findings: Findings, model: Model) -> str:
    environment = Environment(
        loader=PackageLoader("fewlabel.cli.evaluation", ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(percent="{:.0%}".format, excerpt=excerpt, fraction=fraction)
    trial, curve = findings.validation.trial, findings.validation.curve()
    span = log(curve[-1].examples_a_class / curve[0].examples_a_class)
    across = [
        log(p.examples_a_class / curve[0].examples_a_class) / span if span else 0.5 for p in curve
    ]
    return environment.get_template("page.html.jinja").render(
        findings=findings,
        classes=findings.classes(),
        trial=trial,
        answered=trial.answered(step / 20 for step in range(2, 21)),
        counts=trial.confusions(),
        shown=_matrix_classes(findings),
        curve=list(zip(across, curve, strict=True)),
        top_words={str(name): words for name, words in model.top_words(_TOP_WORDS).items()},
    )


def _matrix_classes(findings: Findings) -> list[int]:
    """Every class, or, of more than a page can show, those of the most confused pairs."""
    if len(findings.names) <= _MATRIX_CLASSES:
        return list(range(len(findings.names)))
    number = {name: label for label, name in enumerate(findings.names)}
    confused = [number[name] for *pair, _ in findings.confusions() for name in map(str, pair)]
    return list(dict.fromkeys([*confused, *number.values()]))[:_MATRIX_CLASSES]
