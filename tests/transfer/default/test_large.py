"""Tasks with more examples than the kernel has room for. The room is made small here."""

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from fewlabel import FewShotClassifier
from fewlabel.text.words import count_words
from fewlabel.transfer.default import digest, fit, large, margin
from fewlabel.transfer.interface import Examples

TOPICS = {
    0: "goal striker referee stadium penalty league coach keeper tackle trophy midfield football",
    1: "oven flour butter recipe garlic simmer pastry onion sauce roast vinegar baking",
    2: "orbit rocket comet galaxy planet telescope astronaut lunar nebula satellite solar mars",
}
ELSEWHERE = [
    "violin piano chorus melody opera tempo", "tariff inflation bonds equity lender deficit",
    "kidney vaccine surgeon fever clinic tumour", "senate ballot voters mayor treaty veto",
    "kernel compiler router laptop browser server", "denim jacket sleeve velvet scarf boots",
]  # fmt: skip


def written(vocabularies, seed):
    rng = np.random.default_rng(seed)
    return [" ".join(rng.choice(words.split(), 4, replace=False)) for words in vocabularies]


@pytest.fixture
def little_room(monkeypatch):
    for module in digest, fit:
        monkeypatch.setattr(module, "room_for_examples", lambda _: 24)


@pytest.mark.parametrize(("n", "n_classes"), [(120, 40), (2_000, 4)])
def test_products_reach_the_kernels_fit(n, n_classes):
    rng, classes = np.random.default_rng(0), np.arange(n) % n_classes
    points = (rng.normal(size=(n_classes, 60))[classes] + 2 * rng.normal(size=(n, 60))) / 18
    points = np.column_stack([points, np.full(n, 3)]).astype(np.float32)
    noise, labels = rng.uniform(0.4, 0.8, n), np.eye(n_classes)[classes]
    exact = margin.fit_kernel((points @ points.T).astype(float), noise, labels)
    found = large.fit_products(large.Products([[points]]), noise, labels)
    # The solver stops early, at a point that rounding moves.
    assert np.abs(found.scores - exact.scores).mean() < 0.05
    assert np.abs(found.left_out - exact.left_out).mean() < 0.05
    assert found.variance.mean() == pytest.approx(exact.variance.mean(), rel=0.25)


def test_a_digest_keeps_the_classes_shares_and_all_of_a_rare_one():
    labels = np.append(
        np.random.default_rng(0).permutation(np.repeat([0, 1, 2], [3000, 1000, 7])), 1
    )
    rows = digest.digest_rows(Examples(count_words(["a"] * 4_018), labels, 3, n_names=1))
    assert rows[-11:].tolist() == list(range(4_007, 4_018)) and (np.diff(rows) > 0).all()
    common, other, rare = np.bincount(labels[rows[:-11]])
    assert 495 <= common + other + rare <= 500 and common > 2 * other and rare == 7


def test_a_pile_still_tells_how_common_strays_are(little_room):
    labels = [0, 1, 2] * 30
    texts, strays = written(map(TOPICS.get, labels), 0), written(ELSEWHERE * 15, 1)
    members = written(map(TOPICS.get, labels), 2)
    alone = FewShotClassifier().fit(texts, labels)
    model = FewShotClassifier().fit(texts, labels, strays + members[:45])
    assert model.predict(members).tolist() == labels
    assert model.confidence(members).mean() > 0.8
    assert model.confidence(strays).mean() < min(0.1, alone.confidence(strays).mean())


def test_a_class_that_takes_the_rest_is_still_found(little_room):
    labels = [0, 1, 2] * 20 + [3] * 12
    texts = written([*map(TOPICS.get, labels[:60]), *ELSEWHERE[:4] * 3], 0)
    new = written(ELSEWHERE[4:] * 10, 1)
    model = FewShotClassifier().fit(texts, labels, new + written(map(TOPICS.get, labels[:30]), 2))
    assert model.model_.weights.judge.of_class["catch-all"].argmax() == 3
    assert (model.predict(new) == 3).mean() > 0.9


def test_several_labels_are_as_the_kernel_gives_them(request):
    labels = [[0], [1], [2], [0, 1], [1, 2], []] * 10
    texts = written([" ".join(map(TOPICS.get, each)) or ELSEWHERE[0] for each in labels], 0)
    pile = written([*TOPICS.values()] * 10, 1)
    by_kernel = FewShotClassifier().fit(texts, labels, pile).predict_proba(pile)
    request.getfixturevalue("little_room")
    by_products = FewShotClassifier().fit(texts, labels, pile).predict_proba(pile)
    assert 0 < np.abs(by_products - by_kernel).max() < 0.05


def test_products_reach_softmax_regression(monkeypatch):
    monkeypatch.setattr(margin, "_TOLERANCE", 1e-4)
    rng, classes = np.random.default_rng(0), np.arange(150) % 15
    points = ((rng.normal(size=(15, 40))[classes] + rng.normal(size=(150, 40))) / 9).astype("f")
    labels, noise = np.eye(15, dtype="f")[classes], np.full(150, 0.2, "f")
    duals = large.refine_softmax(large.Products([[points]]), noise, labels, 0 * labels, 30)
    oracle = LogisticRegression(alpha=0.2, fit_intercept=False, tol=1e-8).fit(points, classes)
    np.testing.assert_allclose(points.T @ duals, oracle.coef_.T, atol=0.01)
