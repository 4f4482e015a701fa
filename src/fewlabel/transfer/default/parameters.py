"""The numbers that g learns: their names, and their values before training."""

from typing import Any

import numpy as np

from fewlabel.transfer.default.lexicon import GATED, TRAITS

Parameters = dict[str, np.ndarray]

WORD_VIEWS = (*GATED, "ngrams")
WORD_STATISTICS = (
    *("documents", "share", "bursts", "purity"),
    *("examples", "clashes", "fit", "cluster", "named"),
)
GRAPHS = ("first graph", "second graph")
_ROUNDS = ("first round", "second round")  # of self-training on each graph
_VOTERS = ("direct", "graph", "pile", "shares")
LEFT_OUT_SIGNS = ("separation", "spread", "likeliest sharpness", "untested", "margin", "hits")
_SIGNS = (
    *("constant", "pieces", "shots", "thin", "classes", "imbalance", "pile", "names", "unseen"),
    *("tonal", *LEFT_OUT_SIGNS),
)
_GAPS = tuple(  # between the examples and the pile
    prefix + name
    for prefix in ("mean ", "nearest ")
    for name in (*("share of strays", "gap", "strays' rank", "affinity skew"),)
)
_OF_SOFT_LABELS = (
    *("skew", "graph gain", "sureness", "agreement", "strays"),
    *("consistency", "unevenness", "excess"),
)
PILE_ONLY = (*_OF_SOFT_LABELS, *_GAPS)
_PILE_SIGNS = (*_SIGNS, *_OF_SOFT_LABELS, "catch-all", "pile a class", "wordless")
_STRAY_SIGNS = (
    *("mean affinity", "mean beside examples", "nearest affinity", "nearest beside examples"),
    *("graph affinity", "flow"),
    *("density", "direct", "by graph", "background"),
)
JUDGED = ("stray", "right")
UNITS = tuple(f"unit {number}" for number in range(1, 13))
TEXT_SIGNS = (
    *("odds", "margin", "strength", "familiar", "background", "known", "foreign", "length"),
    *("nearest", "nearest of class", "mean of class"),
    *("nearest beside examples", "mean beside examples"),
    *("catch-all", "looseness", "share", "rarity", "size"),
)
JUDGE_PARTS = ("judge level", "judge slopes", "judge units")
ENCODER_EFFECTS = ("share", "noise", "votes", "sharpness", "name noise", "in names", "in graph")
TONES = ("polarity", "feeling", "anger", "sadness", "joy")

# The names along each axis of each part of g. Most first axes list the task's statistics that the
# part may depend on. Given more, g learns to recognise the training corpora.
AXES: dict[str, tuple[tuple[str, ...], ...]] = {
    # The log weight of a word.
    "trait gates": (("constant", "pieces", "shots", "classes", "several", "tonal"), TRAITS, GATED),
    "task gates": (("constant", "pieces", "shots", "pile", "several"), WORD_STATISTICS, GATED),
    # The log share of each view. An encoder takes its share first, and shifts other numbers.
    "views": (
        ("constant", "pieces", "length", "shots", "unseen", "several", "tonal"),
        WORD_VIEWS,
    ),
    "encoder": (
        (
            *("constant", "pieces", "length", "shots", "classes", "pile", "unseen", "several"),
            *("tonal", "crowded", "crowded in pieces", "encoder lead", "encoder parting"),
        ),
        ENCODER_EFFECTS,
    ),
    # Tones: their directions among the word vectors, their shares, and the odds that each counts.
    "tone axes": (tuple(map(str, range(1, 257))), TONES),
    "tone shares": (("log share", "log odds"), TONES),
    "tone odds": (("pieces", "shots", "classes", "several", "tone shown", "tone named"),),
    "tone in names": (("constant", "unseen"),),
    # The fit to the examples.
    "noise": (("constant", "length", "several", "tonal"),),
    "noise by size": (("constant",),),
    "size prior": (("constant", "largest", "classes", "pile"),),
    "balance": (("constant", "pieces", "shots", "classes", "imbalance"), ("own", "others")),
    # Classes' names and descriptions.
    "name scales": (("constant", "length", "unseen", "some unseen", "several"), WORD_VIEWS),
    "name noise": (
        (
            *("constant", "pieces", "shots", "classes", "pile", "several"),
            *("name agreement", "few names", "name fit", "name length", "no examples"),
            "tonal",
        ),
        ("plain", "doubt"),
    ),
    "unseen offset": (("constant", "shots", "length", "unseen", "pile"),),
    # A class that takes whatever fits no other. A code book may list it with no example or word.
    "wordless offset": (("constant", "shots", "length", "unseen", "classes", "pile"),),
    "catch-all": (
        (
            *("constant", "pieces", "classes", "thin", "pile"),
            *("looseness", "typical", "size", "wordless", "rarity"),
            *("rest-like", "rest-like of two"),
        ),
    ),
    "catch-all prior": (("constant", "classes", "pile"), ("chance", "looseness")),
    # Several labels a text.
    "label odds": (
        (
            *("constant", "classes", "length", "pile", "names", "unseen", "rate", "size"),
            *("no examples", "log spread", "separation", "mean separation", "labels a text"),
        ),
        ("log slope", "offset"),
    ),
    # How far directions lean towards near words; the gain and the log threshold of peaks.
    "vectors": (
        ("constant", "pieces", "length", "shots", "classes", "pile", "unseen", "several", "tonal"),
        ("lean", "peak gain", "peak threshold"),
    ),
    # The pile.
    "graph": (GRAPHS, ("power", "reach", "towards examples", "memory")),
    "graph noise": (("constant",),),
    "topics": (("constant", "pieces", "length", "shots", "classes"), GRAPHS),
    "graph views": (("constant", "pieces", "length", "shots"), WORD_VIEWS),
    "graph in rounds": (("constant",),),
    "votes": (GRAPHS, _ROUNDS, _VOTERS),
    "votes by task": (
        (*_SIGNS, "skew", "graph gain", "catch-all", "pile a class", "consistency"),
        _VOTERS,
    ),
    "stray level": (
        (
            *("constant", "pieces", "shots", "thin", "classes", "pile", "unseen"),
            *(
                "separation",
                "untested",
                "margin",
                "tonal",
                "skew",
                "catch-all",
                "wordless",
                "consistency",
                *_GAPS,
            ),
        ),
        GRAPHS,
    ),
    "stray slopes": (("constant", "shots", "classes", "catch-all"), GRAPHS, _STRAY_SIGNS),
    "rarity": (("constant", "classes", "shots", "separation"), ("in votes", "at last")),
    "pile shares": (("constant", "thin", "classes", "sureness", "catch-all", "unevenness"),),
    "pile noise": (
        ("constant", "pieces", "shots", "classes", "pile", "unseen", "pile a class", "tonal"),
        ("in rounds", "at last"),
    ),
    "pile doubt": (("sureness", "density", "share", "stray"),),
    "pile trust": (_PILE_SIGNS,),
    "pile prior": (("shares", "offsets"),),
    # The log temperature.
    "sharpness": (_SIGNS,),
    "tempering": (("constant", "shots", "classes", "pile"),),
    "pile sharpness": (_PILE_SIGNS,),
    # Confidence. These are fitted last, to what the rest of g answered.
    "judge level": (
        (*_PILE_SIGNS, *_GAPS, "length", "untested opinions", "encoder"),
        (*JUDGED, *UNITS),
    ),
    "judge slopes": (TEXT_SIGNS, (*JUDGED, *UNITS)),
    "judge units": (UNITS, JUDGED),
}

# What is not 0 before training.
_START: dict[str, Any] = {
    "trait gates": {
        "constant": {"token norm": {"words": 1}},
        "tonal": {"negated": {"vectors": -1.5}},
    },
    "views": {"constant": {"vectors": 0.7}, "pieces": {"ngrams": 1}},
    "encoder": {
        "constant": {"share": 1.8, "noise": -0.2, "votes": 0.1, "sharpness": 0.2},
        "classes": {"share": 0.2},
        "crowded in pieces": {"share": -2.2, "in graph": -0.3},
        "encoder lead": {"share": 0.8},
    },
    "tone shares": {
        "log share": dict.fromkeys(TONES, -3) | {"polarity": -2.3},
        "log odds": dict.fromkeys(TONES, -4) | {"polarity": -2.5},
    },
    "tone odds": {"pieces": -3, "classes": -1.5, "tone shown": 2, "tone named": 6},
    "noise": {"constant": -0.7},
    "noise by size": 0.6,
    "size prior": {"largest": 0.3, "classes": -0.1, "pile": -0.2},
    "balance": {"constant": 0.3},
    "vectors": {"constant": {"lean": 0.55, "peak gain": 0.55}},
    "graph": dict.fromkeys(GRAPHS, {"reach": 1.7, "towards examples": 0.3, "memory": 0.3}),  # noqa: RUF024
    "graph noise": -0.1,
    "topics": {"constant": {"first graph": -0.5}},
    "graph in rounds": -1,
    "pile noise": {"constant": 1.2, "classes": {"at last": 0.5}},
    "pile doubt": {"sureness": 1, "density": 0.3, "share": 0.2},
    "pile trust": {"constant": 2, "classes": -0.5},
    "pile prior": 0.3,
    "pile shares": {"unevenness": 0.3},
    "rarity": {"constant": -0.2},
    "sharpness": {"constant": 2.6},
    "tempering": {"constant": 0.3},
    "pile sharpness": {"excess": -0.15},
    "name noise": {
        "constant": {"plain": -0.5, "doubt": 6.5},
        "name agreement": {"doubt": -9},
        "few names": {"doubt": -6},
        "tonal": {"doubt": -3},
    },
    "catch-all": {"constant": -7, "pieces": -1, "classes": -4.5, "looseness": 4.7, "size": 1}
    | {"wordless": 6.5, "rarity": -1.5, "rest-like": 6.5, "rest-like of two": -4.3},
    "wordless offset": {"constant": -0.2, "shots": 0.1, "unseen": -0.05},
    "catch-all prior": {"constant": {"chance": 0.5}},
    "label odds": {
        "constant": {"log slope": 2, "offset": -3},
        "rate": {"offset": 1.5},
        "log spread": {"log slope": -0.7},
    },
    "stray level": {
        "constant": -3.2,
        "mean gap": 1.2,
        "nearest gap": 0.8,
        "mean share of strays": 0.5,
        "mean strays' rank": 0.3,
        "catch-all": 2.5,
        "wordless": -1.5,
    },
    "stray slopes": {
        "constant": dict.fromkeys(
            GRAPHS, dict.fromkeys(("mean affinity", "flow", "direct", "by graph"), -0.5)
        )
    },
    "judge level": {"constant": {"stray": -4}},
    "judge slopes": {"odds": {"right": 2}, "nearest": {"stray": -1.5}, "foreign": {"stray": 3}},
}


def untrained() -> Parameters:
    g = {part: from_names(_START.get(part, 0), axes) for part, axes in AXES.items()}
    g["votes"][:] = -0.3, 0.8, 1.2, 0.2
    g["votes"][0, 0, :2] = 0.1, 1.2
    return g


def by_name(values: np.ndarray, axes: tuple[tuple[str, ...], ...]) -> Any:
    """An array as nested dictionaries."""
    if not axes:
        return float(values)
    return {name: by_name(row, axes[1:]) for name, row in zip(axes[0], values, strict=True)}


def from_names(named: Any, axes: tuple[tuple[str, ...], ...]) -> np.ndarray:
    """Nested dictionaries as an array. A name that they lack is 0, and a number fills its axes."""
    if not isinstance(named, dict) or not axes:
        return np.full([len(axis) for axis in axes], np.asarray_chkfinite(float(named)))
    if unknown := set(named) - set(axes[0]):
        raise ValueError(f"it has the unknown name {min(unknown)!r}")
    return np.array([from_names(named.get(name, 0), axes[1:]) for name in axes[0]])
