"""What the tone corpora's labels say about each tone."""

from typing import Any

import numpy as np
import polars as pl

from fewlabel.transfer.default.parameters import TONES

_POLAR_DOCUMENTS = 4_000


def tone_marks(documents: pl.DataFrame, sides: dict[str, Any]) -> np.ndarray:
    """Documents × TONES: 1 for, -1 against, or 0.

    A side that a tone does not list is every other label of the groups that have a listed one.
    """
    label, marks = pl.col("label"), []
    for tone in TONES:
        ours, theirs = (label.is_in(sides[tone].get(side, [])) for side in ("for", "against"))
        rest = ("for" not in sides[tone]) - ("against" not in sides[tone])
        others = (ours | theirs).any().over("group") & label.is_not_null()
        mark = pl.when(ours).then(1).when(theirs).then(-1).when(others).then(rest).otherwise(0)
        marks.append(mark.alias(tone))
    return documents.select(marks).to_numpy()


def by_polarity(documents: pl.DataFrame, marks: np.ndarray) -> pl.DataFrame:
    """A corpus of the tone task that people most often have, which finer labels hide."""
    polarity, feeling = (marks[:, TONES.index(tone)] for tone in ("polarity", "feeling"))
    labels = np.select(
        [polarity > 0, polarity < 0, feeling < 0], ["positive", "negative", "neutral"], ""
    )
    polar = documents.with_columns(label=labels, group=pl.lit("polarity")).filter(labels != "")
    return polar.gather_every(len(polar) // _POLAR_DOCUMENTS + 1)
