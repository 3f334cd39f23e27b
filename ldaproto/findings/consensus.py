"""The consensus: pool the topics of many runs into K groups, and average each group.

This is not from the paper.

1. Find K patterns of words, such that each topic of each run is nearly one, or a mixture of a few
   (``grouping.py``).
2. Share out each topic's counts by its mixture, and take the mean over the runs.
3. If the runs have their corpus, let the words settle in the topics (``settling.py``).
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ldaproto._utils.checks import InputError
from ldaproto._utils.jit import compiled
from ldaproto._utils.threads import in_parallel
from ldaproto.findings.evidence import Evidence, evidence
from ldaproto.findings.grouping import group_weights
from ldaproto.findings.settling import settled
from ldaproto.models.runs import Runs, as_runs
from ldaproto.models.topic_model import TopicModel

CONSENSUS_VERSION = 2  # raise it with any change that gives other topics


@dataclass(eq=False, repr=False)
class Consensus(TopicModel):
    """A model that knows the runs it is the average of, so that its effects can draw on them."""

    runs: Runs = field(kw_only=True)
    version: int = field(default=CONSENSUS_VERSION, kw_only=True)

    @cached_property
    def evidence(self) -> Evidence:
        """What its runs say about it."""
        return evidence(self, self.runs)


def consensus(runs: Runs) -> Consensus:
    """One model with K topics from many runs: the same for the same runs, with no random choice.

    Its counts are means over the runs, so they are not whole numbers. Topics are numbered from
    the largest to the smallest.
    """
    runs = as_runs(runs)
    first, corpus = runs[0], runs.corpus
    if any(model.n_topics != first.n_topics for model in runs):
        raise InputError("A consensus needs runs with the same number of topics.")
    weights = group_weights([model.topic_words for model in runs])
    alpha, has_documents = float(np.mean(first.alpha)), _share_documents(runs)
    settles = has_documents and runs.settings is not None
    tables = [([model.topic_words.T for model in runs], 2 if settles else 6)]
    if has_documents:
        tables.append(([model.doc_topics for model in runs], 2))
    words, *documents = in_parallel(lambda job: _pooled(job[0], job[1], weights), tables)
    if settles and corpus:
        words = settled(corpus.counts, words, documents[0], alpha, first.beta)
    order = np.argsort(-words.sum(axis=0), kind="stable")
    doc_topics = csr_array(documents[0][:, order]) if documents else None
    return Consensus(
        csr_array(words.T[order]),
        first.vocabulary,
        doc_topics,
        alpha,
        first.beta,
        corpus,
        runs=runs,
    )


def _share_documents(runs: Runs) -> bool:
    shapes = {None if model.doc_topics is None else model.doc_topics.shape for model in runs}
    corpora = {model.corpus.fingerprint for model in runs if model.corpus}
    return None not in shapes and len(shapes) == 1 and len(corpora) < 2


def _pooled(tables: list[Any], n_passes: int, weights: list[csr_array]) -> NDArray[np.float64]:
    """The mean of the runs' counts, each with a column a topic, after sharing them out.

    Passes after the first take merged topics apart: each of their words, or documents, goes more
    to the group that had more of it in the pass before.
    """
    liking = np.ones_like(tables[0].toarray(), float)  # in the order in which its cells are read
    sizes = np.array([table.data.sum(dtype=float) for table in tables])
    scales = sizes.mean() / np.maximum(sizes, 1e-300)  # counts and probabilities weigh the same
    for _ in range(n_passes):
        total = np.zeros_like(liking)
        for table, scale, weight in zip(tables, scales, weights, strict=True):
            cells, groups = table.tocoo(copy=False), (weight.indptr, weight.indices, weight.data)
            _deal(cells.row, cells.col, cells.data * scale, *groups, liking, total)
        liking = total / np.maximum(total.sum(axis=0), 1e-300)
    return total / len(tables)


@compiled
def _deal(
    rows: Any,
    topics: Any,
    counts: Any,
    ends: Any,
    groups: Any,
    weight: Any,
    liking: Any,
    total: Any,
) -> None:
    """Add each count to its topic's groups, in proportion to their weight times their liking."""
    for cell in range(len(counts)):
        row, first, end = rows[cell], ends[topics[cell]], ends[topics[cell] + 1]
        if end - first == 1:
            total[row, groups[first]] += counts[cell]
            continue
        demand = 1e-300
        for at in range(first, end):
            demand += weight[at] * liking[row, groups[at]]
        portion = counts[cell] / demand
        for at in range(first, end):
            total[row, groups[at]] += portion * weight[at] * liking[row, groups[at]]
