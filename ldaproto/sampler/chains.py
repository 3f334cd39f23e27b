"""Set up a batch of Gibbs chains, sweep it, and read off each run's counts and likelihood."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import gammaln

from ldaproto._utils.jit import compiled
from ldaproto._utils.simd import aligned_zeros, native_width
from ldaproto.models.settings import Settings
from ldaproto.models.topic_model import RunCounts
from ldaproto.sampler import gibbs
from ldaproto.sampler.warm_up import priors_by_sweep

BLOCK_TOKENS = 1_000_000


@dataclass(frozen=True)
class Layout:
    """A corpus as the sampler reads it."""

    tokens: gibbs.Tokens
    doc_lengths: NDArray[np.int64]
    word_counts: NDArray[np.int64]

    @classmethod
    def of(cls, counts: csr_array) -> "Layout":
        """Order the tokens by block of documents, then by word, then by document.

        A block has about a million tokens, so that its documents' counts stay in the cache.
        """
        lengths = counts.sum(axis=1, dtype=np.int64)
        n_blocks = max(1, round(lengths.sum() / BLOCK_TOKENS))
        block = (np.cumsum(lengths) - lengths) * n_blocks // lengths.sum()
        edges = np.unique(np.searchsorted(block, np.arange(n_blocks + 1)))
        words, sizes, docs = [], [], []
        for first, end in zip(edges[:-1], edges[1:], strict=True):
            by_word = counts[first:end].tocsc()
            size = by_word.sum(axis=0, dtype=np.int64)
            words.append(np.flatnonzero(size).astype(np.uint32))
            sizes.append(size[size > 0])
            docs.append(np.repeat((by_word.indices + first).astype(np.uint32), by_word.data))
        spare = np.zeros(2, np.uint32)
        starts = np.append(0, np.cumsum(np.concatenate(sizes)))
        tokens = gibbs.Tokens(np.hstack([*words, spare]), starts, np.hstack([*docs, spare]))
        return cls(tokens, lengths, counts.sum(axis=0, dtype=np.int64))

    def dtypes(self, n_topics: int) -> tuple[Any, Any, Any]:
        """The narrowest types that hold any topic number, word count and document count."""
        word, doc = (
            np.uint16 if most.max() < 2**16 else np.int32
            for most in (self.word_counts, self.doc_lengths)
        )
        return np.uint8 if n_topics <= 256 else np.uint16, word, doc

    def bytes_a_run(self, n_topics: int) -> int:
        """The memory that one lane needs while it is fitted."""
        topic, word, doc = (np.dtype(dtype).itemsize for dtype in self.dtypes(n_topics))
        tables = len(self.word_counts) * word + len(self.doc_lengths) * doc
        return len(self.tokens.docs) * topic + tables * (n_topics + gibbs.COLUMNS)

    def bytes_a_result(self, n_topics: int) -> float:
        """About the memory of a finished run: n tokens seldom use more than sqrt(n) topics."""
        sizes = np.append(self.doc_lengths, self.word_counts)
        return float(6 * np.minimum(np.sqrt(sizes), n_topics).sum() + 4 * len(self.doc_lengths))


def lanes_for(n_runs: int) -> int:
    """The narrowest power of two that holds the runs, or else the processor's widest vector."""
    return min(native_width(), 1 << (n_runs - 1).bit_length())


def initial_state(layout: Layout, settings: Settings, ids: Sequence[int], n: int) -> gibbs.State:
    """Empty tables for these runs in groups of ``n`` lanes, and each run's seeded generator."""
    n_groups = -(-len(ids) // n)
    size = -(-settings.n_topics // gibbs.COLUMNS) * gibbs.COLUMNS * n
    table = n_groups * size
    topic, word, doc = layout.dtypes(settings.n_topics)
    random = np.ones((n_groups * n, 4), np.uint32)
    for lane, run in enumerate(ids):
        random[lane] = np.random.SeedSequence(settings.seed, spawn_key=(run,)).generate_state(4)
    state = gibbs.State(
        aligned_zeros(layout.tokens.starts[-1] * n_groups * n, topic),
        random.reshape(n_groups, n, 4).transpose(0, 2, 1).ravel(),
        aligned_zeros(len(layout.word_counts) * table, word),
        aligned_zeros(len(layout.doc_lengths) * table, doc),
        aligned_zeros(table, np.int32),
        *(aligned_zeros(table, np.float32) for _ in range(4)),
        aligned_zeros(size, np.float32),  # type: ignore[call-arg]
        aligned_zeros(2 * n_groups * n, np.uint32),
        np.indices((gibbs.COLUMNS, n), np.int32).ravel(),
    )
    state.mass[:] = len(layout.word_counts) * settings.beta
    state.mass.reshape(n_groups, -1)[:, settings.n_topics * n :] = np.inf
    return state


def fit_batch(
    layout: Layout,
    settings: Settings,
    ids: Sequence[int],
    stop: NDArray[np.bool_] | None = None,
    on_sweep: Callable[[int], Any] | None = None,
) -> list[RunCounts]:
    """Fit up to 64 runs side by side. Returns nothing if another thread sets ``stop[0]``."""
    stop = np.zeros(1, bool) if stop is None else stop
    n = lanes_for(len(ids))
    lanes, row = (0,) * n, (0,) * (gibbs.COLUMNS * n)
    state = initial_state(layout, settings, ids, n)
    gibbs.start(layout.tokens, state, settings.n_topics, lanes)
    shape = -1, len(state.totals) // len(state.sums), len(state.sums) // n, n
    word_topic, doc_topic = state.word_topic.reshape(shape), state.doc_topic.reshape(shape)
    traced, trace = set(settings.traced_sweeps), []
    log_likelihood = _likelihood(layout, settings)
    n_words, is_topic = len(layout.word_counts), np.isfinite(state.mass)
    priors = priors_by_sweep(settings, layout.doc_lengths, n_words)
    for sweep, (alpha, beta) in enumerate(priors, 1):
        state.mass[is_topic] = n_words * beta
        gibbs.sweep(layout.tokens, state, np.float32(alpha), np.float32(beta), stop, lanes, row)
        if stop[0]:
            return []
        if sweep in traced:
            trace.append(log_likelihood(word_topic, doc_topic, state.totals.reshape(shape)))
        if on_sweep:
            on_sweep(len(ids))
    words, docs = (_read_off(table, settings.n_topics) for table in (word_topic, doc_topic))
    traces = np.transpose(trace)
    return [RunCounts(words[i].T.tocsr(), docs[i], traces[i]) for i in range(len(ids))]


def _likelihood(layout: Layout, settings: Settings) -> Callable[..., NDArray[np.float64]]:
    """A function from a batch's tables to each run's log p(words, topics)."""
    k, alpha, beta = settings.n_topics, settings.alpha, settings.beta
    mass = len(layout.word_counts) * beta
    of_word = gammaln(np.arange(layout.word_counts.max() + 1) + beta) - gammaln(beta)
    of_doc = gammaln(np.arange(layout.doc_lengths.max() + 1) + alpha) - gammaln(alpha)
    constant = (gammaln(k * alpha) - gammaln(layout.doc_lengths + k * alpha)).sum()

    def log_likelihood(word_topic: Any, doc_topic: Any, totals: Any) -> NDArray[np.float64]:
        by_run = np.ascontiguousarray(totals[0, :, :k].transpose(0, 2, 1)).reshape(-1, k)
        of_topics = (gammaln(mass) - gammaln(by_run + mass)).sum(axis=1)
        return constant + of_topics + _total(word_topic, of_word) + _total(doc_topic, of_doc)

    return log_likelihood


@compiled
def _total(table: NDArray[Any], value: NDArray[np.float64]) -> NDArray[np.float64]:
    """For each run, the sum of ``value[count]`` over a table [item, group, topic, lane]."""
    n_items, n_groups, n_topics, n = table.shape
    total = np.zeros((n_groups, n))
    for item in range(n_items):
        for group in range(n_groups):
            for lane in range(n):
                part = 0.0
                for topic in range(n_topics):
                    part += value[np.uint32(table[item, group, topic, lane])]
                total[group, lane] += part
    return total.ravel()


def _read_off(table: NDArray[Any], n_topics: int) -> list[csr_array]:
    """Each run's part of a table, as a sparse matrix of items x topics."""
    matrices = []
    for group in range(table.shape[1]):
        counts, topics, ends = _nonzero(table, group)
        for lane, size in enumerate(ends[:, -1]):
            parts = counts[lane, :size].copy(), topics[lane, :size].copy(), ends[lane].copy()
            matrices.append(csr_array(parts, shape=(len(table), n_topics)))
    return matrices


@compiled
def _nonzero(table: NDArray[Any], group: int) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
    """The three arrays of the compressed-row format, with one row for each lane of a group."""
    n_items, _, n_topics, n = table.shape
    ends = np.zeros((n, n_items + 1), np.int32)
    for item in range(n_items):
        for lane in range(n):
            found = ends[lane, item]
            for topic in range(n_topics):
                found += table[item, group, topic, lane] != 0
            ends[lane, item + 1] = found
    counts = np.empty((n, ends.max() + 1), table.dtype)
    topics = np.empty((n, ends.max() + 1), np.int32)
    for item in range(n_items):
        for lane in range(n):
            at = ends[lane, item]
            for topic in range(n_topics):
                counts[lane, at], topics[lane, at] = table[item, group, topic, lane], topic
                at += counts[lane, at] != 0
    return counts, topics, ends
