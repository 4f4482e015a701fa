import json

import numpy as np
import pytest

from fewlabel.study.do_ng.learned import learned
from fewlabel.study.do_ng.training import train_mixes, train_variants
from fewlabel.study.harness.library import classifier
from fewlabel.study.harness.measures import accuracy
from fewlabel.study.harness.trials import load_trials

GRID = {"gamma": [0.3], "softmax": [1], "hinge": [0.1]}


@pytest.fixture(scope="module")
def sources(write_pages, write_tasks):
    corpora = [write_pages(name, [30] * 5) for name in "abc"]
    return corpora, [write_tasks(corpus) for corpus in corpora]


def train(documents, tasks, folder, variant=None, grid=GRID):
    """The file of variants, and its one g as a g file."""
    models, single = folder / "models.json", folder / "g.json"
    train_variants(
        "a", documents, tasks, {"0": {"g": variant or {}}}, grid, models, folder / "choices"
    )
    single.write_text(json.dumps(json.loads(models.read_text())[0]["g"]))
    return str(models), str(single)


@pytest.mark.parametrize(
    "variant",
    [
        {},
        {"loss": "hinge", "reading": "class"},
        {"linear": True},
        {"floors": [0.01, 0.2], "standardise": False},
    ],
)
def test_the_study_scores_what_the_classifier_answers(sources, tmp_path, variant):
    (documents, *_), (tasks, *_) = sources
    models, single = train(documents, tasks, tmp_path, variant)
    (corpus, trials), right = load_trials(documents, tasks, ["test"]), []
    for trial in trials:
        answer = learned(corpus, trial, {"a": models})["g from a"]
        powers = np.exp(answer.scores - answer.scores.max(axis=1, keepdims=True))
        expected = classifier(corpus, trial, single).probabilities
        np.testing.assert_allclose(powers / powers.sum(axis=1, keepdims=True), expected, atol=1e-4)
        right.append(accuracy(answer, trial.task))
    assert np.mean(right) > 0.5


def test_a_mix_owes_nothing_to_the_corpus_that_it_leaves_out(sources, tmp_path):
    (corpora, tasks), choices = sources, tmp_path / "choices"
    files = {name: tmp_path / f"{name}.json" for name in ("all", "no_a", "two", "only_c")}
    train_mixes(
        corpora, tasks, 0, [None, "a"], {"g": {}}, GRID, choices, x=files["all"], y=files["no_a"]
    )
    two = corpora[1:], tasks[1:]
    train_mixes(*two, 0, [None, "b"], {"g": {}}, GRID, choices, x=files["two"], y=files["only_c"])
    train(corpora[2], tasks[2], tmp_path)
    g = {path.stem: json.loads(path.read_text()) for path in tmp_path.glob("*.json")}
    assert g["no_a"] == g["two"] != g["all"]
    assert g["only_c"] == g["g"]
