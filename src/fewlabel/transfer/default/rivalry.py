"""Softmax regression, in which each class learns most from its nearest rivals' examples.

With dozens of classes and few examples it is a point or two above the one-against-all fit.
"""

import numpy as np

from fewlabel.transfer.gradients import held, invert
from fewlabel.transfer.scoring import softmax

_FEW_CLASSES, _MANY_CLASSES = 12, 30
_STRENGTH = 3.0  # an example's weight in the loss, times its noise
_CURVATURE = 0.15  # about that of the loss, for the preconditioner
_STEPS, _PACE, _MOMENTUM = 16, 0.35, 0.6


def with_rivals(
    duals: np.ndarray, kernel: np.ndarray, noise: np.ndarray, labels: np.ndarray
) -> np.ndarray:
    """The one-against-all `duals` with few classes, and with many the softmax's, of that length.

    Their gradient stands in for its own. `labels` has the columns that compete, which come first.
    """
    n_classes = labels.shape[1]
    say = np.clip((n_classes - _FEW_CLASSES) / (_MANY_CLASSES - _FEW_CLASSES), 0, 1)
    if not say:
        return duals
    kernel, plain = held(kernel).astype(np.float32), held(duals)[:, :n_classes]
    rivals = _softmax_duals(kernel, held(noise), held(labels))
    centred = (plain - plain.mean(axis=1, keepdims=True)).astype(np.float32)
    wanted, found = (abs(np.vdot(each, kernel @ each)) for each in (centred, rivals))
    change = say * (rivals * np.sqrt(wanted / (found + 1e-12)) - centred)
    return duals + np.pad(change, ((0, 0), (0, duals.shape[1] - n_classes)))


def _softmax_duals(kernel: np.ndarray, noise: np.ndarray, labels: np.ndarray) -> np.ndarray:
    slack = (noise / _STRENGTH).astype(np.float32)
    step = _PACE * invert(_CURVATURE * kernel + np.diag(slack))
    labels = labels.astype(np.float32)
    mass = labels.sum(axis=1, keepdims=True)
    duals, speed = np.zeros((2, *labels.shape), np.float32)
    for _ in range(_STEPS):
        residual = labels - mass * softmax(kernel @ duals) - slack[:, None] * duals
        speed = _MOMENTUM * speed + step @ residual
        duals += speed
    return duals
