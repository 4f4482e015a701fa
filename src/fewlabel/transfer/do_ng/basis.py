"""Finite feature maps φ, so that training is linear in the data."""

import numpy as np

from fewlabel.transfer.do_ng.function import Bumps, Plane, gaussian

_SPACING = 0.45  # of the grid, in units of 1/√γ
_LEAST_GRID = 8
_LEAST_EIGENVALUE = 1e-8


class LinearBasis:
    def features(self, points: np.ndarray) -> np.ndarray:
        return points

    def surface(self, beta: np.ndarray) -> Plane:
        return Plane(beta)


class GaussianBasis:
    """Features whose inner products are `exp(−γ‖u − v‖²)` wherever the given points lie.

    They are the Nyström features of a grid over the points. The kernel is a product over the two
    axes, so the grid's eigenvectors are products too, and those of no weight are left out.
    """

    def __init__(self, points: np.ndarray, gamma: float) -> None:
        self.gamma = gamma
        self.grid = (_axis(points[:, 0], gamma), _axis(points[:, 1], gamma))
        spectra = [np.linalg.eigh(gaussian(axis, axis, gamma)) for axis in self.grid]
        eigenvalues = np.outer(spectra[0].eigenvalues, spectra[1].eigenvalues)
        self._pairs = np.nonzero(eigenvalues > _LEAST_EIGENVALUE * eigenvalues.max())
        self._vectors = [spectrum.eigenvectors for spectrum in spectra]
        self._lengths = np.sqrt(eigenvalues[self._pairs])

    def features(self, points: np.ndarray) -> np.ndarray:
        first, second = (
            (gaussian(points[:, a], self.grid[a], self.gamma) @ self._vectors[a]) for a in (0, 1)
        )
        features = first.take(self._pairs[0], axis=1)
        features *= second.take(self._pairs[1], axis=1)
        features /= self._lengths
        return features

    def surface(self, beta: np.ndarray) -> Bumps:
        first, second = (self._vectors[a][:, self._pairs[a]] for a in (0, 1))
        return Bumps(self.gamma, self.grid, (first * (beta / self._lengths)) @ second.T)


def _axis(values: np.ndarray, gamma: float) -> np.ndarray:
    """A grid that reaches one step past the values, or the values themselves if they are fewer."""
    distinct = np.unique(values) if len(values) else np.zeros(1)
    step = _SPACING / np.sqrt(gamma)
    size = max(int(np.ptp(distinct) / step) + 4, _LEAST_GRID)
    if len(distinct) <= size:
        return distinct
    return np.linspace(distinct[0] - step, distinct[-1] + step, size)
