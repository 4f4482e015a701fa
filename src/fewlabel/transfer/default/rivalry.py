"""Softmax regression, in which each class learns most from its nearest rivals' examples.

With dozens of classes and few examples it is a point or two above the one-against-all fit.
"""

import numpy as np

from fewlabel.transfer.default.large import Products, refine_softmax
from fewlabel.transfer.default.margin import Operator
from fewlabel.transfer.gradients import held, invert
from fewlabel.transfer.scoring import softmax

_FEW_CLASSES, _MANY_CLASSES = 12, 30
_STRENGTH = 3.0  # an example's weight in the loss, times its noise
_CURVATURE = 0.15  # about that of the loss, for the preconditioner
_STEPS, _PACE, _MOMENTUM = 16, 0.35, 0.6
_SCALE = 6.0  # about that of the softmax's scores, beside the hinge's
_PRODUCT_STEPS = 8  # from the one-against-all fit
_MOST_WORK = 6_000_000  # steps × documents × classes


def with_rivals(
    duals: np.ndarray, kernel: np.ndarray | Products, noise: np.ndarray, labels: np.ndarray
) -> np.ndarray:
    """The one-against-all `duals` with few classes, and with many the softmax's, of that length.

    Their gradient stands in for its own. `labels` has the columns that compete, which come first.
    """
    n_classes = labels.shape[1]
    say = np.clip((n_classes - _FEW_CLASSES) / (_MANY_CLASSES - _FEW_CLASSES), 0, 1)
    if not say:
        return duals
    plain, slack = held(duals)[:, :n_classes], (held(noise) / _STRENGTH).astype(np.float32)
    centred = (plain - plain.mean(axis=1, keepdims=True)).astype(np.float32)
    labels = held(labels).astype(np.float32)
    times: Operator
    if isinstance(kernel, Products):
        steps = min(_PRODUCT_STEPS, _MOST_WORK // labels.size)
        if steps < _PRODUCT_STEPS / 2:
            return duals
        times, rivals = kernel, refine_softmax(kernel, slack, labels, _SCALE * centred, steps)
    else:
        single = held(kernel).astype(np.float32)
        times, rivals = single.dot, _softmax_duals(single, slack, labels)
    wanted, found = (abs(np.vdot(each, times(each))) for each in (centred, rivals))
    change = say * (rivals * np.sqrt(wanted / (found + 1e-12)) - centred)
    return duals + np.pad(change, ((0, 0), (0, duals.shape[1] - n_classes)))


def _softmax_duals(kernel: np.ndarray, slack: np.ndarray, labels: np.ndarray) -> np.ndarray:
    step = _PACE * invert(_CURVATURE * kernel + np.diag(slack))
    mass = labels.sum(axis=1, keepdims=True)
    duals, speed = np.zeros((2, *labels.shape), np.float32)
    for _ in range(_STEPS):
        residual = labels - mass * softmax(kernel @ duals) - slack[:, None] * duals
        speed = _MOMENTUM * speed + step @ residual
        duals += speed
    return duals
