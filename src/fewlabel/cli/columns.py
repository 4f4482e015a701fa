"""The columns that we add to a table, and how they are told from the user's own."""

import re
from dataclasses import dataclass

import polars as pl

from fewlabel.files.cells import column_text
from fewlabel.files.documents import Batch, Documents
from fewlabel.files.several import NONE
from fewlabel.files.table import fold
from fewlabel.text.negation import NEGATED

GIVEN = "(given)"
_PREFIX = "fewlabel_"
_NUMBER = r"[01]([.,]\d{1,4})?|[\d.,]+%"
_TERM = rf"({NEGATED})?\S+"
_WORDS = f"{_TERM}(, {_TERM}){{0,2}}"


@dataclass(frozen=True)
class Added:
    name: str
    cell: str = ".*"  # a pattern for all that we may write there


LABEL = Added("predicted_label")  # people type corrections into it
CONFIDENCE = Added("confidence", _NUMBER)
EVIDENCE = Added("evidence", f"{_WORDS}|.+:( {_WORDS})?")  # with several labels, "late: days"
BEST_GUESS = Added("best_guess")
PROBABILITIES = Added("probabilities", r"\[?[\d.,;%\s]*\]?")
REVIEW = Added("review_order", r"\d+([.,]0+)?")
_ALWAYS = (LABEL, CONFIDENCE, EVIDENCE)
_OPTIONAL = (PROBABILITIES, BEST_GUESS, REVIEW)


def class_columns(name: str) -> tuple[Added, Added]:
    """A class's 0/1 column, and that of its probability."""
    tick = f"predicted_{name}" + "_" * (fold(name) == "label")
    return Added(tick, _NUMBER), Added(f"probability_{name}", _NUMBER)


def _added(name: str) -> Added | None:
    named = {column.name: column for column in _ALWAYS + _OPTIONAL}
    is_of_class = re.match("(predicted|probability)_.", name)
    return named.get(name) or (Added(name, _NUMBER) if is_of_class else None)


class EarlierColumns:
    """Sees in a first pass whether a table is an output of ours, whose columns we may replace."""

    def __init__(self, documents: Documents) -> None:
        self._header = documents.table.header
        self._places = {  # the one with most prefixes is the latest
            column: place
            for place in sorted(range(len(self._header)), key=lambda i: len(self._header[i]))
            if (column := _added(re.sub(f"^({_PREFIX})*", "", fold(self._header[place]))))
            and place not in documents.positions
        }
        for column, place in list(self._places.items()):
            if column not in _ALWAYS and place < self._places.get(LABEL, 0):
                del self._places[column]  # it was there before ours
        self._answered = self._quoting = 0
        self._has_given = False

    def watch(self, batch: Batch) -> None:
        if not self._is_complete():
            return
        cells = self.cells(batch).with_columns(text=batch.texts).filter(batch.is_data)
        evidence = pl.col(EVIDENCE.name)
        for column in list(self._places):
            if not cells[column.name].str.contains(f"(?s)^({column.cell})?$").all():
                del self._places[column]
        if BEST_GUESS in self._places:
            is_withheld = (pl.col(CONFIDENCE.name) != "") & (evidence == "")
            if len(cells.filter(pl.col(BEST_GUESS.name) != "", ~is_withheld)):
                del self._places[BEST_GUESS]
        # Our evidence is "(given)", or words of the text.
        word = evidence.str.extract(rf"(?:.*: )?\W*(?:{NEGATED})?(\w+)")
        is_answered = ~pl.col(LABEL.name).is_in(["", NONE, "[]"]) | (evidence != "")
        self._has_given |= GIVEN in cells[EVIDENCE.name]
        self._answered += len(cells.filter(is_answered, ~evidence.str.ends_with(":")))
        self._quoting += len(
            cells.filter(pl.col("text").str.to_lowercase().str.contains(word, literal=True))
        )

    def cells(self, batch: Batch) -> pl.DataFrame:
        columns = batch.chunk.columns
        return pl.DataFrame({c.name: column_text(columns[i]) for c, i in self._places.items()})

    def are_ours(self) -> bool:
        return self._is_complete() and (self._has_given or 2 * self._quoting >= self._answered)

    def layout(self, wanted: list[Added], first: list[Added]) -> tuple[list[str], dict[Added, int]]:
        """The output's header, and the place of each of our columns: the wanted and the earlier."""
        header, places = list(self._header), {}
        earlier = {c.name: i for c, i in self._places.items()} if self.are_ours() else {}
        taken = set(map(fold, header))
        stale = [column for column in _OPTIONAL if column.name in earlier]
        for column in dict.fromkeys([*first, *_ALWAYS, *wanted, *stale]):
            if fold(column.name) in earlier:
                places[column] = earlier.pop(fold(column.name))
            else:
                name = column.name
                while fold(name) in taken:
                    name = _PREFIX + name
                places[column] = len(header)
                header.append(name)
                taken.add(fold(name))
        return header, places

    def _is_complete(self) -> bool:
        return all(column in self._places for column in _ALWAYS)
