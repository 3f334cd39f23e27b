"""Operations on sparse matrices that SciPy lacks, or does slowly."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ldaproto._utils.jit import compiled
from ldaproto._utils.simd import full, load, store


def keep(counts: csr_array, values: NDArray[Any]) -> csr_array:
    """A matrix with these values in the places of the counts, and without its zeros."""
    matrix = csr_array((values, counts.indices, counts.indptr), counts.shape, copy=True)
    matrix.eliminate_zeros()
    return matrix


def rows_from(matrix: csr_array, first: int) -> csr_array:
    """``matrix[first:]``, without SciPy's slow copy of every entry."""
    start, shape = matrix.indptr[first], (matrix.shape[0] - first, matrix.shape[1])
    parts = matrix.data[start:], matrix.indices[start:], matrix.indptr[first:] - start
    return csr_array(parts, shape)


def ranks(counts: csr_array) -> NDArray[np.int64]:
    """Each stored count's rank in its row, from 1. Tied words share their best rank."""
    rows = np.split(-counts.data.astype(float), counts.indptr[1:-1])
    return np.concatenate([np.searchsorted(np.sort(row), row) + 1 for row in rows])


_STRIP = (0,) * 32


def dot(a: csr_array, b: csr_array) -> NDArray[Any]:
    """``a @ b.T`` as an array, for float matrices of one type. Quickest if ``a`` has few rows."""
    words = np.flatnonzero(np.bincount(a.indices, minlength=a.shape[1]))
    slot = np.zeros(a.shape[1], np.uint32)  # the table's row for each word; row 0 is empty
    slot[words] = np.arange(1, len(words) + 1)
    result = np.empty((b.shape[0], -(-a.shape[0] // len(_STRIP)) * len(_STRIP)), a.dtype)
    topics = np.repeat(np.arange(a.shape[0]), np.diff(a.indptr))
    for first in range(0, a.shape[0], len(_STRIP)):
        held = slice(a.indptr[first], a.indptr[min(first + len(_STRIP), a.shape[0])])
        table = np.zeros((len(words) + 1, len(_STRIP)), a.dtype)
        table[slot[a.indices[held]], topics[held] - first] = a.data[held]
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
