"""Signs of how well an encoder suits a task's language and its labels."""

import numpy as np

from fewlabel.text.sparse import unit_rows
from fewlabel.transfer.default.statistics import Statistics

_MOST_EXAMPLES = 600


def suitability(statistics: Statistics, spread: float) -> dict[str, float]:
    """`spread` is the variance of the encoder's vectors, which crowd in a foreign language."""
    assert statistics.embeddings is not None
    crowded = np.clip(-3 * np.log(spread / statistics.usual_spread), 0, 3)
    rows = statistics.testable[:: len(statistics.testable) // _MOST_EXAMPLES + 1]
    members = statistics.members[rows]
    alike = members @ members.T > 0
    leads = [
        _parting(points, rows, alike) for points in (statistics.embeddings, statistics.documents)
    ]
    pairs = (alike.sum() - len(rows)) / 2
    evidence = pairs / (pairs + 30)
    return {
        "crowded": crowded,
        "crowded in pieces": crowded * statistics.of_task["pieces"],
        "encoder lead": evidence * 3 * np.log((leads[0] + 0.3) / (leads[1] + 0.3)),
        "encoder parting": evidence * (leads[0] - 1),
    }


def _parting(points: np.ndarray, rows: np.ndarray, alike: np.ndarray) -> float:
    """By how many standard deviations examples of one class are nearer than those of two."""
    others = ~np.eye(len(rows), dtype=bool)
    if not (alike & others).any() or alike.all():
        return 0
    points = unit_rows(points[rows] - points.mean(axis=0))
    cosines = points @ points.T
    lead = cosines[alike & others].mean() - cosines[~alike].mean()
    return max(float(lead / (cosines[others].std() + 1e-3)), 0)
