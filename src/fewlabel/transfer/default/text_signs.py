"""What the judge reads from a text."""

from typing import NamedTuple

import numpy as np

from fewlabel.transfer.default.judge import Judge
from fewlabel.transfer.default.lexicon import TRAITS, Lexicon
from fewlabel.transfer.gradients import held
from fewlabel.transfer.scoring import Judgement, Scoring


class TextSums(NamedTuple):
    """A row for each text."""

    probes: np.ndarray  # its score on each
    measures: np.ndarray  # the sums of `word_measures` over its distinct words
    vectors: np.ndarray  # the sum of its words' gated vectors


def word_measures(judge: Judge, lexicon: Lexicon, known: np.ndarray) -> np.ndarray:
    """A row for each word, which depends on it alone. `known` is its place in the fit's words."""
    pieces, norms = lexicon.traits[:, TRAITS.index("pieces")], lexicon.norms
    return np.column_stack([np.ones(len(norms)), pieces, norms, norms * judge.in_examples[known]])


def judge_texts(judge: Judge, scoring: Scoring, texts: TextSums) -> Judgement:
    scores, sums = held(scoring.scores), held(scoring.sums)
    top = scoring.probabilities.max(axis=1).clip(1e-4, 1 - 1e-4)
    second, first = np.partition(scores, -2, axis=1)[:, -2:].T
    familiar, background = texts.probes.T
    words, pieces, weight, known = texts.measures.T
    found = {
        "odds": np.log(top / (1 - top)) / 2,
        "margin": np.log1p(first - second) - 1,
        "lead": sums.max(axis=1) - sums.mean(axis=1),
        "familiar": 8 * familiar - 1,
        "background": 3 * background,
        "known": 3 * known / (weight + 1e-6) - 1,
        "pieces": pieces / words.clip(min=1),
        "log length": np.log1p(words),
    }
    signs = judge.text_signs(texts.vectors, scores.argmax(axis=1), found)
    return Judgement(*judge.chances(signs), signs)
