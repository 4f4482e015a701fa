"""How far to believe an answer: whether the text fits a class at all, and then whether this one."""

from dataclasses import dataclass
from typing import Any, Self

import autograd.numpy as anp
import numpy as np

from fewlabel.text.sparse import unit_rows
from fewlabel.transfer.default.parameters import (
    JUDGED,
    TEXT_SIGNS,
    UNITS,
    Parameters,
    by_name,
    from_names,
)
from fewlabel.transfer.default.statistics import Statistics
from fewlabel.transfer.gradients import sigmoid
from fewlabel.transfer.interface import Stored

_MOST_LANDMARKS = 1_000
_TEXTS_AT_ONCE = 8_192
_OUTPUTS = (*JUDGED, *UNITS)
_AXES = {"level": (_OUTPUTS,), "slopes": (TEXT_SIGNS, _OUTPUTS), "units": (UNITS, JUDGED)}


def verdicts(network: dict[str, np.ndarray], signs: np.ndarray) -> np.ndarray:
    """Texts × the log odds of each of JUDGED: linear in the signs, with one small hidden layer."""
    sums = network["level"] + anp.dot(signs, network["slopes"])
    return sums[:, : len(JUDGED)] + anp.dot(anp.tanh(sums[:, len(JUDGED) :]), network["units"])


@dataclass
class Judge:
    """What a model keeps of its task in order to judge texts."""

    landmarks: np.ndarray  # examples' unit vectors, by class
    starts: np.ndarray  # each class's first landmark
    in_examples: np.ndarray  # for each word of the fit, and last for every other
    of_class: dict[str, np.ndarray]
    typical: dict[str, float]
    network: dict[str, np.ndarray]

    @classmethod
    def of(
        cls,
        g: Parameters,
        statistics: Statistics,
        vectors: np.ndarray,
        of_class: dict[str, np.ndarray],
        signs: dict[str, Any],
    ) -> tuple[Self, np.ndarray]:
        """The judge, and the signs of the task that set its level."""
        each = max(_MOST_LANDMARKS // statistics.n_classes, 1)
        chosen = [np.flatnonzero(column) for column in statistics.anchors.T]
        chosen = [rows[:: -(-len(rows) // each)] for rows in chosen]
        sizes = np.array(list(map(len, chosen)))
        # Half precision from the start, so that a saved model answers as the fitted one did.
        landmarks = unit_rows(vectors[np.concatenate(chosen)]).astype(np.float16)
        points = landmarks.astype(np.float32)
        cosines, classes = points @ points.T, np.repeat(np.arange(len(sizes)), sizes)
        same = classes[:, None] == classes
        apart = float(cosines[~same].mean())
        np.fill_diagonal(same, False)
        leads = (cosines - apart) * same
        tested = same.any(axis=1)
        evidence = tested.sum() + 3
        typical = {
            "apart": apart,
            "together": float((leads.sum(1)[tested] / same.sum(1)[tested]).sum() + 0.45) / evidence,
            "nearest": float(leads.max(axis=1)[tested].sum() + 0.6) / evidence,
            "pieces": statistics.example_pieces,
            "log length": statistics.log_length,
            "log sharpness": float(signs["log sharpness"]),
        }
        of_task = statistics.inputs("judge level", signs)
        network = {
            "level": of_task @ g["judge level"],
            "slopes": g["judge slopes"],
            "units": g["judge units"],
        }
        in_examples = np.append(statistics.in_examples > 0, False)
        starts = np.cumsum(sizes) - sizes
        return cls(landmarks, starts, in_examples, of_class, typical, network), of_task

    def text_signs(
        self, vectors: np.ndarray, best: np.ndarray, found: dict[str, Any]
    ) -> np.ndarray:
        """Texts × TEXT_SIGNS, from the texts' vectors, their likeliest classes and the rest."""
        runs = range(0, max(len(best), 1), _TEXTS_AT_ONCE)
        parts = [
            self._cosines(*(part[start : start + _TEXTS_AT_ONCE] for part in (vectors, best)))
            for start in runs
        ]
        nearest, nearest_of_class, mean_of_class = np.hstack(parts) - self.typical["apart"]
        signs = found | {name: values[best] for name, values in self.of_class.items()}
        signs |= {
            "nearest": 4 * nearest - 1,
            "nearest of class": 4 * nearest_of_class - 1,
            "mean of class": 5 * mean_of_class - 1,
            "nearest beside examples": np.arcsinh(nearest_of_class / self._lead("nearest") - 1),
            "mean beside examples": np.arcsinh(mean_of_class / self._lead("together") - 1),
            "foreign": np.tanh(2 * (found["pieces"] - self.typical["pieces"])),
            "length": np.tanh((found["log length"] - self.typical["log length"]) / 1.5),
            "strength": np.log(found["lead"] / np.exp(self.typical["log sharpness"]) + 0.02) + 1.5,
        }
        return np.column_stack([signs[name] for name in TEXT_SIGNS])

    def chances(self, signs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """That each text fits no class, and that its answer is right if it fits one."""
        stray, right = sigmoid(verdicts(self.network, signs)).T
        return stray, right

    def stored(self) -> Stored:
        arrays = {"landmarks": self.landmarks, "starts": self.starts, "known": self.in_examples}
        return Stored(
            {f"judge/{name}": array for name, array in arrays.items()},
            {
                "of_class": {name: values.tolist() for name, values in self.of_class.items()},
                "typical": self.typical,
                "network": {part: by_name(self.network[part], _AXES[part]) for part in _AXES},
            },
        )

    @classmethod
    def restore(cls, stored: Stored) -> Self:
        arrays, description = stored
        return cls(
            arrays["judge/landmarks"],
            arrays["judge/starts"],
            arrays["judge/known"],
            {name: np.array(values) for name, values in description["of_class"].items()},
            description["typical"],
            {part: from_names(description["network"][part], _AXES[part]) for part in _AXES},
        )

    def _lead(self, name: str) -> float:
        return max(self.typical[name], 0) + 0.05

    def _cosines(self, vectors: np.ndarray, best: np.ndarray) -> np.ndarray:
        cosines = self.landmarks.astype(np.float32) @ unit_rows(vectors).T
        own = (best, np.arange(len(best)))
        nearest = np.maximum.reduceat(cosines, self.starts)
        sizes = np.diff(self.starts, append=len(cosines))
        means = np.add.reduceat(cosines, self.starts)[own] / sizes[best]
        return np.array([nearest.max(axis=0), nearest[own], means])
