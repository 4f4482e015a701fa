"""The columns that we add to a table, and how they are told from the user's own."""

import re
from dataclasses import dataclass

import polars as pl

from fewlabel.files.cells import column_text
from fewlabel.files.documents import Batch, Documents
from fewlabel.files.table import fold

GIVEN = "(given)"
_PREFIX = "fewlabel_"


@dataclass(frozen=True, eq=False)
class Added:
    name: str
    always: bool  # or only under an option
    is_ours: pl.Expr  # for each row, whether we could have written its cell


LABEL = Added("predicted_label", True, pl.lit(True))  # people type corrections into it
CONFIDENCE = Added(
    "confidence", True, pl.col("confidence").str.contains(r"^([01]([.,]\d{1,4})?|[\d.,]+%)?$")
)
EVIDENCE = Added("evidence", True, pl.col("evidence").str.contains(r"^(\S+(, \S+){0,2})?$"))
BEST_GUESS = Added(
    "best_guess",
    False,
    (pl.col("best_guess") == "") | ((pl.col("confidence") != "") & (pl.col("evidence") == "")),
)
ADDED = (LABEL, CONFIDENCE, EVIDENCE, BEST_GUESS)


class EarlierColumns:
    """Sees in a first pass whether a table is an output of ours, whose columns we may replace."""

    def __init__(self, documents: Documents) -> None:
        self._header = documents.table.header
        self._places = {  # the one with most prefixes is the latest
            column.name: place
            for place in sorted(range(len(self._header)), key=lambda i: len(self._header[i]))
            for column in ADDED
            if re.fullmatch(f"({_PREFIX})*{column.name}", fold(self._header[place]))
            and place not in documents.positions
        }
        self._answered = self._quoting = 0
        self._has_given = False

    def watch(self, batch: Batch) -> None:
        if not self._is_complete():
            return
        cells = self.cells(batch).with_columns(text=batch.texts).filter(batch.is_data)
        for column in ADDED:
            if column.name in self._places and not cells.select(column.is_ours.all()).item():
                del self._places[column.name]
        # Our evidence is "(given)", or words of the text.
        evidence = pl.col(EVIDENCE.name)
        word = evidence.str.extract(r"(\w+)")
        self._has_given |= GIVEN in cells[EVIDENCE.name]
        self._answered += len(cells.filter((pl.col(LABEL.name) != "") | (evidence != "")))
        self._quoting += len(
            cells.filter(pl.col("text").str.to_lowercase().str.contains(word, literal=True))
        )

    def cells(self, batch: Batch) -> pl.DataFrame:
        columns = batch.chunk.columns
        return pl.DataFrame({name: column_text(columns[i]) for name, i in self._places.items()})

    def are_ours(self) -> bool:
        return self._is_complete() and (self._has_given or 2 * self._quoting >= self._answered)

    def layout(self, wanted: list[Added]) -> tuple[list[str], dict[Added, int]]:
        """The output's header, and the place of each of our columns: the wanted and the earlier."""
        header, places = list(self._header), {}
        earlier = self._places if self.are_ours() else {}
        for column in ADDED:
            if column.name in earlier:
                places[column] = earlier[column.name]
            elif column.always or column in wanted:
                name = column.name
                while name in map(fold, header):
                    name = _PREFIX + name
                places[column] = len(header)
                header.append(name)
        return header, places

    def _is_complete(self) -> bool:
        return all(column.name in self._places for column in ADDED if column.always)
