import tracemalloc
from itertools import combinations

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sklearn.cluster import KMeans

from fewlabel import consensus
from fewlabel.ensemble import partition
from fewlabel.ensemble.coassociation import coassociation
from fewlabel.ensemble.consensus import cluster_votes
from fewlabel.ensemble.plurality import majority_vote
from fewlabel.errors import InputError

SLIDES = np.array([[0, 1, 1, 0, 1], [1, 0, 1, 0, 1], [1, 1, 0, 1, 1]])
MATRICES = {
    "usual": ["41122", "14122", "11402", "22041", "22214"],
    "slides": ["12121", "21212", "42124", "01210", "42124"],
}
both_readings = pytest.mark.parametrize("reading", MATRICES)


def full_matrix(votes, reading):
    classifiers = range(len(votes))
    pairs = combinations(classifiers, 2) if reading == "slides" else ((c, c) for c in classifiers)
    count = sum(np.equal.outer(votes[b], votes[c]).astype(int) for b, c in pairs)
    return np.where(count > 0, 2.0 ** (count - 1), 0)


def inertia(matrix, clusters):
    parts = (matrix[clusters == cluster] for cluster in set(clusters))
    return sum(((part - part.mean(axis=0)) ** 2).sum() for part in parts)


def together(clusters):
    return np.equal.outer(clusters, clusters)


def noisy_votes(n_documents, n_classes, n_classifiers=4, error=0.3, seed=0):
    rng = np.random.default_rng(seed)
    truth = rng.choice(n_classes, n_documents, p=rng.dirichlet([8] * n_classes))
    shape = (n_classifiers, n_documents)
    return truth, np.where(rng.random(shape) < error, rng.integers(n_classes, size=shape), truth)


@both_readings
def test_slides_example(reading):
    expected = [[int(digit) for digit in row] for row in MATRICES[reading]]
    assert coassociation(SLIDES, SLIDES, reading).tolist() == expected
    assert full_matrix(SLIDES, reading).tolist() == expected
    assert (together(cluster_votes(SLIDES, reading).clusters) == together([0, 0, 1, 0, 1])).all()
    assert consensus(SLIDES, reading).tolist() == [0, 0, 1, 0, 1]


@both_readings
@pytest.mark.parametrize("n_classifiers", [3, 4])
@pytest.mark.parametrize("seed", range(4))
def test_two_classes_split_as_on_the_full_matrix(reading, n_classifiers, seed):
    _, votes = noisy_votes(200, 2, n_classifiers, seed=seed)
    matrix = full_matrix(votes, reading)
    oracle = KMeans(2, n_init=20, random_state=0).fit_predict(matrix)
    ours = cluster_votes(votes, reading).clusters
    assert inertia(matrix, ours) <= inertia(matrix, oracle) * (1 + 1e-9)
    assert (together(ours) == together(oracle)).all()


@both_readings
@pytest.mark.parametrize("n_classes", [3, 6])
def test_more_classes_reach_a_fixed_point_of_the_full_matrix(reading, n_classes):
    _, votes = noisy_votes(300, n_classes, error=0.15)
    matrix = full_matrix(votes, reading)
    ours = cluster_votes(votes, reading).clusters
    centres = np.array([matrix[ours == cluster].mean(axis=0) for cluster in range(n_classes)])
    assert (KMeans(n_classes, init=centres, n_init=1).fit_predict(matrix) == ours).all()
    oracle = KMeans(n_classes, n_init=20, random_state=0).fit(matrix)
    assert inertia(matrix, ours) <= 1.02 * oracle.inertia_


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    arrays(int, st.tuples(st.integers(1, 5), st.integers(1, 25)), elements=st.integers(0, 3)),
    st.sampled_from(list(MATRICES)),
)
def test_a_label_is_one_of_the_votes_in_any_order_of_documents(votes, reading):
    labels = consensus(votes, reading)
    assert (votes == labels).any(axis=0).all()
    assert (consensus(votes[:, ::-1], reading)[::-1] == labels).all()


def test_a_rare_class_keeps_its_unanimous_vote():
    columns = [[0, 0, 0]] * 500 + [[0, 1, 0]] * 500 + [[1, 1, 1]]
    found = cluster_votes(np.transpose(columns))
    assert found.names.tolist() == [0, 0]
    assert found.labels.tolist() == [0] * 1000 + [1]
    assert found.statistics()["overruled"].sum() == 1


@both_readings
def test_smallest_inputs(reading):
    assert consensus([["a"], ["b"], ["b"]], reading).tolist() == ["b"]
    assert consensus([["b"], ["a"]], reading).tolist() == ["b"]
    assert consensus([[7, 7, 7]] * 3, reading).tolist() == [7, 7, 7]
    assert consensus([[3, 1, 2]], reading).tolist() == [3, 1, 2]
    assert consensus([[], []], reading).tolist() == []


@pytest.mark.parametrize("container", [list, np.array, pd.DataFrame, pl.DataFrame])
@pytest.mark.parametrize("names", [("no", "yes"), (-1, 10**12), (False, True)])
def test_labels_keep_their_type(container, names):
    votes = np.array(names)[SLIDES].tolist()
    table = container(votes, orient="row") if container is pl.DataFrame else container(votes)
    labels = consensus(table).tolist()
    assert labels == [names[place] for place in (0, 0, 1, 0, 1)]
    assert type(labels[0]) is type(names[0])


def plain_vote(votes):
    return np.array([np.bincount(column).argmax() for column in votes.T])


@both_readings
@pytest.mark.parametrize(
    ("n_classifiers", "n_classes", "n_documents"),
    [(5, 2, 900), (6, 2, 900), (6, 10, 900), (21, 3, 900), (1_000, 150, 200), (4, 150, 900)],
)
def test_beyond_the_paper_it_is_as_good_as_the_plain_vote(
    reading, n_classifiers, n_classes, n_documents
):
    rng = np.random.default_rng(0)
    shares = 1 / np.arange(1, n_classes + 1) ** 2
    truth = rng.choice(n_classes, n_documents, p=shares / shares.sum())
    knows = rng.random((n_classifiers, n_documents)) < rng.uniform(0.1, 0.8, (n_classifiers, 1))
    votes = np.where(knows, truth, rng.integers(n_classes, size=knows.shape))
    found = cluster_votes(votes, reading)
    assert (found.labels == truth).mean() >= (plain_vote(votes) == truth).mean() - 0.01
    assert ((votes == found.labels).sum(axis=0) == (votes == plain_vote(votes)).sum(axis=0)).all()
    assert (found.names[found.clusters] == found.labels).all()
    first = found.clusters == 0
    assert found.agreement[0] == pytest.approx((votes[:, first] == found.names[0]).mean())


@pytest.mark.parametrize(
    "columns",
    [["abbb"], ["abbb"] * 50, ["abbb", "baaa", "bbbb", "aaaa"], ["abbb", "cccc", "aaaa"] * 9],
)
def test_in_a_batch_too_small_to_cluster_three_outvote_the_first(columns):
    assert consensus(np.transpose([*map(list, columns)])).tolist() == [c[1] for c in columns]


def test_a_tie_goes_to_the_commoner_label_or_the_better_voters():
    def last(columns):
        return consensus(np.transpose([*map(list, columns)]))[-1]

    assert last(["aaabbb"]) == "a"
    assert last(["bbbbbb"] * 20 + ["aaabbb"]) == "b"
    assert last(["abbbbb", "baaaaa"] * 10 + ["aaabbb"]) == "b"


def test_sampled_patterns_are_as_accurate_as_all(monkeypatch):
    truth, votes = noisy_votes(5_000, 5)
    exact = consensus(votes)
    monkeypatch.setattr(partition, "MAX_EXACT_PATTERNS", 150)
    assert (consensus(votes) == truth).mean() > (exact == truth).mean() - 0.01


@pytest.mark.slow
def test_memory_stays_bounded_with_150_classes():
    truth, votes = noisy_votes(40_000, 150)
    assert np.unique(votes, axis=1).shape[1] > 20_000  # their matrix would take over 3 GB
    tracemalloc.start()
    labels = consensus(votes)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 200e6
    assert (labels == truth).mean() > (votes[0] == truth).mean() + 0.1


def test_cluster_statistics():
    table = cluster_votes(SLIDES).statistics(["x", "y", "y", "x", "y"]).set_index("name")
    assert table["size"].to_dict() == {0: 3, 1: 2}
    assert table["agreement"].to_dict() == pytest.approx({0: 4 / 9, 1: 5 / 6})
    assert table["purity"].to_dict() == pytest.approx({0: 2 / 3, 1: 1})


def test_the_first_classifier_breaks_a_tied_majority():
    assert majority_vote([list("bab"), list("aba"), list("aac"), list("bbc")]).tolist() == [*"bac"]


@pytest.mark.parametrize(
    ("votes", "message"),
    [
        ([0, 1, 1], "a row for each classifier"),
        ([], "a row for each classifier"),
        ([[0, 1], [1]], "differ in length"),
        (np.zeros((5_000, 3)), "1,000 classifiers"),
        ([["a", "b"], ["a", None]], r"votes\[1\]\[1\] is missing"),
        ([["a", float("nan")], ["a", "b"]], r"votes\[0\]\[1\] is missing"),
        ([[1, 2], ["1", "2"]], "mix strings and numbers"),
    ],
)
def test_bad_votes(votes, message):
    with pytest.raises(InputError, match=message):
        consensus(votes)
