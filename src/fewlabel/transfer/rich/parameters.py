"""The numbers that g learns, at their values before training."""

import numpy as np

from fewlabel.transfer.rich.lexicon import TRAITS
from fewlabel.transfer.rich.statistics import TASK_STATISTICS, WORD_STATISTICS

Parameters = dict[str, np.ndarray]

ROUNDS = 3
N_SIGNS = len(TASK_STATISTICS) + 4  # see confidence.signs


def untrained() -> Parameters:
    n_task = len(TASK_STATISTICS)
    g = {
        # The log weight of a word in the vector and the word view.
        "trait gates": np.zeros((2, len(TRAITS), 2)),
        "task gates": np.zeros((3, len(WORD_STATISTICS), 2)),
        # The log share of the vector, word and n-gram view.
        "views": np.zeros((n_task, 3)),
        # Ridge regression on the examples.
        "noise": np.zeros(n_task),
        "imbalance": np.zeros(3),
        # The pile.
        "graph": np.array([0.0, 1.2, -0.2]),
        "votes": np.array([[0.0, 1.4, 0.0, 0.0], *[[-0.4, 0.8, 1.5, 0.2]] * (ROUNDS - 1)]),
        "votes by shots": np.zeros((ROUNDS, 4)),
        "vote sharpness": np.zeros((ROUNDS, N_SIGNS)),
        "pile noise": np.zeros((2, n_task)),
        "pile doubt": np.array([1.0, 0.3, 0.2]),
        "pile trust": np.zeros(N_SIGNS),
        "pile prior": np.array([0.3]),
        # The log temperature.
        "sharpness": np.zeros(N_SIGNS),
        "pile sharpness": np.zeros(N_SIGNS + 2),
    }
    g["trait gates"][0, TRAITS.index("token norm"), 1] = 1
    g["views"][0, 0] = 0.7
    g["views"][1, 2] = 1.0
    g["noise"][0] = -0.7
    g["pile noise"][:, 0] = 1.2
    g["pile trust"][0] = 2.0
    g["sharpness"][0] = 2.5
    return g
