"""Which words an English negator bears on. Stored models depend on every rule here."""

import numpy as np

from fewlabel.text.pieces import Sequences

NEGATED = "not "  # before a word. No other term has a space.

_OTHER, _NEGATOR, _FILLER, _NEGATABLE = range(4)
_MOST_FILLERS = 3
_WORDS = {
    _NEGATOR: "not no never cannot without hardly barely scarcely neither nor dont doesnt didnt "
    "cant couldnt wont wouldnt shouldnt isnt arent wasnt werent hasnt havent hadnt aint",
    _FILLER: "a an the any my your his her our their this that very so too as really even ever "
    "quite much yet at all to be been being have has had get got",
    # These begin another clause.
    _OTHER: "and but or because if when though although i you he she it we they",
}
_ROLES = {word: role for role, words in _WORDS.items() for word in words.split()}


def roles_of(words: list[str]) -> np.ndarray:
    usual = [
        _NEGATOR if word[-3:] == "n't" else _NEGATABLE if word[0].isalpha() else _OTHER
        for word in words
    ]
    return np.fromiter(map(_ROLES.get, words, usual, strict=False), np.int8, len(words))


def negations(texts: Sequences, roles: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The places in `texts.numbers` of the negators that bear on a word, and of those words."""
    found = roles.take(texts.numbers)
    negators = (found == _NEGATOR).nonzero()[0]
    if not len(negators):
        return negators, negators
    stops, places = texts.starts[texts.starts.searchsorted(negators, "right")], negators + 1
    for _ in range(_MOST_FILLERS):
        places += found.take(places, mode="clip") == _FILLER
    bears = (places < stops) & (found.take(places, mode="clip") == _NEGATABLE)
    return negators[bears], places[bears]
