"""The numbers that g learns, at their values before training."""

import numpy as np

from fewlabel.transfer.default.lexicon import TRAITS
from fewlabel.transfer.default.statistics import INPUTS, WORD_STATISTICS

Parameters = dict[str, np.ndarray]

GRAPHS = 2
ROUNDS = 2  # of self-training on each graph
N_SIGNS = len(INPUTS["signs"]) + 4  # see confidence.signs


def untrained() -> Parameters:
    size = {part: len(names) for part, names in INPUTS.items()}
    g = {
        # The log weight of a word in the vector and the word view.
        "trait gates": np.zeros((size["trait gates"], len(TRAITS), 2)),
        "task gates": np.zeros((size["task gates"], len(WORD_STATISTICS), 2)),
        # The log share of the vector, word and n-gram view.
        "views": np.zeros((size["views"], 3)),
        # The fit to the examples.
        "noise": np.zeros(size["noise"]),
        "noise by size": np.array([0.6]),
        "size prior": np.zeros(size["size prior"]),
        "balance": np.zeros((2, size["balance"])),
        # How far directions lean towards near words; the gain and the log threshold of peaks.
        "vectors": np.zeros((3, size["vectors"])),
        # The pile.
        "graph": np.array([[0.0, 1.7, 0.3, 0.3]] * GRAPHS),  # see graph.diffuse
        "graph noise": np.array([-0.1]),
        "topics": np.zeros((GRAPHS, size["topics"])),
        "graph views": np.zeros((size["views"], 3)),
        "graph in rounds": np.array([-1.0]),
        "votes": np.tile([-0.3, 0.8, 1.2, 0.2], (GRAPHS, ROUNDS, 1)),  # direct, graph, pile, shares
        "votes by task": np.zeros((4, N_SIGNS + 1)),
        "pile noise": np.zeros((2, size["pile noise"])),
        "pile doubt": np.array([1.0, 0.3, 0.2]),
        "pile trust": np.zeros(N_SIGNS + 3),
        "pile prior": np.array([0.3, 0.3]),
        # The log temperature.
        "sharpness": np.zeros(N_SIGNS),
        "tempering": np.zeros(size["tempering"]),
        "pile sharpness": np.zeros(N_SIGNS + 3),
    }
    g["trait gates"][0, TRAITS.index("token norm"), 1] = 1
    g["views"][0, 0] = 0.7
    g["views"][1, 2] = 1.0
    g["balance"][:, 0] = 0.3
    g["size prior"][:] = 0.0, 0.3, -0.1, -0.2
    g["vectors"][:2, 0] = 0.55
    g["tempering"][0] = 0.3
    g["votes"][0, 0, :2] = 0.1, 1.2
    g["topics"][0, 0] = -0.5
    g["noise"][0] = -0.7
    g["pile noise"][:, 0] = 1.2
    g["pile trust"][0] = 2.0
    g["sharpness"][0] = 2.6
    return g


def for_an_encoder(g: Parameters) -> Parameters:
    """More faith in the examples and votes. Set on holdout tasks, as training has no torch."""
    g = {name: values.copy() for name, values in g.items()}
    g["noise"][0] -= 0.3
    g["votes"] *= 1.35
    g["sharpness"][0] += 0.25
    return g
