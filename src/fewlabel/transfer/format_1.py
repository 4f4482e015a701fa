"""What version 0.1 stored, in the form of format 2. Format 1 went by position, as fixed here."""

import sys
from types import SimpleNamespace
from typing import Any

import numpy as np

from fewlabel.text.encoder import as_first_released
from fewlabel.transfer.default.parameters import by_name
from fewlabel.transfer.interface import Stored

_TRAITS = "tokens,token norm,norm,length,rarity,digit,symbol,script,pieces"
_GATED, _VIEWS = "vectors,words", "vectors,words,ngrams"
_GRAPHS, _VOTERS = "first graph,second graph", "direct,graph,pile,shares"
_SIGNS = (
    "constant,pieces,shots,thin,classes,imbalance,pile,"
    "separation,spread,likeliest sharpness,untested"
)
_AXES = {
    "trait gates": ("constant,pieces,shots,classes", _TRAITS, _GATED),
    "task gates": (
        "constant,pieces,shots,pile",
        "documents,share,bursts,purity,examples,clashes,fit,cluster",
        _GATED,
    ),
    "views": ("constant,pieces,length,shots", _VIEWS),
    "noise": ("constant,length",),
    "noise by size": ("constant",),
    "size prior": ("constant,largest,classes,pile",),
    "balance": ("constant,pieces,shots,classes,imbalance", "own,others"),
    "vectors": ("constant,pieces,length,shots,classes,pile", "lean,peak gain,peak threshold"),
    "graph": (_GRAPHS, "power,reach,towards examples,memory"),
    "graph noise": ("constant",),
    "topics": ("constant,pieces,length,shots,classes", _GRAPHS),
    "graph views": ("constant,pieces,length,shots", _VIEWS),
    "graph in rounds": ("constant",),
    "votes": (_GRAPHS, "first round,second round", _VOTERS),
    "votes by task": (f"{_SIGNS},skew", _VOTERS),
    "pile noise": ("constant,pieces,shots,classes,pile", "in rounds,at last"),
    "pile doubt": ("sureness,density,share",),
    "pile trust": (f"{_SIGNS},skew,sureness,agreement",),
    "pile prior": ("shares,offsets",),
    "sharpness": (_SIGNS,),
    "tempering": ("constant,shots,pile",),
    "pile sharpness": (f"{_SIGNS},skew,sureness,agreement",),
}
_TRANSPOSED = ("balance", "vectors", "topics", "votes by task", "pile noise")
_ARRAYS = {
    "theta": "weights/words",
    "word_weights": "weights/words",
    "ngram_weights": "weights/ngrams",
    "vector_weights": "weights/vectors",
    "encoder_weights": "weights/encoder",
    "peak_thresholds": "peak thresholds",
    "buckets": "buckets",
    "bias": "bias",
}

# A pickle names its weights' class, which need only take their fields.
sys.modules["fewlabel.transfer.rich.weights"] = SimpleNamespace(RichWeights=SimpleNamespace)  # type: ignore[assignment]


def upgrade_g(content: dict[str, Any]) -> dict[str, Any]:
    """For the default g. Do and Ng's has always named its numbers."""
    parts = {}
    for part, axes in _AXES.items():
        values = np.array(content["parameters"][part], float)
        parts[part] = _named(values.T if part in _TRANSPOSED else values, axes)
    return {"format_version": 2, "kind": "default", "parameters": parts}


def upgrade_model(old: Stored) -> Stored:
    arrays, description = old
    return _upgrade(description, arrays | description["terms"] | description["values"])


def upgrade_pickled_model(old: Any) -> Stored:
    fields = {name: part for name, part in vars(old.weights).items() if part is not None}
    fields["words"] = list(fields["words"])
    return _upgrade(vars(old) | {"classes": old.classes.tolist()}, fields)


def _upgrade(model: dict[str, Any], fields: dict[str, Any]) -> Stored:
    arrays = {new: fields[name] for name, new in _ARRAYS.items() if name in fields}
    weights = {"kind": "counts", "words": fields["words"]}
    if "theta" not in fields:
        arrays["gates/vectors"], arrays["gates/words"] = fields["task_gates"].T
        weights |= {
            "kind": "default",
            "vectors_sha256": fields["vectors_sha256"],
            "trait_gates": _named(fields["trait_gates"], (_TRAITS, _GATED)),
            "peak_gain": fields["peak_gain"].item(),
            "tempering_power": fields["tempering_power"].item(),
        }
    classes = zip(model["classes"], model["class_words"], strict=True)
    encoder = model["encoder"] and as_first_released(model["encoder"])
    description = {
        "format_version": 2,
        "fewlabel_version": "0.1.0",
        "settings": {"g": model["g"], "encoder": encoder, "codebook": None, "use_names": False},
        "classes": [{"label": label, "top_words": words} for label, words in classes],
        "weights": weights,
    }
    return Stored(arrays, description)


def _named(values: np.ndarray, axes: tuple[str, ...]) -> Any:
    return by_name(values, tuple(tuple(axis.split(",")) for axis in axes))
