"""Find the K patterns of words that best explain the topics of many runs.

A topic is explained as a mixture of a few patterns. So a blend of two patterns explains nothing
that they do not, and has no place among the K. We start with 2K, and drop those that are missed
least. All vectors are root shares, and patterns have length 1.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from ldaproto._utils.jit import compiled
from ldaproto._utils.memory import need_memory
from ldaproto._utils.sparse import dot
from ldaproto._utils.threads import in_parallel
from ldaproto.findings.agreement import root_shares
from ldaproto.findings.kinds import CANDIDATES_A_KIND, number_of_kinds, sort_into_kinds
from ldaproto.models.topic_model import shares

PRICE = np.float32(0.1)  # of each unit of weight in a mixture; it keeps the mixtures small
LEAST_WEIGHT = 0.02  # beside the largest in its mixture
N_ROUNDS = 8
REFITS_A_ROUND = 2
RUNS_A_TASK = 32


def bytes_for_grouping(n_runs: int, n_topics: int, n_words: int) -> int:
    """About the memory for the kinds' words and their closeness, and for the runs' mixtures."""
    n_kinds = min(number_of_kinds(n_topics), n_runs * n_topics)
    n_candidates = min(CANDIDATES_A_KIND * n_kinds, n_runs * n_topics)
    return 16 * n_candidates**2 + 16 * n_kinds * n_words + 60 * RUNS_A_TASK * n_topics**2


def group_weights(runs: list[csr_array]) -> list[csr_array]:
    """For each run's word counts, the share of each of its topics that goes to each group."""
    k, n_words = runs[0].shape
    need_memory(bytes_for_grouping(len(runs), k, n_words), "This consensus", "Take fewer topics.")
    roots = in_parallel(root_shares, runs)
    order = np.argsort([run.data.sum(dtype=float) for run in roots])  # the same for any order
    topics = vstack([roots[i] for i in order], format="csr")

    members = sort_into_kinds(topics, number_of_kinds(k))
    sizes = members.sum(axis=1)
    means = (members @ topics).toarray() / np.maximum(sizes, 1)[:, None]
    patterns = _search(means @ means.T, sizes, k) @ means
    sparse, alike = csr_array(patterns), patterns @ patterns.T

    def weights_from(first: int) -> list[csr_array]:
        close = dot(sparse, vstack(roots[first : first + RUNS_A_TASK], format="csr")).T
        weights = _mixtures(np.ascontiguousarray(close), alike).astype(float) ** 2
        weights += 1e-12  # a topic that is like no pattern goes to all alike
        weights[weights < LEAST_WEIGHT * weights.max(axis=1, keepdims=True)] = 0
        return [csr_array(shares(run)) for run in np.split(weights, len(weights) // k)]

    return sum(in_parallel(weights_from, range(0, len(runs), RUNS_A_TASK)), [])


def _search(kinds: NDArray[Any], sizes: NDArray[Any], k: int) -> NDArray[Any]:
    """K patterns, each as a recipe of kinds. ``kinds`` holds the kinds' dot products."""

    def products(recipes: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
        """The recipes for length 1, and the patterns' dot products with kinds and each other."""
        close = kinds @ recipes.T
        alike = recipes @ close
        lengths = np.sqrt(np.where(alike.diagonal() > 1e-6, alike.diagonal(), np.inf))
        return recipes / lengths[:, None], close / lengths, alike / np.outer(lengths, lengths)

    def refitted(recipes: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
        """Least squares in turns: the mixtures given the patterns, and the patterns given those."""
        for _ in range(REFITS_A_ROUND):
            recipes, close, alike = products(recipes)
            mixtures = _mixtures(close, alike)
            used, stay = csr_array(mixtures.T * sizes), 1e-3  # an unused pattern stays
            inverse = np.linalg.inv(used @ mixtures + stay * np.eye(len(recipes)))
            recipes = inverse.astype(np.float32) @ (used.toarray() + stay * recipes)
        return products(recipes)

    recipes = np.eye(min(2 * k, len(kinds)), len(kinds), dtype=np.float32)
    for spare in np.round((len(recipes) - k) * np.linspace(1, 0, N_ROUNDS + 1)[1:] ** 2):
        recipes, close, alike = refitted(recipes)
        missed, is_kept = sizes.astype(float) @ _losses(close, alike), np.ones(len(recipes), bool)
        for _ in range(len(recipes) - k - int(spare)):
            least = np.where(is_kept, missed, np.inf).argmin()
            is_kept[least] = False
            # Its nearest neighbour now stands in for it, and must not go in the same round.
            missed[np.where(is_kept, alike[least], -np.inf).argmax()] += sizes.sum()
        recipes = recipes[is_kept]
    return refitted(refitted(recipes)[0])[0]


@compiled
def _mixtures(close: Any, alike: Any) -> Any:
    """Each row's best weights, 0 or more, given its dot products with the patterns."""
    weights = np.zeros_like(close)
    for row in range(len(close)):
        _improve(weights[row], close[row] - PRICE, alike, -1)
    return weights


@compiled
def _losses(close: Any, alike: Any) -> Any:
    """For each row and pattern, how much worse the row is explained without the pattern."""
    losses = np.zeros_like(close)
    for row in range(len(close)):
        weights, slope = np.zeros_like(close[row]), close[row] - PRICE
        _improve(weights, slope, alike, -1)
        for gone in np.flatnonzero(weights):
            others, lost = weights.copy(), weights[gone]
            others[gone] = 0
            regained = _improve(others, slope + lost * alike[gone], alike, gone)
            losses[row, gone] = max(lost * (lost + 2 * slope[gone]) - regained, 0)
    return losses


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
