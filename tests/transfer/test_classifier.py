import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import softmax
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.svm import LinearSVC
from sklearn.utils import estimator_checks

from fewlabel import FewShotClassifier
from fewlabel.errors import InputError
from fewlabel.limits import MAX_CLASSES
from fewlabel.text import pieces, sparse, words
from fewlabel.transfer import model as model_module
from fewlabel.transfer import pile

EVERY_G = ["default", "do-ng", "naive-bayes", "tfidf"]
seeded = settings(derandomize=True, deadline=None, max_examples=12)


@pytest.fixture(scope="module")
def model(tickets):
    return FewShotClassifier().fit(tickets.texts, tickets.labels, unlabeled=tickets.pile)


def test_it_beats_tfidf_and_an_svm_on_the_example(tickets, model):
    svm = make_pipeline(TfidfVectorizer(), LinearSVC()).fit(tickets.texts, tickets.labels)
    assert model.score(tickets.pile, tickets.answers) > svm.score(tickets.pile, tickets.answers)


def test_a_word_that_no_example_has_still_counts():
    model = FewShotClassifier().fit(["cat dog", "violin piano"], ["animal", "music"])
    assert model.predict(["horse", "guitar"]).tolist() == ["animal", "music"]


@pytest.mark.parametrize(
    ("texts", "query"),
    [
        (["这场足球比赛很精彩", "股票市场今天下跌"], "我喜欢看足球"),
        (["การแข่งขันฟุตบอลวันนี้", "ตลาดหุ้นปรับตัวลดลง"], "ฉันชอบดูฟุตบอล"),
        (["футболисты забили гол", "акции банка подешевели"], "о футболистах"),
    ],
)
def test_other_scripts(texts, query):
    assert FewShotClassifier().fit(texts, ["sport", "money"]).predict([query]).tolist() == ["sport"]


@pytest.mark.parametrize("g", EVERY_G)
def test_explanations_add_up_to_the_score_behind_the_probabilities(tickets, g):
    model = FewShotClassifier(g=g).fit(tickets.texts, tickets.labels, unlabeled=tickets.pile)
    text, n_classes = tickets.pile[0], len(model.classes_)
    totals = np.array([model.explain(text, label)["weight"].sum() for label in model.classes_])
    np.testing.assert_allclose(totals, model.decision_function([text])[0], atol=1e-4)
    expected = softmax(totals * (n_classes - 1) / n_classes)
    np.testing.assert_allclose(model.predict_proba([text])[0], expected, atol=1e-4)
    assert model.explain(text).attrs["label"] == model.predict([text])[0]


def test_evidence_is_the_top_of_the_explanation(tickets, model):
    evidence = model.model_.answer([*tickets.pile[:10], ""]).evidence
    for text, found in zip(tickets.pile[:10], evidence, strict=False):
        ranked = model.explain(text).query("weight > 0 and word != '(baseline)'")["word"]
        shown = found.split(", ")
        assert shown == [word for word in ranked if word in shown]
        assert not {"the", "of", "to", "my", "is"} & set(shown)
    assert evidence[-1] == ""


@seeded
@given(st.randoms(use_true_random=True))
def test_order_and_unused_names_do_not_matter(tickets, random):
    model = FewShotClassifier(use_names=False).fit(tickets.texts, tickets.labels, tickets.pile)
    pairs = random.sample(list(zip(tickets.texts, tickets.labels, strict=True)), len(tickets.texts))
    numbers = random.sample(range(len(model.classes_)), len(model.classes_))
    renamed = dict(zip(model.classes_, numbers, strict=True))
    other = FewShotClassifier().fit(
        [text for text, _ in pairs],
        [renamed[label] for _, label in pairs],
        unlabeled=random.sample(tickets.pile, len(tickets.pile)),
    )
    found = other.predict_proba(tickets.pile)[:, numbers]
    np.testing.assert_allclose(found, model.predict_proba(tickets.pile), atol=1e-4)


@seeded
@given(st.lists(st.text(max_size=30), max_size=4), st.integers(1, 7))
def test_an_answer_does_not_depend_on_its_batch(tickets, model, odd_texts, size):
    texts = tickets.pile[:12] + odd_texts
    apart = [model.predict_proba(texts[i : i + size]) for i in range(0, len(texts), size)]
    np.testing.assert_allclose(np.vstack(apart), model.predict_proba(texts), rtol=1e-9)


def test_threads_and_batches_keep_the_order(tickets, model, monkeypatch):
    whole = model.predict_proba(tickets.pile)
    monkeypatch.setattr(model_module, "_BATCH_BYTES", 1_500)
    monkeypatch.setattr(words, "_WORTH_SPLITTING", 0)
    monkeypatch.setattr(pieces, "_RUN_CHARACTERS", 100)
    monkeypatch.setattr(sparse, "_RUN_ENTRIES", 30)
    np.testing.assert_allclose(model.predict_proba(tickets.pile), whole, rtol=1e-9)


@seeded
@given(st.lists(st.text("abc ", max_size=12), max_size=60), st.integers(1, 20))
def test_the_piles_sample_can_be_drawn_chunk_by_chunk(texts, size):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pile, "MOST_PILE", 8)
        patch.setattr(pile, "MAX_PILE_BYTES", 40)
        chunks = [pile.sample_pile(texts[i : i + size]) for i in range(0, len(texts), size)]
        merged = pile.sample_pile([text for chunk in reversed(chunks) for text in chunk])
        assert merged == pile.sample_pile(texts)


@pytest.mark.parametrize("g", EVERY_G)
@pytest.mark.parametrize(
    ("texts", "unlabeled"),
    [
        (["a", "b"], []),
        (["a", "b"], ["c"]),
        (["same", "same"], ["same", "other"]),
        (["word", None], [None, "", "word"]),
        (["...", "-"], ["."]),
    ],
)
def test_the_barest_tasks_give_probabilities(g, texts, unlabeled):
    model = FewShotClassifier(g=g).fit(texts, [0, 1], unlabeled=unlabeled)
    np.testing.assert_allclose(model.predict_proba(["a", "", None, "zzz"]).sum(axis=1), 1)
    assert model.predict_proba([]).shape == (0, 2)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("sizes", [(92, 6, 2), (45, 5), (270, 20, 10)])
@pytest.mark.parametrize("with_pile", [False, True])
def test_a_class_with_nearly_all_the_examples_is_not_outvoted_on_no_evidence(
    sizes, with_pile, seed
):
    rng, labels = np.random.default_rng(seed), np.repeat(range(len(sizes)), sizes)
    texts = [" ".join(f"w{n}" for n in rng.integers(400, size=8)) for _ in range(200 + sum(sizes))]
    model = FewShotClassifier().fit(texts[200:], labels, texts[:200] if with_pile else None)
    assert np.mean(model.predict(texts[:200]) == 0) > 0.85


def test_empty_examples_change_nothing(tickets, model):
    labels = [*tickets.labels, *tickets.labels[:2]]
    other = FewShotClassifier().fit([*tickets.texts, None, " "], labels, [*tickets.pile, ""])
    np.testing.assert_array_equal(*(each.predict_proba(tickets.pile) for each in (model, other)))


@pytest.mark.parametrize("column", [np.array, pd.Series, pl.Series, tuple])
@pytest.mark.parametrize("labels", [["b", "a"], [10, 2], [True, False]])
def test_columns_and_label_types(column, labels):
    model = FewShotClassifier().fit(column(["cat dog", "violin piano"]), column(labels))
    assert model.classes_.tolist() == sorted(labels)
    assert model.predict(column(["dog", "piano"])).tolist() == labels
    assert model.predict_proba(["dog"]).argmax() == 1


@pytest.mark.parametrize(
    ("texts", "labels", "message"),
    [
        ([], [], "no examples"),
        (["a", "b"], ["x", "x"], "one class, 'x'"),
        (["a", "b"], ["x"], "2 texts but 1 labels"),
        (["a", "b", "c"], ["x", None, "y"], "label 2 is missing"),
        (["a", "b", "c"], [1, 2, np.nan], "label 3 is missing"),
        (["a", "b"], ["1", 2], "mix strings and numbers"),
        (["a", "b"], [0.5, 0.7], "continuous"),
        (["a", "b"], [["x"], "y"], "label 2 is not a list"),
        (["", None], ["x", "y"], "every labelled text is empty"),
        (["a"] * (MAX_CLASSES + 1), range(MAX_CLASSES + 1), "over the limit"),
    ],
)
def test_bad_examples_are_named(texts, labels, message):
    with pytest.raises(InputError, match=message):
        FewShotClassifier().fit(texts, labels)


@pytest.mark.parametrize("content", [None, "", "[]", '{"kind": "rich", "format_version": 1}'])
def test_a_bad_g_is_named(tmp_path, content):
    if content is not None:
        (tmp_path / "g.json").write_text(content)
    with pytest.raises(InputError, match=r"g\.json"):
        FewShotClassifier(g=tmp_path / "g.json").fit(["a", "b"], [0, 1])


@pytest.mark.parametrize(
    "check",
    [
        "check_estimator_cloneable",
        "check_estimator_repr",
        "check_estimator_tags_renamed",
        "check_valid_tag_types",
        "check_mixin_order",
        "check_no_attributes_set_in_init",
        "check_parameters_default_constructible",
        "check_do_not_raise_errors_in_init_or_set_params",
        "check_get_params_invariance",
        "check_set_params",
        "check_estimators_unfitted",
    ],
)
def test_the_estimator_checks_that_need_no_numeric_matrix(check):
    getattr(estimator_checks, check)("FewShotClassifier", FewShotClassifier())


def test_it_works_in_scikit_learns_tools(tickets, model):
    copy = pickle.loads(pickle.dumps(model))
    np.testing.assert_array_equal(*(each.predict_proba(tickets.pile) for each in (model, copy)))
    with pytest.raises(NotFittedError):
        clone(model).predict(["a"])
    texts, labels = pd.Series(tickets.pile), tickets.answers
    pipeline = make_pipeline(FunctionTransformer(), FewShotClassifier())
    grid = {"fewshotclassifier__g": ["tfidf", "default"]}
    search = GridSearchCV(pipeline, grid, cv=2, scoring="neg_log_loss").fit(texts, labels)
    assert search.best_params_ == {"fewshotclassifier__g": "default"}
    scores = [cross_val_score(clone(model), texts, labels, cv=2, n_jobs=n) for n in (1, 2)]
    np.testing.assert_array_equal(*scores)


def test_weights_that_sum_to_one_count_as_usual(tickets):
    shares = np.full(len(tickets.texts), 1 / len(tickets.texts))
    weighted = FewShotClassifier().fit(tickets.texts, tickets.labels, sample_weight=shares)
    plain = FewShotClassifier().fit(tickets.texts, tickets.labels)
    np.testing.assert_allclose(*(model.predict_proba(tickets.pile) for model in (weighted, plain)))
