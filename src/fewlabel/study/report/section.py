"""What an experiment hands to the report, and the Markdown to write it with."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Claim:
    """A paper's claim and what the tables say of it."""

    name: str  # such as "A1"
    statement: str
    verdict: str  # "holds", "fails" or "undecided"
    evidence: str  # one line of Markdown: the figure, its interval, so many of so many


@dataclass(frozen=True)
class Section:
    """One experiment's part of REPORT.md, starting at a `##` heading, and of metrics.json."""

    markdown: str
    claims: Sequence[Claim] = ()
    metrics: Mapping[str, float] = field(default_factory=dict)


def escape_markdown(text: object) -> str:
    """Markdown that shows `text`, such as the name of a user's corpus, as it is."""
    one_line = " ".join(str(text).split())
    return re.sub(r"[\\`*|<>$~&]|(?<![^\W_])_|_(?![^\W_])|\](?=[(\[])", r"\\\g<0>", one_line)


def markdown_table(header: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    """A table of text cells. Floats get three decimals, and None an empty cell."""

    def cell(value: object) -> str:
        if isinstance(value, float):
            return f"{value:.3f}"
        return "" if value is None else escape_markdown(value)

    lines = [map(cell, header), ["---"] * len(header), *(map(cell, row) for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def markdown_figure(name: str, caption: str) -> str:
    """Show figures/`name`.png, with its caption and a link to the PDF."""
    title = name.replace("_", " ")
    return f"![{title}](figures/{name}.png)\n\n{caption} ([PDF](figures/{name}.pdf))"
