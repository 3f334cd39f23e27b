"""How similar two topics are: the paper's J_m, and the interface that every measure follows."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ldaproto.checks import InputError, number, whole
from ldaproto.jit import compiled
from ldaproto.simd import full, load, store


class Measure(ABC):
    """A symmetric similarity of topics, from 0 (unrelated) to 1 (the same).

    To make your own, write ``compare``. Work that concerns one topic alone can go in ``prepare``.
    """

    def prepare(self, counts: csr_array) -> csr_array:
        """From one run's topics x words counts to whatever ``compare`` needs, a row a topic."""
        return counts.astype(float)

    @abstractmethod
    def compare(self, a: csr_array, b: csr_array) -> NDArray[np.float64]:
        """The similarity of each row of ``a`` to each row of ``b``. Both are prepared."""


@dataclass(frozen=True)
class Jaccard(Measure):
    """The modified Jaccard coefficient J_m, equation (1): shared words over words in either.

    Args:
        relative: A word counts if its count is above this share of the topic's total: 1 / d.
        absolute: It must also be above this count.
        at_least: If fewer words pass, take this many of the most frequent, and those tied
            with the last.
    """

    relative: float = 1 / 500
    absolute: float = 0
    at_least: int = 0

    def __post_init__(self) -> None:
        number("relative", self.relative, 0, 1)
        number("absolute", self.absolute, 0, np.inf)
        whole("at_least", self.at_least, 0)

    def prepare(self, counts: csr_array) -> csr_array:
        """Each topic's set of words, as a row of ones."""
        totals, sizes = counts.sum(axis=1), np.diff(counts.indptr)
        if self.absolute and counts.dtype.kind == "f" and totals.max() < 1.001:
            raise InputError(
                "These topics are probabilities, so a bound on counts means nothing. "
                "Use Jaccard(absolute=0), or give counts."
            )
        # Divide, and a count that equals its bound exactly is not let in by rounding.
        passes = counts.data / np.repeat(totals, sizes) > self.relative
        passes &= counts.data > self.absolute
        if self.at_least:
            passes |= ranks(counts) <= self.at_least
        return keep(counts, passes.astype(np.float32))

    def compare(self, a: csr_array, b: csr_array) -> NDArray[np.float64]:
        """Intersection over union; 0 for two empty sets."""
        shared = dot(a, b)
        either = np.diff(a.indptr)[:, None] + np.diff(b.indptr) - shared
        return np.asarray(shared / np.maximum(either, 1))


def keep(counts: csr_array, values: NDArray[Any]) -> csr_array:
    """A matrix with these values in the places of the counts, and without its zeros."""
    matrix = csr_array((values, counts.indices, counts.indptr), counts.shape, copy=True)
    matrix.eliminate_zeros()
    return matrix


def ranks(counts: csr_array) -> NDArray[np.int64]:
    """Each stored count's rank in its row, from 1. Tied words share their best rank."""
    rows = np.split(-counts.data.astype(float), counts.indptr[1:-1])
    return np.concatenate([np.searchsorted(np.sort(row), row) + 1 for row in rows])


_STRIP = (0,) * 32


def dot(a: csr_array, b: csr_array) -> NDArray[Any]:
    """``a @ b.T`` as an array, for float matrices of one type. Quickest if ``a`` has few rows."""
    words, places = np.unique(a.indices, return_inverse=True)
    slot = np.zeros(a.shape[1], np.uint32)  # the table's row for each word; row 0 is empty
    slot[words] = np.arange(1, len(words) + 1)
    result = np.empty((b.shape[0], -(-a.shape[0] // len(_STRIP)) * len(_STRIP)), a.dtype)
    topics = np.repeat(np.arange(a.shape[0]), np.diff(a.indptr))
    for first in range(0, a.shape[0], len(_STRIP)):
        held = slice(a.indptr[first], a.indptr[min(first + len(_STRIP), a.shape[0])])
        table = np.zeros((len(words) + 1, len(_STRIP)), a.dtype)
        table[places[held] + 1, topics[held] - first] = a.data[held]
        _add_rows(table, slot, b.indptr, b.indices, b.data, result, first)
    return result[:, : a.shape[0]].T


@compiled
def _add_rows(
    table: Any, slot: Any, ends: Any, words: Any, values: Any, result: Any, first: int
) -> None:
    for row in range(len(result)):
        total = full(table[0, 0], _STRIP)
        for at in range(np.uint64(ends[row]), np.uint64(ends[row + 1])):
            total = (
                total + load(table, slot[np.uint64(words[at])] * len(_STRIP), _STRIP) * values[at]
            )
        store(result, row * result.shape[1] + first, total)


DEFAULT_MEASURE = Jaccard()
