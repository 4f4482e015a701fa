"""A learned parameter function g, and its form in a g file."""

from dataclasses import dataclass
from typing import Any, get_args

import numpy as np

from fewlabel.errors import InputError
from fewlabel.transfer.do_ng.statistics import FLOORS, Floors, Reading, Tally
from fewlabel.transfer.interface import CountWeights, Examples

FORMAT_VERSION = 1
_POINTS_AT_ONCE = 32_768


@dataclass(frozen=True, eq=False)
class Plane:
    """The linear g: `slopes · u`."""

    slopes: np.ndarray

    def __call__(self, points: np.ndarray) -> np.ndarray:
        return points @ self.slopes

    def to_dict(self) -> dict[str, Any]:
        return {"kernel": "linear", "slopes": self.slopes.tolist()}


@dataclass(frozen=True, eq=False)
class Bumps:
    """The RBF g (eq. 14): a weighted sum of `exp(−γ‖u − v‖²)` over the points v of a grid."""

    gamma: float
    grid: tuple[np.ndarray, np.ndarray]
    heights: np.ndarray  # first axis × second axis

    def __call__(self, points: np.ndarray) -> np.ndarray:
        values = np.empty(len(points))
        for start in range(0, len(points), _POINTS_AT_ONCE):
            part = slice(start, start + _POINTS_AT_ONCE)
            first, second = (gaussian(points[part, a], self.grid[a], self.gamma) for a in (0, 1))
            values[part] = np.einsum("pb,pb->p", first @ self.heights, second)
        return values

    def to_dict(self) -> dict[str, Any]:
        return {
            "kernel": "rbf",
            "gamma": self.gamma,
            "grid": [axis.tolist() for axis in self.grid],
            "heights": self.heights.tolist(),
        }


def gaussian(values: np.ndarray, centres: np.ndarray, gamma: float) -> np.ndarray:
    """The kernel along one axis. The kernel of the plane is the product of its two axes'."""
    return np.exp(-gamma * np.subtract.outer(values, centres) ** 2)


@dataclass(frozen=True, eq=False)
class DoNgG:
    """Do and Ng's learned g: a surface over the two standardised statistics."""

    reading: Reading
    mean: np.ndarray
    scale: np.ndarray
    surface: Plane | Bumps
    floors: Floors = FLOORS

    def __call__(self, points: np.ndarray) -> np.ndarray:
        """g at each row of (log share of words, log share of documents)."""
        return self.surface((points - self.mean) / self.scale)

    def theta(self, tally: Tally) -> np.ndarray:
        points, index = tally.statistics(self.reading, self.floors)
        return self(points)[index]

    def fit(self, examples: Examples) -> CountWeights:
        tally = Tally.of(examples)
        return tally.weights(self.theta(tally))

    def to_dict(self) -> dict[str, Any]:
        return {
            "format_version": FORMAT_VERSION,
            "kind": "paper",
            "reading": self.reading,
            "floors": list(self.floors),
            "mean": self.mean.tolist(),
            "scale": self.scale.tolist(),
            **self.surface.to_dict(),
        }

    @classmethod
    def from_dict(cls, content: Any) -> DoNgG:
        try:
            _one_of(content, "format_version", [FORMAT_VERSION])
            _one_of(content, "kind", ["paper"])
            return cls(
                _one_of(content, "reading", list(get_args(Reading))),
                _numbers(content["mean"], "mean", (2,)),
                _numbers(content["scale"], "scale", (2,), above=0),
                _surface(content),
                tuple(_numbers(content.get("floors", FLOORS), "floors", (2,), above=0)),
            )
        except (KeyError, TypeError, ValueError, OverflowError) as error:
            cause = f"it has no {error}" if isinstance(error, KeyError) else error
            raise InputError(f"the g file is damaged ({cause}); train or copy it again") from error


def _surface(content: dict[str, Any]) -> Plane | Bumps:
    if _one_of(content, "kernel", ["linear", "rbf"]) == "linear":
        return Plane(_numbers(content["slopes"], "slopes", (2,)))
    first, second = (_numbers(axis, "grid", (len(axis),)) for axis in content["grid"])
    heights = _numbers(content["heights"], "heights", (len(first), len(second)))
    return Bumps(float(_numbers(content["gamma"], "gamma", (), above=0)), (first, second), heights)


def _one_of(content: dict[str, Any], key: str, allowed: list[Any]) -> Any:
    if content[key] not in allowed:
        raise ValueError(f"{key} must be {' or '.join(map(repr, allowed))}")
    return content[key]


def _numbers(value: Any, name: str, shape: tuple[int, ...], above: float = -np.inf) -> np.ndarray:
    numbers = np.asarray(value, dtype=np.float64)
    if numbers.shape != shape or not np.all(np.isfinite(numbers) & (numbers > above)):
        raise ValueError(f"{name} has the wrong size or a value out of range")
    return numbers
