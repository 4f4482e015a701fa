from collections import Counter
from types import SimpleNamespace

import numpy as np
import polars as pl
import pytest
from scipy.stats import mannwhitneyu
from sklearn.metrics import f1_score

from fewlabel.study.corpus import load_corpus
from fewlabel.study.default_g.grid import sample
from fewlabel.study.default_g.grid_tables import grid_tables
from fewlabel.study.default_g.methods import NEAREST, OURS, OURS_QUERIES
from fewlabel.study.harness import measures
from fewlabel.study.harness.library import texts_of
from fewlabel.study.harness.trials import Corpus
from fewlabel.study.tasks import STRAY

MIDDLE = {"corpora": ["toy"], "classes": 2, "shots": 3, "queries": 100, "tasks": 1}
MEASURES = {
    "accuracy": measures.accuracy,
    "classes": measures.classes,
    "stray_share": measures.stray_share,
    "bins": measures.confidence_bins,
    "first_class": measures.first_class,
    "auc_confidence": measures.strays_by_confidence,
    "auc_probability": measures.strays_by_probability,
}


@pytest.fixture(scope="module")
def documents(tmp_path_factory, write_corpus):
    """One topic is off topic."""
    table = load_corpus(write_corpus(tmp_path_factory.mktemp("grid") / "toy.parquet", each=330))
    is_off = pl.col("label") == "space"
    return table.with_columns(
        split=pl.when(is_off).then(pl.lit("off-topic")).otherwise("split"),
        label=pl.when(~is_off).then("label"),
    )


def drawn(documents, **case):
    ((name, (task,)),) = sample(documents, "toy", 1, MIDDLE, {"case": case}, {}).items()
    return name.kind, task


@pytest.mark.parametrize(("near", "split"), [(True, "test"), (False, "off-topic")])
def test_strays_have_their_share_and_come_from_near_or_far(documents, near, split):
    kind, task = drawn(documents, strays=0.6, near=near)
    strays = documents[task.query_rows[task.query_labels == STRAY]]
    assert (kind, len(strays), len(task.query_rows)) == ("strays", 60, 100)
    assert set(strays["split"]) == {split}
    assert not set(strays["label"]) & set(documents[task.example_rows]["label"])


@pytest.mark.parametrize("against", [{}, {"labels": ["yes", "no"]}])
def test_the_rare_class_is_the_first(documents, against):
    kind, task = drawn(documents, rare=0.03, **against)
    assert (kind, task.classes) == ("rare", tuple(against.get("labels", "01")))
    assert np.mean(task.query_labels == 0) == pytest.approx(0.03, abs=0.001)
    assert Counter(task.example_labels.tolist()) == {0: 3, 1: 3}


def test_a_code_book_has_names_and_no_example(documents):
    kind, task = drawn(documents, names=True, shots=0, strays=0.3)
    belongs = task.query_labels != STRAY
    assert (kind, len(task.example_rows), belongs.sum()) == ("strays", 0, 70)
    named = [task.classes[label] for label in task.query_labels[belongs]]
    assert named == documents["label"][task.query_rows[belongs]].to_list()


def test_several_labels_are_right_only_together_and_their_zeros_are_left_out():
    task = SimpleNamespace(query_labels=np.array([[1, 0, 0], [1, 1, 0]]))
    chances = np.array([[0.95, 0.25, 0.01], [0.92, 0.21, 0.0]])
    answer = measures.Answer(chances > 0.5, None, chances, np.array([0.71, 0.75]))
    for measure, expected in {
        measures.confidence_bins: {7: [2, 1.46, 1]},
        measures.probability_bins: {2: [2, 0.46, 1], 9: [2, 1.87, 2]},
    }.items():
        bins = np.round(measure(answer, task), 9).T.tolist()
        assert {place: found for place, found in enumerate(bins) if found[0]} == expected


def test_copies_are_all_that_their_case_changes(documents):
    (_, plain), (_, copied) = drawn(documents), drawn(documents, copies={"example": 4, "query": 5})
    assert copied.example_rows.tolist() == [*plain.example_rows, *[plain.example_rows[0]] * 4]
    assert copied.query_rows.tolist() == plain.query_rows.tolist()
    assert copied.pile_rows.tolist() == [plain.query_rows[0]] * 5


def test_a_repeated_row_is_a_copy_or_a_near_copy():
    corpus = Corpus(pl.Series(["a {b}", "c"]), None)
    texts = texts_of(corpus, np.array([0, 1, 0, 0]))
    assert texts.to_list() == ["a {b}", "c", "a {b}", "Re: a {b}"]
    assert corpus.texts.to_list() == ["a {b}", "c"]


def test_a_case_leaves_out_corpora_that_it_does_not_list_or_that_are_too_small(documents):
    cases = {"elsewhere": {"corpora": ["other"]}, "large": {"shots": 500}, "middle": {}}
    assert [name.case for name in sample(documents, "toy", 1, MIDDLE, cases, {})] == ["middle"]


def scored(kind, lowest_label):
    """Random answers on two corpora, with the arrays of each method's pooled queries."""
    rng, rows, pooled = np.random.default_rng(0), [], {}
    for number, size in enumerate([40, 90, 200]):
        truth, corpus = rng.integers(lowest_label, 3, size), "aab"[number]
        task = SimpleNamespace(query_labels=truth, n_classes=3)
        key = {"corpus": corpus, "group": corpus, "seed": 0, "case": "c", "kind": kind}
        for method in OURS, OURS_QUERIES, NEAREST:
            chances, stated = rng.dirichlet([1] * 3, size), rng.random(size) ** 0.3
            answer = measures.Answer(chances.argmax(axis=1), None, chances, stated)
            found = {name: measure(answer, task) for name, measure in MEASURES.items()}
            rows.append(key | {"shots": 2, "task": number, "method": method} | found)
            pooled.setdefault(method, []).append((truth, answer.predicted, stated))
    return grid_tables(pl.DataFrame(rows), ["c"])[0], pooled


def test_a_rare_cell_pools_its_queries():
    table, pooled = scored("rare", 0)
    truth, predicted, stated = map(np.concatenate, zip(*pooled[OURS], strict=True))
    cell, sure = table.filter(dataset="all", method=OURS).row(0, named=True), stated >= 0.9
    assert set(table["dataset"]) == {"all", "a", "b"}
    assert cell["sure"] == pytest.approx(sure.mean())
    assert cell["sure_right"] == pytest.approx(np.mean((truth == predicted)[sure]))
    assert cell["rare_f1"] == pytest.approx(f1_score(truth == 0, predicted == 0))
    assert cell["rare_sure_right"] == pytest.approx(np.mean(truth[sure & (predicted == 0)] == 0))
    assert cell["auc_confidence"] is None


def test_strays_count_against_confidence_but_not_against_accuracy():
    table, pooled = scored("strays", STRAY)
    cell = table.filter(dataset="all", method=OURS_QUERIES).row(0, named=True)

    def accuracy(method):
        return np.mean([np.mean((t == p)[t >= 0]) for t, p, _ in pooled[method]])

    def area(method):
        pairs = [(s[t >= 0], s[t < 0]) for t, _, s in pooled[method]]
        return np.mean([mannwhitneyu(a, b).statistic / len(a) / len(b) for a, b in pairs])

    right = np.concatenate([(t == p)[s >= 0.9] for t, p, s in pooled[OURS_QUERIES]])
    assert cell["sure_right"] == pytest.approx(right.mean())
    assert cell["accuracy"] == pytest.approx(accuracy(OURS_QUERIES))
    assert cell["pile_gain"] == pytest.approx(accuracy(OURS_QUERIES) - accuracy(OURS))
    assert cell["auc_confidence"] == pytest.approx(area(OURS_QUERIES))
    assert cell["auc_cosine"] == pytest.approx(area(NEAREST))
    assert cell["rare_f1"] is None
