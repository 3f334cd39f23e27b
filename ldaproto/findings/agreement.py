"""Match the topics of two models one to one, and measure what the models agree on."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment
from scipy.sparse import csr_array

from ldaproto._utils.checks import InputError
from ldaproto._utils.jit import compiled
from ldaproto._utils.sparse import dot
from ldaproto.corpus.corpus import Corpus
from ldaproto.corpus.counting import to_vocabulary
from ldaproto.models.other_tools import as_topic_model
from ldaproto.models.runs import Runs
from ldaproto.models.topic_model import TopicModel

FOUND = 0.7  # a topic is found in another that is at least this close
DISTINCT = 0.5  # if they also correlate this well, given the word shares of the corpus
SAME_TEXT = 0.5  # however a text is prepared, this share of its words stay the same


def root_shares(counts: csr_array) -> csr_array:
    """The square roots of each row's shares. Their dot product is 1 for equal distributions."""
    return csr_array(
        (_roots(counts.indptr, counts.data), counts.indices, counts.indptr), counts.shape
    )


@compiled
def _roots(ends: Any, counts: Any) -> Any:
    roots = np.empty(len(counts), np.float32)
    for row in range(len(ends) - 1):
        held = counts[ends[row] : ends[row + 1]]
        roots[ends[row] : ends[row + 1]] = np.sqrt(held / max(held.sum(), 1e-300))
    return roots


def closeness(a: TopicModel, b: TopicModel) -> NDArray[np.float32]:
    """The cosine of the square roots of word shares, for each topic of ``a`` and each of ``b``."""
    return dot(root_shares(a.topic_words), root_shares(b.topic_words))


def joined(model: TopicModel, members: NDArray[Any]) -> csr_array:
    """The ``root_shares`` of sums of topics. Each row of ``members`` marks those of one sum."""
    return root_shares(csr_array(members.astype(float)) @ model.topic_words)


def correlates(close: Any, mine: Any, theirs: Any, least: Any) -> NDArray[np.bool_]:
    """Whether two topics' partial correlation, given the corpus's word shares, reaches ``least``.

    Blurred topics are all close to the corpus, and so to each other. ``mine`` and ``theirs`` say
    how close, and the partial correlation takes that part out.
    """
    spread = np.sqrt(np.abs((1 - mine**2) * (1 - theirs**2)))
    return np.asarray(close - mine * theirs > least * spread - 1e-4)


def is_found(close: Any, mine: Any, theirs: Any) -> NDArray[np.bool_]:
    """Whether two topics are close, and not only through common words."""
    return np.asarray((close >= FOUND) & correlates(close, mine, theirs, DISTINCT))


def best_counterpart(topic: csr_array, others: csr_array, corpus: csr_array) -> tuple[int, bool]:
    """Which of some others is closest to a topic, and whether it finds it. All are root shares."""
    close = dot(topic, others)[0]
    best = int(close.argmax())
    mine, theirs = dot(corpus, topic)[0, 0], dot(corpus, others)[0, best]
    return best, bool(is_found(close[best], mine, theirs))


def check_same_documents(a: TopicModel, b: TopicModel) -> None:
    """Refuse two models whose documents are known to differ."""
    sizes = {model.doc_topics.shape[0] for model in (a, b) if model.doc_topics is not None}
    ids = [model.corpus.documents["id"].to_numpy() for model in (a, b) if model.corpus]
    if len(sizes) > 1 or (len(ids) == 2 and not np.array_equal(*ids)):
        raise InputError("These models have different documents. Compare them with sclop.")


def common_documents(a: TopicModel, b: TopicModel) -> tuple[Any, Any]:
    """The rows of the documents that both models have, in one order. Ids tell which they are."""
    if a.corpus is None or b.corpus is None:
        check_same_documents(a, b)
        return slice(None), slice(None)
    mine, theirs = _identities(a.corpus), _identities(b.corpus)
    common = mine.intersection(theirs)
    if len(common) < min(len(mine), len(theirs)) / 2:
        raise InputError("These models have different documents. Compare them with sclop.")
    check_same_texts(a.corpus, b.corpus)
    if mine.equals(theirs):
        return slice(None), slice(None)
    return mine.get_indexer(common), theirs.get_indexer(common)


def text_ids(corpus: Corpus) -> pd.Index:
    """The id of each document, or of the text that each passage was cut from."""
    return pd.Index(corpus.documents["id"] if corpus.parents is None else corpus.parents, dtype=str)


def check_same_texts(a: Corpus, b: Corpus) -> None:
    """Refuse corpora in which a twentieth of the texts with one id have other words."""
    common = text_ids(a).intersection(text_ids(b))
    sample, words = common[:: len(common) // 1000 + 1], sorted({*a.vocabulary} & {*b.vocabulary})

    def words_by_text(corpus: Corpus) -> csr_array:
        places = sample.get_indexer(text_ids(corpus))
        rows = np.flatnonzero(places >= 0)
        adding = csr_array((np.ones(len(rows)), (places[rows], rows)), (len(sample), len(corpus)))
        return to_vocabulary(adding @ corpus.counts, corpus.vocabulary, words) > 0

    mine, theirs = words_by_text(a), words_by_text(b)
    fewer = np.minimum(mine.sum(axis=1), theirs.sum(axis=1))
    shared = np.where(fewer > 0, mine.multiply(theirs).sum(axis=1) / np.maximum(fewer, 1), 1)
    if len(shared) and np.quantile(shared, 0.05) < SAME_TEXT:
        raise InputError(
            "These models have different documents under the same ids. If the ids are only row "
            "numbers, give both corpora a column of ids."
        )


def _identities(corpus: Corpus) -> pd.MultiIndex:
    """Each document's id. Passages are the same only if their texts were cut into as many."""
    ids, parents = corpus.documents["id"].astype(str), corpus.parents
    cuts = np.ones(len(ids), int) if parents is None else ids.groupby(parents).transform("size")
    return pd.MultiIndex.from_arrays([ids, ids.groupby(ids).cumcount(), cuts])


@dataclass(frozen=True, repr=False)
class Agreement:
    """What two models agree on, once their topics are matched.

    Attributes:
        documents: The share of documents with the same main topic; NaN if they are not known.
        top_words: The mean share of a topic's top words that its match has too.
        pairs: The matched topics: a row (topic of a, topic of b) for each.
        theta_correlation: For each pair, the correlation of the two topics' shares over documents.
    """

    documents: float
    top_words: float
    pairs: NDArray[np.int64]
    theta_correlation: NDArray[np.float64]

    def __repr__(self) -> str:
        documents = f"same main topic for {self.documents:.1%} of the documents; "
        known = "" if np.isnan(self.documents) else documents
        return f"Agreement: {known}{self.top_words:.1%} of the top words shared"


def agreement(a: TopicModel, b: TopicModel, n_words: int = 10) -> Agreement:
    """Compare two models, on the documents that both have. These must be half or more.

    Topics are matched one to one by the Hungarian method, on the cosine of the square roots of
    their word shares. If one model has more topics, its spare ones agree with nothing.
    """
    a, b = as_topic_model(a), as_topic_model(b)
    rows_a, rows_b = common_documents(a, b)
    a, b = Runs.from_models([a, b])
    mine, theirs = linear_sum_assignment(closeness(a, b), maximize=True)
    tops_a, tops_b = a.top_words(n_words), b.top_words(n_words)
    shared = [
        len({*tops_a[i]} & {*tops_b[j]}) / max(len(tops_a[i]), len(tops_b[j]), 1)
        for i, j in zip(mine, theirs, strict=True)
    ]
    documents, correlation = np.nan, np.full(len(mine), np.nan)
    if a.doc_topics is not None and b.doc_topics is not None:
        theta_a, theta_b = a.theta[rows_a], b.theta[rows_b]
        # b's topics go in a's order first, so that ties for the main topic break alike.
        order = np.append(theirs, np.setdiff1d(range(b.n_topics), theirs))
        as_a = np.append(mine, np.full(b.n_topics - len(mine), -1))
        documents = float((theta_a.argmax(axis=1) == as_a[theta_b[:, order].argmax(axis=1)]).mean())
        x, y = (t - t.mean(axis=0) for t in (theta_a[:, mine], theta_b[:, theirs]))
        spread = np.sqrt((x * x).sum(axis=0) * (y * y).sum(axis=0))
        np.divide((x * y).sum(axis=0), spread, out=correlation, where=spread > 0)
    return Agreement(documents, float(np.mean(shared)), np.c_[mine, theirs], correlation)
