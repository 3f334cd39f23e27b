"""Find the K patterns of words that best explain the topics of many runs.

A topic is explained as a mixture of a few patterns. So a blend of two patterns explains nothing
that they do not, and has no place among the K. We start with 2K, and drop those that are missed
least. All vectors are root shares, and patterns have length 1.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from ldaproto._utils.memory import need_memory
from ldaproto._utils.sparse import dot
from ldaproto._utils.threads import in_parallel
from ldaproto.findings.agreement import root_shares
from ldaproto.findings.kinds import CANDIDATES_A_KIND, number_of_kinds, sort_into_kinds
from ldaproto.findings.mixtures import PRICE, losses, mixtures
from ldaproto.models.topic_model import shares

LEAST_WEIGHT = 0.02  # beside the largest in its mixture
N_ROUNDS = 8
N_CAREFUL = 6
MAX_CAREFUL_TOPICS = 100  # with more, one choice matters too little for its time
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
        weights = mixtures(np.ascontiguousarray(close), alike).astype(float) ** 2
        weights += 1e-12  # a topic that is like no pattern goes to all alike
        weights[weights < LEAST_WEIGHT * weights.max(axis=1, keepdims=True)] = 0
        return [csr_array(shares(run)) for run in np.split(weights, len(weights) // k)]

    return sum(in_parallel(weights_from, range(0, len(runs), RUNS_A_TASK)), [])


class Patterns:
    """Patterns of length 1, each a recipe of kinds, and each kind's mixture of them."""

    def __init__(self, recipes: NDArray[Any], kinds: NDArray[Any], sizes: NDArray[Any]) -> None:
        """``kinds`` holds the kinds' dot products, and ``sizes`` their numbers of topics."""
        close = kinds @ recipes.T
        alike = recipes @ close
        lengths = np.sqrt(np.where(alike.diagonal() > 1e-6, alike.diagonal(), np.inf))
        self.recipes, self.kinds, self.sizes = recipes / lengths[:, None], kinds, sizes
        self.close, self.alike = close / lengths, alike / np.outer(lengths, lengths)
        self.mixtures = mixtures(self.close, self.alike)

    def refitted(self) -> "Patterns":
        """The least-squares patterns for these mixtures. An unused pattern stays as it is."""
        used, stay = csr_array(self.mixtures.T * self.sizes), 1e-3
        inverse = np.linalg.inv(used @ self.mixtures + stay * np.eye(len(self.recipes)))
        recipes = inverse.astype(np.float32) @ (used.toarray() + stay * self.recipes)
        return Patterns(recipes, self.kinds, self.sizes)

    def without(self, dropped: Any) -> "Patterns":
        """The other patterns, after they have moved to fill the gaps."""
        rest = Patterns(np.delete(self.recipes, dropped, axis=0), self.kinds, self.sizes)
        return rest.refitted().refitted()

    def explained(self) -> float:
        """The sum of squares that the mixtures explain, less their price."""
        return float(self.sizes.astype(float) @ (self.mixtures * (self.close - PRICE)).sum(axis=1))

    def least_missed(self, n: int, apart: bool) -> list[int]:
        """The ``n`` patterns whose loss costs least. If ``apart``, none stands in for another."""
        missed, chosen = self.sizes.astype(float) @ losses(self.close, self.alike), []
        for _ in range(min(n, len(missed))):
            chosen.append(least := int(missed.argmin()))
            missed[least] = np.inf
            if apart:
                stand_in = np.where(np.isfinite(missed), self.alike[least], -np.inf).argmax()
                missed[stand_in] += self.sizes.sum()
        return chosen


def _search(kinds: NDArray[Any], sizes: NDArray[Any], k: int) -> NDArray[Any]:
    """The recipes of the best K patterns."""
    start = np.eye(min(2 * k, len(kinds)), len(kinds), dtype=np.float32)
    patterns = Patterns(start, kinds, sizes).refitted().refitted()
    n_careful = min(N_CAREFUL, len(start) - k) if k <= MAX_CAREFUL_TOPICS else 0
    n_quick = len(start) - k - n_careful
    left = np.round(n_quick * np.linspace(1, 0, N_ROUNDS + 1) ** 2).astype(int)
    for n in filter(None, -np.diff(left)):
        patterns = patterns.without(patterns.least_missed(n, apart=True))
    # The last choices are close, and a loss is only known once the other patterns have moved.
    for _ in range(n_careful):
        tried = map(patterns.without, patterns.least_missed(N_CAREFUL, apart=False))
        patterns = max(tried, key=Patterns.explained)
    return patterns.refitted().refitted().recipes
