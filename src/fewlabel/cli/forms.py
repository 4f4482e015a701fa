"""Answers in the form that the user's labels have: one, joined, a list, or a column a class."""

import numpy as np
import polars as pl

from fewlabel.cli.columns import PROBABILITIES, Added, class_columns
from fewlabel.files.documents import Documents
from fewlabel.files.formats import holds_lists
from fewlabel.files.several import NONE, SeveralClasses
from fewlabel.transfer.model import Model


class Form:
    """Writes lists of class names as cells. This one is for one label a text."""

    def __init__(self, model: Model, documents: Documents) -> None:
        self.names = [str(name) for name in model.classes.tolist()]
        numbered = model.classes.dtype.kind in "iu" and documents.classes.are_integers()
        self._type = pl.Int64 if numbered else pl.String

    def cell(self, labels: pl.Expr) -> pl.Expr:
        return labels.list.first().cast(self._type)

    def shown(self, chosen: np.ndarray) -> np.ndarray:
        """Texts × classes: whose probabilities `details` needs."""
        return np.zeros_like(chosen)

    def details(self, labels: pl.Expr, chances: pl.Expr) -> dict[Added, pl.Expr]:
        """Further columns, from the rows' answers and the `shown` probabilities."""
        return {}


class Lists(Form):
    def cell(self, labels: pl.Expr) -> pl.Expr:
        return labels.cast(pl.List(self._type))

    def shown(self, chosen: np.ndarray) -> np.ndarray:
        return chosen

    def details(self, labels: pl.Expr, chances: pl.Expr) -> dict[Added, pl.Expr]:
        return {PROBABILITIES: chances}


class Joined(Lists):
    def __init__(self, model: Model, documents: Documents, joiner: str = "; ") -> None:
        super().__init__(model, documents)
        self._joiner = joiner

    def cell(self, labels: pl.Expr) -> pl.Expr:
        return labels.list.join(self._joiner).replace("", NONE)

    def details(self, labels: pl.Expr, chances: pl.Expr) -> dict[Added, pl.Expr]:
        return {PROBABILITIES: chances.cast(pl.List(pl.String)).list.join("; ").replace("", None)}


class Ticks(Joined):
    def shown(self, chosen: np.ndarray) -> np.ndarray:
        return np.ones_like(chosen)

    def details(self, labels: pl.Expr, chances: pl.Expr) -> dict[Added, pl.Expr]:
        ticks, probabilities = {}, {}
        for place, name in enumerate(self.names):
            tick, probability = class_columns(name)
            ticks[tick] = labels.list.contains(pl.lit(name)).cast(pl.Int64)
            probabilities[probability] = chances.list.get(place, null_on_oob=True)
        return ticks | probabilities


def choose_form(model: Model, documents: Documents) -> Form:
    """That of the given labels. Without any, that of the model's examples or the table's format."""
    classes = documents.classes
    if not isinstance(classes, SeveralClasses):
        return Form(model, documents)
    has_given = bool(classes.labels())
    if documents.class_columns or (model.form == "matrix" and not has_given):
        return Ticks(model, documents)
    if classes.are_lists() if has_given else holds_lists(documents.table):
        return Lists(model, documents)
    return Joined(model, documents, classes.joiner())
