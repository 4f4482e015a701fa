"""A committed table with its layout and caption, as Markdown or LaTeX. Every cell stays text."""

import re
from pathlib import Path
from typing import NamedTuple

import polars as pl
from jinja2 import Environment, PackageLoader, StrictUndefined

from fewlabel.atomic import atomic_path
from fewlabel.stats.latex import escape_latex, latex_tabular
from fewlabel.study.report.layouts import LAYOUTS
from fewlabel.study.tables import DECIMALS, read_table

TEMPLATES = Environment(
    loader=PackageLoader("fewlabel.study.report"),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_ROWS_A_PAGE = 45


class Printed(NamedTuple):
    header: list[str]
    rows: list[list[str]]
    caption: str

    def numeric(self) -> list[bool]:
        columns = zip(*self.rows or [self.header], strict=True)
        return [all(re.match(r"[+−]\d|[\d./]*$", cell) for cell in column) for column in columns]

    def markdown(self) -> str:
        rule = ["--:" if is_number else "---" for is_number in self.numeric()]
        header, *rows = (list(map(escape_markdown, row)) for row in (self.header, *self.rows))
        return "\n".join(f"| {' | '.join(line)} |" for line in (header, rule, *rows))

    def latex(self, label: str) -> str:
        align = "".join("r" if is_number else "l" for is_number in self.numeric())
        starts = range(0, max(len(self.rows), 1), _ROWS_A_PAGE)
        pages = [latex_tabular(self.header, self.rows[n : n + _ROWS_A_PAGE], align) for n in starts]
        template = TEMPLATES.get_template("table.tex.jinja")
        return template.render(pages=pages, caption=escape_latex(self.caption), label=label)


def typeset(tables: list[Path], opt_in: dict[str, str], latex: list[Path]) -> None:
    """`opt_in` has the path and checksum of each opt-in table that exists."""
    for source, target in zip([*tables, *map(Path, opt_in)], latex, strict=True):
        write_text(target, printed(source.stem, read_table(source)).latex(source.stem))


def printed(name: str, table: pl.DataFrame) -> Printed:
    shown = LAYOUTS[name](table) if name in LAYOUTS and len(table) else table
    header = [c[1:] if c.startswith(" ") else c.replace("_", " ") for c in shown.columns]
    captions = TEMPLATES.get_template("captions.jinja").module
    caption = getattr(captions, name, None) or vars(captions)["other"](name)
    rows = [list(map(_text, row)) for row in shown.rows()]
    return Printed(header, rows, " ".join(caption.split()))


def escape_markdown(text: str) -> str:
    """Markdown that shows `text`, such as the name of a user's corpus, as it is."""
    one_line = " ".join(text.split())
    return re.sub(r"[\\`*|<>$~&]|(?<![^\W_])_|_(?![^\W_])|\](?=[(\[])", r"\\\g<0>", one_line)


def write_text(path: Path, text: str) -> None:
    with atomic_path(path) as draft:
        draft.write_text(text.strip() + "\n", encoding="utf-8")


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.{DECIMALS}f}".replace("-", "−")
    return "" if value is None else str(value)
