"""As much of a task as its square matrices have room for."""

import numpy as np

from fewlabel.transfer.interface import Examples

MOST_PILE = 1_500
_LEAST_PILE = 500
_MOST_DOCUMENTS = 2_500
_LEAST_A_CLASS = 2


def room_for_examples(n_classes: int) -> int:
    """More than any task of training has, since only the kernel's fit has gradients."""
    return min(max(500, 5 * n_classes), 1_000)


def room_for_pile(n_examples: int, n_names: int, n_classes: int) -> int:
    kept = min(n_examples, max(room_for_examples(n_classes), _LEAST_A_CLASS * n_classes))
    return min(max(_MOST_DOCUMENTS - kept - n_names, _LEAST_PILE), MOST_PILE)


def digest_rows(examples: Examples) -> np.ndarray:
    """The names, the pile, and examples in about their classes' shares. A rare class keeps more."""
    n, room = len(examples.labels) - examples.n_names, room_for_examples(examples.n_classes)
    labels = examples.labels[:n]
    sizes = np.bincount(labels, minlength=examples.n_classes)
    assured = np.minimum(sizes, max(room // (2 * len(sizes)), _LEAST_A_CLASS))
    taken = int(assured.sum())
    kept = assured + (sizes - assured) * max(room - taken, 0) // max(n - taken, 1)
    by_class = np.split(labels.argsort(kind="stable"), sizes.cumsum()[:-1])
    # Evenly spaced, as the examples are sorted by their texts.
    chosen = [
        rows[(2 * np.arange(size) + 1) * len(rows) // (2 * max(size, 1))]
        for rows, size in zip(by_class, kept.tolist(), strict=True)
    ]
    return np.concatenate([np.sort(np.concatenate(chosen)), np.arange(n, len(examples.counts))])
