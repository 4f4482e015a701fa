"""Options that several commands share, in groups that a command takes whole."""

from collections.abc import Callable
from dataclasses import dataclass, fields, is_dataclass
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from fewlabel.errors import InputError

Sheet = Annotated[
    str | None,
    Option(metavar="NAME", help="The worksheet.  [default: the first with the columns]"),
]
Encoding = Annotated[
    str | None,
    Option(metavar="NAME", help="A text file's encoding, as in cp1251.  [default: detected]"),
]


@dataclass(frozen=True)
class Reading:
    path: Annotated[
        Path,
        Argument(
            metavar="TABLE",
            help="CSV, TSV, XLSX, JSON (Lines), Parquet, a folder a class, or - (standard input).",
        ),
    ]
    text: Annotated[
        list[str] | None,
        Option(metavar="COLUMN", help="The texts; repeat it to join columns.  [default: text]"),
    ] = None
    label: Annotated[
        list[str] | None,
        Option(
            metavar="COLUMN",
            help="The labels; repeat it for a 0/1 column a class.  [default: label]",
        ),
    ] = None
    multi_label: Annotated[
        bool, Option("--multi-label", help='A text may have several labels, as in "late; rude".')
    ] = False
    sheet: Sheet = None
    encoding: Encoding = None

    @property
    def text_columns(self) -> list[str]:
        return self.text or ["text"]

    @property
    def label_columns(self) -> list[str]:
        return self.label or ["label"]


@dataclass(frozen=True)
class Fitting:
    codebook: Annotated[
        Path | None,
        Option(metavar="CODES", help="A table of labels and descriptions. No row needs a label."),
    ] = None
    no_names: Annotated[
        bool, Option("--no-names", help="Do not take the labels' own words as evidence.")
    ] = False
    g: Annotated[
        str,
        Option(
            "--g",
            metavar="NAME",
            help="The parameter function: default, do-ng, naive-bayes, tfidf or a file.",
        ),
    ] = "default"
    encoder: Annotated[
        str | None,
        Option(metavar="MODEL", help="english, multilingual, or a model; needs fewlabel[onnx]."),
    ] = None
    distil: Annotated[
        bool,
        Option("--distil", help="The encoder reads only a sample, and teaches the word model."),
    ] = False

    def __post_init__(self) -> None:
        if self.distil and self.encoder is None:
            raise InputError("--distil needs an encoder to learn from: add --encoder english")

    @property
    def sources(self) -> list[Path]:
        """Files of the user's whose content goes into the model."""
        return [self.codebook] if self.codebook else []

    @property
    def files(self) -> list[Path]:
        """All that a fit may read, and that no output may replace."""
        return [*self.sources, Path(self.g)]


@dataclass(frozen=True)
class Answering:
    min_confidence: Annotated[
        float, Option(min=0, max=1, metavar="P", help="Leave rows below this confidence blank.")
    ] = 0
    target_precision: Annotated[
        float | None,
        Option(min=0, max=1, metavar="P", help="Answer as many rows as can be right this often."),
    ] = None

    @property
    def leaves_blanks(self) -> bool:
        return self.min_confidence > 0 or self.target_precision is not None


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer the fields of each parameter that is a group, and pass the command the group."""
    own = signature(command).parameters
    groups: dict[str, Any] = {n: p.annotation for n, p in own.items() if is_dataclass(p.annotation)}

    @wraps(command)
    def run(**values: Any) -> None:
        for name, group in groups.items():
            values[name] = group(**{field.name: values.pop(field.name) for field in fields(group)})
        command(**values)

    flat = [
        each.replace(kind=Parameter.KEYWORD_ONLY)
        for name, parameter in own.items()
        for each in (signature(groups[name]).parameters.values() if name in groups else [parameter])
    ]
    run.__signature__ = Signature(flat)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in flat}
    return run
