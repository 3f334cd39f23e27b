"""Explain a vector as a mixture of a few patterns of length 1: sparse, non-negative least squares.

Only dot products are needed: ``close`` has those of the vectors with the patterns, and ``alike``
those of the patterns with each other.
"""

from typing import Any

import numpy as np

from ldaproto._utils.jit import compiled

PRICE = np.float32(0.1)  # of each unit of weight in a mixture; it keeps the mixtures small


@compiled
def mixtures(close: Any, alike: Any) -> Any:
    """Each row's best weights, 0 or more."""
    weights = np.zeros_like(close)
    for row in range(len(close)):
        _improve(weights[row], close[row] - PRICE, alike, -1)
    return weights


@compiled
def losses(close: Any, alike: Any) -> Any:
    """For each row and pattern, how much worse the row is explained without the pattern."""
    table = np.zeros_like(close)
    for row in range(len(close)):
        weights, slope = np.zeros_like(close[row]), close[row] - PRICE
        _improve(weights, slope, alike, -1)
        for gone in np.flatnonzero(weights):
            others, lost = weights.copy(), weights[gone]
            others[gone] = 0
            regained = _improve(others, slope + lost * alike[gone], alike, gone)
            table[row, gone] = max(lost * (lost + 2 * slope[gone]) - regained, 0)
    return table


@compiled
def _improve(weights: Any, slope: Any, alike: Any, banned: int) -> float:
    """Change, again and again, the one weight that lowers the squared error plus price the most.

    ``slope`` is half the rate at which each weight lowers it. Returns by how much it fell.
    """
    total = 0.0
    for _ in range(30):
        best, best_step, best_gain = -1, np.float32(0), np.float32(1e-6)
        for pattern in range(len(weights)):
            step = max(slope[pattern], -weights[pattern])
            gain = step * (slope[pattern] + slope[pattern] - step)
            if gain > best_gain and pattern != banned:
                best, best_step, best_gain = pattern, step, gain
        if best < 0:
            break
        weights[best] += best_step
        total += float(best_gain)
        for pattern in range(len(weights)):
            slope[pattern] -= best_step * alike[best, pattern]
    return total
