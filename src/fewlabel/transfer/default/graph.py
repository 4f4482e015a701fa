"""Documents after they have diffused along a graph of nearest neighbours."""

from typing import Any, NamedTuple

import autograd.numpy as anp
import numpy as np
from autograd.extend import defvjp_argnums, primitive
from autograd.tracer import getval

from fewlabel.transfer.default.statistics import Statistics
from fewlabel.transfer.gradients import held, invert, precision, totals

_NEIGHBOURS = 9
_RAMP = 0.01  # below the last neighbour, since rounding would decide a tie at a sharp cut


class Diffused(NamedTuple):
    cosines: np.ndarray
    density: np.ndarray  # each document's log degree
    flow: np.ndarray  # the landmarks' share of what each document reaches


def diffuse(
    settings: np.ndarray,
    kernel: np.ndarray,
    earlier: np.ndarray,
    statistics: Statistics,
    landmarks: np.ndarray,
) -> Diffused:
    """Neighbours are chosen by the kernel and by the `earlier` diffusion's cosines."""
    power, reach, towards_examples, memory = settings
    n, n_labelled, n_classes = len(kernel), statistics.n_labelled, statistics.n_classes
    # The centre lies between the examples' mean and the pile's, which one class may dominate.
    centre = (
        towards_examples * (np.arange(n) < n_labelled) / n_labelled + (1 - towards_examples) / n
    )
    cosines = _cosines(kernel, centre)
    rank = max(1, min(_NEIGHBOURS, n // (n_classes + 1)))  # fewer than a class has members
    earlier = earlier if earlier.ndim == 2 else np.broadcast_to(np.float32(0), kernel.shape)
    rows, columns, near = _neighbours(held(cosines) + float(held(memory)) * held(earlier), rank)
    closeness = cosines[rows, columns] + memory * earlier[rows, columns]
    edges = near * (anp.maximum(closeness, 0) + 1e-3) ** anp.exp(power)
    degrees = totals(edges, rows, n) + totals(edges, columns, n)
    scales = anp.sqrt((1 + anp.tanh(reach / 2)) / 2 / degrees)
    edges = scales[rows] * edges * scales[columns]
    laplacian = np.eye(n, dtype=cosines.dtype)
    laplacian[rows, columns] -= getval(edges)
    laplacian[columns, rows] -= getval(edges)
    diffusion = invert(laplacian)
    reached = held(diffusion @ np.column_stack([landmarks, np.ones(n)]).astype(cosines.dtype))
    return Diffused(
        _cosines(_diffused(cosines, edges, (rows, columns), diffusion), centre),
        anp.log(degrees / anp.mean(degrees)),
        reached[:, 0] / reached[:, 1],
    )


def _neighbours(closeness: np.ndarray, rank: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Pairs of a document and a neighbour, and how far each counts as one."""
    np.fill_diagonal(closeness, -9)
    floors = np.partition(closeness, -rank, axis=1)[:, -rank] - _RAMP
    rows, columns = np.divmod(np.flatnonzero(closeness > floors[:, None]), len(closeness))
    return rows, columns, np.minimum((closeness[rows, columns] - floors[rows]) / _RAMP, 1)


def _cosines(kernel: np.ndarray, centre: np.ndarray) -> np.ndarray:
    """Between documents, seen from their mean under the weights `centre`."""
    means = kernel @ centre.astype(kernel.dtype)
    means = means - (means @ centre).astype(kernel.dtype) / 2
    scales = (anp.abs(kernel[np.diag_indices(len(kernel))] - 2 * means) + 1e-4) ** -0.5
    return _rescaled(kernel, means, scales)


@primitive
def _rescaled(kernel: np.ndarray, shifts: np.ndarray, scales: np.ndarray) -> np.ndarray:
    """Rows and columns, each less its shift and times its scale."""
    result: np.ndarray = np.empty(kernel.shape, precision(len(kernel)))
    np.subtract(kernel, shifts, out=result)
    result -= shifts[:, None].astype(result.dtype)
    result *= scales.astype(result.dtype)
    result *= scales[:, None].astype(result.dtype)
    return result


def _rescaled_gradients(wanted: tuple[int, ...], result: np.ndarray, given: tuple, _: dict) -> Any:
    scales = given[2].astype(result.dtype)

    def gradients(outer: np.ndarray) -> tuple[np.ndarray, ...]:
        outer = outer.astype(result.dtype, copy=False)
        of_kernel, moved = outer * scales * scales[:, None], outer * result
        of_shifts = -of_kernel.sum(axis=0) - of_kernel.sum(axis=1)
        each = (of_kernel, of_shifts, (moved.sum(axis=0) + moved.sum(axis=1)) / scales)
        return tuple(each[place] for place in wanted)

    return gradients


@primitive
def _diffused(
    cosines: np.ndarray, edges: np.ndarray, pairs: tuple, diffusion: np.ndarray
) -> np.ndarray:
    """`diffusion` inverts the identity less the edges, which join their pairs both ways."""
    left, half = diffusion @ cosines, len(cosines) // 2
    result = np.empty_like(left)  # symmetric, so a quarter of it comes free
    np.matmul(left[:half], diffusion, out=result[:half])
    np.matmul(left[half:], diffusion[:, half:], out=result[half:, half:])
    result[half:, :half] = result[:half, half:].T
    return result


def _diffused_gradients(wanted: tuple[int, ...], result: np.ndarray, given: tuple, _: dict) -> Any:
    pairs, diffusion = given[2:]

    def gradients(outer: np.ndarray) -> tuple[np.ndarray, ...]:
        left = diffusion @ (outer + outer.T).astype(result.dtype, copy=False)
        by_pair = left @ result
        each = (left @ diffusion / 2, by_pair[pairs] + by_pair.T[pairs])
        return tuple(each[place] for place in wanted)

    return gradients


defvjp_argnums(_rescaled, _rescaled_gradients)
defvjp_argnums(_diffused, _diffused_gradients)
