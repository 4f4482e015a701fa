"""Earlier answers that a new run replaces, any of which may be a correction typed over ours."""

import polars as pl

from fewlabel.cli.columns import EVIDENCE, GIVEN, LABEL, EarlierColumns
from fewlabel.cli.console import counted, excerpt, note
from fewlabel.files.cells import column_text
from fewlabel.files.documents import Batch
from fewlabel.files.table import quoted

_SHOWN = 5


class Corrections:
    def __init__(self, earlier: EarlierColumns, label_names: list[str]) -> None:
        self._earlier, self._label_names = earlier, label_names or ["label"]
        self._count = 0
        self._likeliest: list[tuple[float, int, str]] = []

    def watch(self, batch: Batch, answers: pl.Series, confidence: pl.Series) -> None:
        """Compare the earlier answers with each row's given label or else its new guess."""
        if not self._earlier.are_ours():
            return
        before = self._earlier.cells(batch).with_columns(
            row=pl.Series(batch.chunk.numbers, dtype=pl.Int64),
            label=batch.labels,
            new=column_text(answers),
            sureness=confidence.fill_null(1),
        )
        old = pl.col(LABEL.name)
        # A label typed where it belongs overrules our guess, as it should.
        overruled = (pl.col("label") != "") & (pl.col(EVIDENCE.name) != GIVEN)
        differs = old.str.strip_prefix("'") != pl.col("new").str.strip_prefix("'")
        changed = before.filter(batch.is_data, old != "", differs, ~overruled)
        self._count += len(changed)
        # A sure answer seldom changes by itself.
        sure = changed.sort("sureness", descending=True, maintain_order=True).head(_SHOWN)
        found = [*self._likeliest, *sure.select(-pl.col("sureness"), "row", old).iter_rows()]
        self._likeliest = sorted(found)[:_SHOWN]

    def describe(self) -> None:
        if self._count:
            rows = ", ".join(f"row {n} had {excerpt(old, 30)!r}" for _, n, old in self._likeliest)
            note(
                f"Replaced a different {LABEL.name} in {counted(self._count, 'row')}: {rows}"
                f"{', ...' * (self._count > _SHOWN)}. A correction counts only in column "
                f"{quoted(self._label_names)}."
            )
