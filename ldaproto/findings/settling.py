"""Make averaged topics distinct again, by dealing out the corpus's tokens anew.

Runs disagree on where a word belongs, so an average spreads it thinly over several topics, and
these look more alike than those of any run. Settling gathers each word where the documents need it.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ldaproto._utils.jit import compiled
from ldaproto.models.topic_model import shares

N_PASSES = 10
LEAST_COUNT = 0.01


def settled(
    counts: csr_array, words: NDArray[Any], documents: NDArray[Any], alpha: float, beta: float
) -> NDArray[np.float64]:
    """New counts of words x topics, from averaged ones and those of documents x topics.

    A token goes to the topics in proportion to the Gibbs sampler's weights, with no draw. The
    documents' shares and the topics' sizes stay the runs' average, which colleagues reproduce.
    """
    theta, words = (np.ascontiguousarray(x, np.float32) for x in (documents + alpha, words))
    sizes, pull = words.sum(axis=0) + 1, np.ones(words.shape[1], np.float32)
    portions = counts.astype(np.float32)
    for _ in range(N_PASSES):
        # A token must not vouch for itself: n * n / (n + 1) is about n - 1, but never below 0.
        phi = words * words / (words + 1) + beta
        phi *= pull / phi.sum(axis=0)
        portions.data = counts.data / _total_weights(counts.indptr, counts.indices, theta, phi)
        words = phi * (portions.astype(np.float32).T @ theta)
        pull *= sizes / (words.sum(axis=0) + 1)
    is_crumb = words < np.minimum(LEAST_COUNT, words.max(axis=1, keepdims=True))  # left by beta
    return shares(np.where(is_crumb, 0, words.astype(float))) * counts.sum(axis=0)[:, None]


@compiled
def _total_weights(ends: Any, words: Any, theta: Any, phi: Any) -> Any:
    """For each word of each document, the sum of its weights over the topics."""
    totals = np.empty(len(words), np.float32)
    for document in range(len(theta)):
        for at in range(ends[document], ends[document + 1]):
            totals[at] = np.dot(theta[document], phi[words[at]])
    return totals
