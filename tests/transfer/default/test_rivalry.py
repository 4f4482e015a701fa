import numpy as np
from sklearn.linear_model import LogisticRegression

from fewlabel.transfer.default import rivalry
from fewlabel.transfer.default.margin import fit_kernel


def task(n_classes):
    rng, labels = np.random.default_rng(0), np.repeat(np.arange(n_classes), 4)
    points = (rng.normal(size=(n_classes, 60))[labels] + rng.normal(size=(len(labels), 60))) / 11
    kernel, noise, members = points @ points.T, np.full(len(labels), 0.5), np.eye(n_classes)[labels]
    plain = fit_kernel(kernel, noise, members).duals
    return points, labels, plain, rivalry.with_rivals(plain, kernel, noise, members)


def test_many_classes_get_logistic_regressions_weights_at_the_hinges_length():
    points, labels, plain, duals = task(40)
    peer = LogisticRegression(alpha=0.5 / rivalry._STRENGTH, fit_intercept=False, tol=1e-8)
    expected = peer.fit(points, labels).coef_.T
    found, hinge = (points.T @ (d - d.mean(axis=1, keepdims=True)) for d in (duals, plain))
    expected *= np.linalg.norm(hinge) / np.linalg.norm(expected)
    assert np.linalg.norm(found - expected) < 0.03 * np.linalg.norm(expected)


def test_a_few_classes_keep_the_hinges():
    *_, plain, duals = task(10)
    np.testing.assert_array_equal(duals, plain)
