"""What one run makes of each topic of a model: it finds it, splits it, merges it, or lacks it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from ldaproto._utils.jit import compiled
from ldaproto._utils.sparse import dot
from ldaproto.findings.agreement import correlates, is_found, root_shares
from ldaproto.models.topic_model import TopicModel, shares

RELATED = 0.3  # two topics are related from this partial correlation on
HALF = 0.49  # and from a third of it if they are this close, as when they share half their tokens
SIBLINGS = 0.5  # two topics of a model are one theme from this cosine of their excess shares on
MOST_PIECES = 3  # all that is left over of two runs adds up alike, but is not one theme
CLEARLY = 1.2  # a part is this many times as close to its whole as to any other topic
Topics = NDArray[np.int64]


@dataclass(frozen=True)
class Counterparts:
    """One run beside a model. A topic of the model is called k, and one of the run j.

    Attributes:
        match: For each k, its j in the best one-to-one matching.
        nearest: For each j, its closest k.
        is_found: For each k, whether the run has it, whole or as part of a theme cut otherwise.
        holders: For each k, the j that stand for it.
        splits: For each k that the run splits, the parts, the closest first.
        mergers: Each set of k that the run joins in one topic.
    """

    match: Topics
    nearest: Topics
    is_found: NDArray[np.bool_]
    holders: list[Topics]
    splits: dict[int, Topics]
    mergers: list[Topics]


class Searcher:
    """Looks for the topics of one model in other runs."""

    def __init__(self, model: TopicModel) -> None:
        self.counts, self.roots = model.topic_words, root_shares(model.topic_words)
        everything = shares(self.counts.sum(axis=0))
        self.corpus = np.sqrt(everything).astype(np.float32)
        excess = (shares(model.topic_word_counts) - everything).astype(np.float32)
        lengths = np.linalg.norm(excess, axis=1)
        self.are_siblings = excess @ excess.T > SIBLINGS * np.outer(lengths, lengths)
        self.themes = connected_components(self.are_siblings)[1]
        self.commonness = self.roots @ self.corpus

    def look_in(self, run: TopicModel) -> Counterparts:
        """What this run makes of each topic."""
        roots = root_shares(run.topic_words)
        close = dot(self.roots, roots)
        figures = close, self.commonness[:, None], roots @ self.corpus
        each, match = linear_sum_assignment(close, maximize=True)
        found = is_found(*figures)[each, match]
        related = correlates(*figures, np.where(close < HALF, RELATED, RELATED / 3))

        holders = list(match[:, None])
        for mine, theirs in self._cut_otherwise(related, found, match):
            # A run with fewer topics for these has merged themes, and not just cut one otherwise.
            n_themes = len(set(self.themes[mine]))
            if n_themes <= min(len(theirs), MOST_PIECES) and is_found(
                *self._joined(mine, run, theirs)
            ):
                for k in mine[~found[mine] & related[np.ix_(mine, theirs)].any(axis=1)]:
                    found[k], holders[k] = True, theirs

        splits = {
            k: parts
            for k, parts in _parts(close, related).items()
            if self._is_whole([k], run, parts, close[k, parts[0]])
        }
        mergers = [
            parts
            for j, parts in _parts(close.T, related.T).items()
            if self._is_whole(parts, run, [j], close[parts[0], j])
        ]
        return Counterparts(match, close.argmax(axis=0), found, holders, splits, mergers)

    def _cut_otherwise(
        self, related: Any, found: Any, match: Topics
    ) -> list[tuple[Topics, Topics]]:
        """Sets of k and of j that may be one theme, around the topics whose match is too poor."""
        k = len(match)
        is_spare = ~np.isin(range(k), match[found])
        across = related & ~found[:, None] & is_spare
        across[found, match[found]] = True
        rows, columns = np.nonzero(np.hstack([self.are_siblings & ~found[:, None], across]))
        graph = csr_array((np.ones(len(rows)), (rows, columns)), (2 * k, 2 * k))
        labels = connected_components(graph, directed=False)[1]
        sets = [np.flatnonzero(labels == label) for label in np.unique(labels[:k][~found])]
        return [(both[both < k], both[both >= k] - k) for both in sets if len(both) > 2]

    def _is_whole(self, mine: Any, run: TopicModel, theirs: Any, best_part: float) -> bool:
        """Whether parts add up to a whole: together they find it, and better than any one does."""
        figures = self._joined(mine, run, theirs)
        return bool(figures[0] > best_part and is_found(*figures))

    def _joined(self, mine: Any, run: TopicModel, theirs: Any) -> tuple[float, float, float]:
        """The closeness of two sums of topics to each other, and of each to the corpus."""
        a, b = (
            _roots_of_sum(m.indptr, m.indices, m.data, np.array(topics), m.shape[1])
            for m, topics in ((self.counts, mine), (run.topic_words, theirs))
        )
        return a @ b, a @ self.corpus, b @ self.corpus


def _parts(close: NDArray[Any], related: NDArray[Any]) -> dict[int, Topics]:
    """Each row that two columns or more are clearly closest to, with those, the closest first."""
    whole, columns = close.argmax(axis=0), np.arange(close.shape[1])
    is_clear = (CLEARLY * close >= close[whole, columns]).sum(axis=0) == 1
    parts = columns[is_clear & related[whole, columns]]
    parts = parts[np.argsort(-close[whole[parts], parts], kind="stable")]
    wholes = np.flatnonzero(np.bincount(whole[parts]) > 1)
    return {int(row): parts[whole[parts] == row] for row in wholes}


@compiled
def _roots_of_sum(ends: Any, words: Any, counts: Any, topics: Any, n_words: int) -> Any:
    total, size = np.zeros(n_words, np.float32), 1e-30
    for topic in topics:
        for at in range(ends[topic], ends[topic + 1]):
            total[words[at]] += counts[at]
            size += counts[at]
    return np.sqrt(total / np.float32(size))
