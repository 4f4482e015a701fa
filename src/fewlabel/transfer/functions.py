"""Parameter functions by name or by path."""

import json
from functools import cache
from os import PathLike
from pathlib import Path

from fewlabel.errors import InputError
from fewlabel.transfer.interface import ParameterFunction
from fewlabel.transfer.paper.fixed import NaiveBayes, Tfidf
from fewlabel.transfer.paper.function import PaperG

SHIPPED = Path(__file__).with_name("shipped")


def resolve_g(g: str | PathLike[str]) -> ParameterFunction:
    if g == "naive-bayes":
        return NaiveBayes()
    if g in ("tfidf", "default", "do-ng"):
        return Tfidf()
    return PaperG.from_dict(json.loads(Path(g).read_text()))
