"""A code book: a table of labels, with or without descriptions."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from fewlabel.errors import InputError
from fewlabel.files.cells import NO_VALUE, column_text
from fewlabel.files.formats import open_table
from fewlabel.files.labels import class_key, labels_in, trimmed
from fewlabel.files.table import fold, quoted
from fewlabel.limits import MAX_CLASSES

_NAMING = ["label", "category", "class", "theme", "topic", "tag", "intent", "name", "code"]
_DESCRIBING = ["description", "definition", "keywords", "meaning", "explanation", "examples"]
_DESCRIBES = re.compile(
    r"desc|defin|key.?word|meaning|explan|example|synonym|inclu|\bterms|\bwords"
)
_EXCLUDES = re.compile(r"exclu|counter|\b(not|non)\b")  # what a class is not must not speak for it
_MOST_ROWS = 100 * MAX_CLASSES  # a label may have a row for each keyword


class Codes(NamedTuple):
    name: str  # of the file
    described: dict[str, str | None]
    label_column: str
    description_columns: list[str]
    unused_columns: list[str]


class Codebook:
    def __init__(self, path: Path, label_column: str = "label") -> None:
        """`label_column` is what the table to be labelled calls its labels."""
        if path.is_dir():
            raise InputError(f"{path}: this is a folder; give --codebook a table of labels")
        naming = list(dict.fromkeys([fold(label_column), *_NAMING, "id"]))
        with open_table(path, [label_column, *_NAMING, *_DESCRIBING]) as table:
            self.name, self._header = table.name, [name.strip() for name in table.header]
            self._numbers: list[int] = []
            self._columns: list[list[str]] = [[] for _ in table.header]
            for chunk in table.chunks():
                kept = [number not in table.not_data for number in chunk.numbers]
                self._numbers += [n for n in chunk.numbers if n not in table.not_data]
                for cells, column in zip(self._columns, chunk.columns, strict=True):
                    cells.extend(
                        trimmed(column_text(column)).replace(list(NO_VALUE), "").filter(kept)
                    )
                if len(self._numbers) > _MOST_ROWS:
                    raise self._too_long()
        ranks = {place: _rank(name, naming) for place, name in enumerate(self._header)}
        self._naming = sorted((p for p in ranks if ranks[p] < len(naming)), key=ranks.__getitem__)
        if not self._naming:
            raise InputError(
                f"{self.name}: none of {quoted(self._header)} names a column of labels; give the "
                "code book a header with 'label' and, if you like, 'description' or 'keywords'"
            )

    def has_header(self, header: list[str]) -> bool:
        return self._header == [name.strip() for name in header]

    def codes(self, given: Iterable[str] = ()) -> Codes:
        """Of several columns such as code and name, the labels are in the one that `given` uses."""
        keys = set(map(class_key, given))

        def fit(place: int) -> tuple[int, bool, int]:
            own = set(map(class_key, filter(None, self._columns[place])))
            return len(own & keys), not fold(self._header[place]).endswith("id"), len(own)

        place = max(self._naming, key=fit)
        describing, unused = self._describing(place)
        spellings: dict[str, str] = {}
        parts: dict[str, list[str]] = {}
        for row, label in enumerate(self._columns[place]):
            cells = filter(None, (self._columns[column][row] for column in describing))
            texts = [", ".join(labels_in(cell)) for cell in cells]  # keywords may be a list
            if label:
                parts.setdefault(spellings.setdefault(class_key(label), label), []).extend(texts)
            elif texts:
                raise InputError(
                    f"{self.name}: row {self._numbers[row]} has no label in column "
                    f"{self._header[place]!r}; give it one, or remove the row"
                )
        if not parts:
            raise InputError(
                f"{self.name}: column {self._header[place]!r} is empty; list the labels"
            )
        if len(parts) > MAX_CLASSES:
            raise self._too_long()
        described = {label: "; ".join(dict.fromkeys(t)) or None for label, t in parts.items()}
        names = ([self._header[column] for column in each] for each in (describing, unused))
        return Codes(self.name, described, self._header[place], *names)

    def _describing(self, label_place: int) -> tuple[list[int], list[int]]:
        """The columns that describe the labels, and the other columns of words."""
        worded = [
            place
            for place, cells in enumerate(self._columns)
            if place != label_place and any(re.search(r"[^\W\d]{2}", cell) for cell in cells)
        ]
        allowed = [place for place in worded if not _EXCLUDES.search(fold(self._header[place]))]
        found = [place for place in allowed if _DESCRIBES.search(fold(self._header[place]))]
        # A name describes a code, and the other way round it would not.
        found = self._naming[: self._naming.index(label_place)] + found
        found = [place for place in found if place in allowed]
        if not found and len(allowed) == 1:
            found = allowed
        return found, [place for place in worded if place not in found]

    def _too_long(self) -> InputError:
        return InputError(
            f"{self.name}: a code book may have {MAX_CLASSES:,} labels in {_MOST_ROWS:,} rows, "
            "and this has more; check that it is the right file"
        )


def _rank(column: str, naming: list[str]) -> int:
    """The place in `naming` of the column's name, or else of its last word, as in "Code name"."""
    name = fold(column)
    if name in naming:
        return naming.index(name)
    last = re.sub(r"(?<!s)s$|(?<=ss)es$", "", re.sub("ies$", "y", re.split(r"[\W_]+", name)[-1]))
    return naming.index(last) if last in naming and not _DESCRIBES.search(name) else len(naming)
