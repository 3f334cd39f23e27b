"""One topic model: its counts, and what follows from them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array, issparse

from ldaproto._utils.checks import InputError, whole
from ldaproto.corpus.corpus import Corpus, count_known
from ldaproto.corpus.counting import to_vocabulary
from ldaproto.corpus.inputs import as_weights


class RunCounts(NamedTuple):
    """All that the sampler gives for one run."""

    topic_words: csr_array
    doc_topics: csr_array
    trace: NDArray[np.float64]


def dense(matrix: csr_array) -> NDArray[Any]:
    """A sparse matrix as an array, in a type wide enough for any arithmetic."""
    return np.asarray(matrix.astype(float if matrix.dtype.kind == "f" else np.int64).toarray())


def shares(weights: NDArray[Any]) -> NDArray[np.float64]:
    """Each row divided by its sum. A row of zeros stays one."""
    totals = weights.sum(axis=-1, keepdims=True)
    return np.asarray(weights / np.where(totals > 0, totals, 1))


@dataclass(eq=False, repr=False)
class TopicModel:
    """One run, a consensus of runs, or a model that was fitted elsewhere.

    Attributes:
        topic_words: Sparse counts, topics x words. ``topic_word_counts`` is the same as an array.
        vocabulary: The word of each column.
        doc_topics: Sparse counts, documents x topics, or None if they are not known.
        alpha: The prior on a document's topics. Other tools may give one for each topic.
        beta: The prior on a topic's words.
        corpus: The corpus that was fitted, if it is known.
        log_likelihood: log p(words, topics) at some of the sweeps, indexed by sweep.
    """

    topic_words: csr_array
    vocabulary: list[str]
    doc_topics: csr_array | None = None
    alpha: float | NDArray[np.float64] = 0.0
    beta: float = 0.0
    corpus: Corpus | None = None
    log_likelihood: pd.Series = field(default_factory=lambda: pd.Series(dtype=float))

    @property
    def n_topics(self) -> int:
        """K, the number of topics."""
        return int(self.topic_words.shape[0])

    @property
    def topic_word_counts(self) -> NDArray[Any]:
        """How many tokens of each word each topic holds, K x V."""
        return dense(self.topic_words)

    @property
    def doc_topic_counts(self) -> NDArray[Any]:
        """How many tokens of each document each topic holds, D x K."""
        if self.doc_topics is None:
            raise InputError(
                "This model came without its documents' topics. Give them as doc_topic to "
                "Runs.from_arrays."
            )
        return dense(self.doc_topics)

    @property
    def phi(self) -> NDArray[np.float64]:
        """Each topic's distribution over words, (n + beta) / (n_k + V beta), K x V."""
        return shares(self.topic_word_counts + self.beta)

    @property
    def theta(self) -> NDArray[np.float64]:
        """Each document's distribution over topics, (n + alpha) / (n_d + K alpha), D x K."""
        return shares(self.doc_topic_counts + self.alpha)

    @property
    def topic_shares(self) -> NDArray[np.float64]:
        """Each topic's share of all tokens. Probabilities need their documents, or give NaN."""
        totals = self.topic_words.sum(axis=1)
        if self.topic_words.dtype.kind != "f" or not np.allclose(totals[totals > 0], 1, atol=1e-3):
            return shares(totals)
        return totals * np.nan if self.doc_topics is None else shares(self.doc_topics.sum(axis=0))

    @property
    def importance(self) -> NDArray[np.float64]:
        """I(v, k) of section 3.1, high for a word that is frequent here and rare in the rest."""
        from ldaproto.models.importance import importance

        return dense(importance(self.topic_words))

    def top_word_columns(self, n: int = 20) -> list[NDArray[np.int64]]:
        """The columns of the words that ``top_words`` gives."""
        from ldaproto.models.importance import most_important

        return most_important(self.topic_words, whole("The number of words", n, 1))

    def top_words(self, n: int = 20) -> list[list[str]]:
        """For each topic, up to ``n`` of its words, the most important first."""
        return [[self.vocabulary[v] for v in columns] for columns in self.top_word_columns(n)]

    def transform(self, texts: Iterable[str | Sequence[str] | None] | Any) -> NDArray[np.float64]:
        """The topic shares of new documents, one row each, with the topics held fixed.

        Give texts, lists of tokens, a corpus, a DataFrame of counts with the words as columns, or
        a count matrix in the order of ``vocabulary``. A document gets the same answer every time,
        alone or in a batch. One with no known word gets NaN.
        """
        from ldaproto.models.new_documents import fold_in

        if isinstance(texts, pd.DataFrame) and texts.select_dtypes("number").shape == texts.shape:
            has_words = not isinstance(texts.columns, pd.RangeIndex)
            texts = Corpus.from_counts(texts) if has_words else texts.to_numpy()
        if isinstance(texts, Corpus):
            counts = to_vocabulary(texts.counts, texts.vocabulary, self.vocabulary)
        elif issparse(texts) or (isinstance(texts, np.ndarray) and texts.dtype.kind in "iuf"):
            counts = as_weights(texts, "The counts")
        elif self.corpus is None:
            counts = count_known(texts, self.vocabulary)
        else:
            counts = self.corpus.count(texts)
        if counts.shape[1] != len(self.vocabulary):
            raise InputError(f"Give one column for each of the {len(self.vocabulary):,} words.")
        alpha = np.full(self.n_topics, self.alpha if np.any(self.alpha) else 1 / self.n_topics)
        return fold_in(counts, self.phi, alpha)

    def summary(self, n: int = 10) -> pd.DataFrame:
        """A table with each topic's share of the tokens and its top words."""
        words = [" ".join(top) for top in self.top_words(n)]
        return pd.DataFrame({"share": self.topic_shares, "words": words}).rename_axis("topic")

    def __repr__(self) -> str:
        lines = [
            f"{k:4} {'' if np.isnan(share) else f'{share:.1%}':>6}  {words}"
            for k, share, words in self.summary(8).itertuples()
        ]
        return "\n".join([f"TopicModel: {self.n_topics} topics", *lines])
