"""Options that several commands share."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Reading:
    path: Path
    text: list[str]
    label: str | None  # None where the user has not named it
    sheet: str | None
    encoding: str | None

    @property
    def label_column(self) -> str:
        return "label" if self.label is None else self.label


@dataclass(frozen=True)
class Fitting:
    g: str = "default"
    encoder: str | None = None


@dataclass(frozen=True)
class Answering:
    min_confidence: float = 0
    target_precision: float | None = None

    @property
    def leaves_blanks(self) -> bool:
        return self.min_confidence > 0 or self.target_precision is not None
