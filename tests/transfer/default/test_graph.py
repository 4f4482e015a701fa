from types import SimpleNamespace

import autograd.numpy as anp
import numpy as np
import pytest
from autograd import grad
from autograd.misc import flatten

from fewlabel.transfer import gradients
from fewlabel.transfer.default.graph import diffuse
from fewlabel.transfer.gradients import invert

SETTINGS = np.array([0.3, 1.5, 0.0, 0.2])
TASK = SimpleNamespace(n_labelled=6, n_classes=2)


def cosines(points):
    centred = points - points.mean(axis=0)
    unit = centred / np.sqrt(np.square(centred).sum(axis=1, keepdims=True) + 1e-4)
    return unit, unit @ unit.T


@pytest.mark.parametrize("n", [40, 130])
def test_diffusion_is_that_of_the_points_themselves(n):
    points = np.random.default_rng(0).normal(size=(n, 20))
    unit, closeness = cosines(points)
    closeness -= 9 * np.eye(n)
    ninth = np.sort(closeness)[:, -9, None]
    edges = np.clip(1 + (closeness - ninth) / 0.01, 0, 1) * (closeness.clip(0) + 1e-3) ** np.exp(
        0.3
    )
    edges += edges.T
    walk = edges / np.sqrt(np.outer(edges.sum(0), edges.sum(0))) / (1 + np.exp(-1.5))
    expected = cosines(np.linalg.solve(np.eye(n) - walk, unit))[1]
    found = diffuse(SETTINGS, points @ points.T + 10, np.zeros(1), TASK, np.ones(n))
    np.testing.assert_allclose(found.cosines, expected, atol=1e-4)


def test_single_precision_gives_the_gradients_of_double(monkeypatch):
    rng = np.random.default_rng(0)
    points, outer = rng.normal(size=(120, 20)), rng.normal(size=(120, 120))

    def value(given):
        settings, points = given
        found = diffuse(settings, points @ points.T, cosines(outer)[1], TASK, np.ones(120))
        return anp.sum(invert(found.cosines + np.eye(120)) * outer)

    single = flatten(grad(value)((SETTINGS, points)))[0]
    monkeypatch.setattr(gradients, "_FEW_ROWS", 1_000)
    double = flatten(grad(value)((SETTINGS, points)))[0]
    assert 0 < np.abs(single - double).max() < 1e-3 * np.abs(double).max()


@pytest.mark.parametrize("noise", [1, 1e-4, 1e-9])
def test_an_inverse_is_right_however_little_noise_there_is(noise):
    points = np.random.default_rng(0).normal(size=(150, 10)) / 3
    matrix = points @ points.T + 10 + noise * np.eye(150)
    np.testing.assert_allclose(invert(matrix) @ matrix, np.eye(150), atol=2e-3)
