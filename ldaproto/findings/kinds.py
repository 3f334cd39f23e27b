"""Sort the topics of many runs into kinds: many small heaps of topics that are nearly the same.

The search for the consensus then takes as long for a thousand runs as for ten.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.linalg import norm

from ldaproto._utils.sparse import dot
from ldaproto._utils.threads import in_parallel

CANDIDATES_A_KIND = 3
ROWS_A_TASK = 64


def number_of_kinds(n_topics: int) -> int:
    """Ten for each topic of a run, or as few as three where runs have many topics."""
    return max(min(10 * n_topics, 600), 3 * n_topics)


def sort_into_kinds(topics: csr_array, n_kinds: int) -> csr_array:
    """Kinds x topics, with a 1 for each member. The rows of ``topics`` are root shares.

    The kinds that stand for the most topics come first.
    """
    centres = topics[_examples(topics[: CANDIDATES_A_KIND * n_kinds], n_kinds)]
    sums = _members(centres, topics) @ topics
    return _members(csr_array(sums / np.maximum(norm(sums, axis=1), 1e-9)[:, None]), topics)


def _examples(candidates: csr_array, n: int) -> list[int]:
    """Take, again and again, the topic that best covers what those before it do not."""
    cover = np.ascontiguousarray(dot(candidates, candidates)) ** 2
    covered, gain = np.zeros(len(cover), cover.dtype), cover.sum(axis=0, dtype=float)
    chosen = []
    for _ in range(min(n, len(cover))):
        chosen.append(best := int(gain.argmax()))
        better = np.flatnonzero(cover[best] > covered)
        before, after = covered[better, None], cover[best, better, None]
        gain -= (np.clip(cover[better], before, after) - before).sum(axis=0)
        covered[better], gain[best] = cover[best, better], -np.inf
    return chosen


def _members(centres: csr_array, topics: csr_array) -> csr_array:
    """Centres x topics, with a 1 where the centre is the topic's closest."""

    def best_from(first: int) -> tuple[NDArray[Any], NDArray[Any]]:
        close = dot(centres[first : first + ROWS_A_TASK], topics)
        return close.max(axis=0), first + close.argmax(axis=0)

    blocks = in_parallel(best_from, range(0, centres.shape[0], ROWS_A_TASK))
    close, centre = map(np.array, zip(*blocks, strict=True))
    each = np.arange(topics.shape[0])
    cells = centre[close.argmax(axis=0), each], each
    return csr_array((np.ones(len(each), np.float32), cells), (centres.shape[0], len(each)))
