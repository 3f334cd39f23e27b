"""The evidence that replicated runs give for each topic and document of one model."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import permutations
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ldaproto._utils.checks import InputError, whole
from ldaproto._utils.jit import compiled
from ldaproto._utils.threads import in_parallel
from ldaproto.findings import group_shares
from ldaproto.findings.agreement import (
    best_counterpart,
    check_same_documents,
    joined,
)
from ldaproto.findings.counterparts import Counterparts, Searcher
from ldaproto.findings.outcomes import Outcomes, Themes, doc_topics
from ldaproto.models.other_tools import as_topic_model
from ldaproto.models.runs import Runs, as_runs
from ldaproto.models.topic_model import TopicModel

FIRM = 0.8  # a top-10 word is firm if this share of the runs have it in a counterpart's top 20
NOTABLE = 0.1  # splits and mergers are reported from this share of the runs on


class Split(NamedTuple):
    """How runs cut a topic in two: the top words of typical parts, and the share of runs."""

    parts: list[list[str]]
    share: float


class Merger(NamedTuple):
    """The topic that runs most often join a topic with, and the share of runs."""

    topic: int
    share: float


@dataclass(frozen=True, repr=False)
class Evidence:
    """What the runs say about a model.

    Attributes:
        model: The model.
        runs: The runs, without the model itself.
        matches: The topic of each run that is matched to each of the model's, ``[run, topic]``.
        topics: For each topic: its ``support``, the share of runs that find it; its
            ``firm_words``; and what it ``splits_into`` or ``merges_with``, and how often.
        splits: For each topic that runs often split, the words of its ``parts`` and that ``share``.
        mergers: For each topic that runs often merge, the other ``topic`` and that ``share``.
        nearest: The model's topic that is closest to each topic of each run, ``[run, its topic]``.
        is_average: Whether the model is a consensus, which other seeds change less than one run.
    """

    model: TopicModel
    runs: Runs
    matches: NDArray[np.int64]
    topics: pd.DataFrame
    splits: dict[int, Split]
    mergers: dict[int, Merger]
    nearest: NDArray[np.int64]
    is_average: bool

    def aligned_theta(self, position: int) -> NDArray[np.float64]:
        """One run's theta, with its topics in the model's order."""
        return self.runs[position].theta[:, self.matches[position]]

    @cached_property
    def certainty(self) -> NDArray[np.float64]:
        """For each document, the share of runs that give it the model's main topic."""
        main = self.model.theta.argmax(axis=1)

        def agrees(position: int) -> NDArray[np.bool_]:
            counts, in_model = doc_topics(self.runs[position]), np.argsort(self.matches[position])
            return np.asarray(
                _main_topics(counts.indptr, counts.indices, counts.data, in_model) == main
            )

        return np.asarray(sum(in_parallel(agrees, range(len(self.runs))))) / len(self.runs)

    def aligned_shares(self) -> pd.DataFrame:
        """Every run's aligned theta in one table, a row for each run and document."""
        ids = self.model.corpus.documents["id"] if self.model.corpus else None
        parts = (pd.DataFrame(self.aligned_theta(r), ids) for r in range(len(self.runs)))
        return pd.concat(parts, keys=self.runs.ids, names=["run", "id"]).add_prefix("topic_")

    def run_shares(self, by: Any) -> pd.DataFrame:
        """Each run's mean topic shares in each group of documents: a row for each run and group.

        ``by`` is a column of the corpus, or a label for each document. Dates go by month.
        """
        groups = group_shares.Groups(self.outcomes(), by, "month")
        index = pd.MultiIndex.from_product([self.runs.ids, groups.names], names=["run", "group"])
        means = groups.run_means().reshape(len(index), -1)
        return pd.DataFrame(means, index).rename_axis(columns="topic")

    def shares_by(
        self, by: Any, cluster: Any = "auto", period: str = "month", themes: Themes | None = None
    ) -> pd.DataFrame:
        """Each topic's mean ``share`` in each group, with a 95% interval from ``low`` to ``high``.

        ``documents_low`` to ``documents_high`` leaves out the seed's share of the uncertainty.
        ``runs_low`` to ``runs_high`` holds the middle 95% of the runs' own means. Dates and years
        also get the ``time`` of each period's middle, as a decimal year.

        Args:
            by: A column of the corpus, or a label for each document.
            cluster: As for :func:`effects`.
            period: For dates, such as ``"week"`` or ``"year"``. ``"auto"`` suits their span.
            themes: ``{name: topics}``, to get a row for each theme in place of each topic.
        """
        outcomes = self.outcomes(themes, with_topics=themes is None)
        return group_shares.shares_by(outcomes, by, cluster, period)

    def difference(self, by: Any, a: Any, b: Any, cluster: Any = "auto") -> pd.DataFrame:
        """Each topic's share in group ``a`` minus that in ``b``, with the columns of ``effects``.

        ``margin`` is half the width of the interval.
        """
        return group_shares.difference(self.outcomes(), by, a, b, cluster)

    def of_themes(self, themes: Themes) -> pd.DataFrame:
        """The ``share`` of the tokens and the ``support`` of themes, given as ``{name: topics}``.

        A run finds a theme if some of its topics together make it up, however it cuts the theme.
        """
        rows = {
            name: (self.model.topic_shares[list(topics)].sum(), self._in_runs(topics)[1].mean())
            for name, topics in self._checked(themes).items()
        }
        table = pd.DataFrame(rows.values(), list(rows), ["share", "support"])
        return table.rename_axis("theme")

    def outcomes(self, themes: Themes | None = None, with_topics: bool = True) -> Outcomes:
        """The topics and then the themes, each with its counterpart in every run."""
        k, themes = self.model.n_topics, self._checked(themes or {})
        alone = list(range(k)) if with_topics else []
        identity = np.eye(k, dtype=bool)
        members = [identity[list(topics)].any(axis=0) for topics in themes.values()]
        of_themes = [self._in_runs(topics)[0] for topics in themes.values()]

        def columns(rows: list[Any]) -> NDArray[np.float64]:
            return np.array(rows, float).reshape(-1, k).T

        run_members = [
            csr_array(columns([*identity[match[alone]], *(each[run] for each in of_themes)]))
            for run, match in enumerate(self.matches)
        ]
        keys, own = pd.Index([*alone, *themes]), columns([*identity[alone], *members])
        return Outcomes(self.model, keys, own, self.runs.models, run_members, self.is_average)

    def _checked(self, themes: Themes) -> Themes:
        last = self.model.n_topics - 1
        return {
            name: sorted({whole(f'A topic of "{name}"', topic, 0, last) for topic in topics})
            for name, topics in themes.items()
        }

    def _in_runs(self, topics: Sequence[int]) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        """Which topics of each run make up a theme, and whether the run finds it.

        They are the matches of its topics, or all that are closest to one of those, if that is
        closer to the theme.
        """
        k = self.model.n_topics
        theme = joined(self.model, np.isin(range(k), topics)[None])
        members, found = [], []
        for run, match, nearest in zip(self.runs, self.matches, self.nearest, strict=True):
            ways = np.array([np.isin(range(k), match[topics]), np.isin(nearest, topics)])
            best, is_there = best_counterpart(theme, joined(run, ways), self._corpus_roots)
            members.append(ways[best])
            found.append(is_there)
        return np.array(members), np.array(found)

    @cached_property
    def _corpus_roots(self) -> csr_array:
        return joined(self.model, np.ones((1, self.model.n_topics)))

    @property
    def holding(self) -> list[int]:
        """The topics that 80% of the runs or more find."""
        return list(self.topics.index[self.topics["support"] >= FIRM])

    def __repr__(self) -> str:
        solid = len(self.holding)
        return (
            f"Evidence of {len(self.runs)} runs: {solid} of {len(self.topics)} topics are "
            f"found by {FIRM:.0%} or more"
        )


def evidence(model: TopicModel, runs: Runs) -> Evidence:
    """Look for each topic of a model, such as the prototype or the consensus, in every run."""
    runs = as_runs(runs)
    given = as_topic_model(model)
    for run in runs:
        check_same_documents(given, run)
    model, *aligned = Runs.from_models([given, *runs])
    if any(run.n_topics != model.n_topics for run in runs):
        raise InputError("The model and the runs must have the same number of topics.")
    itself = [i for i, run in enumerate(aligned) if _is_copy(run, model)]
    runs = replace(runs, models=aligned)[np.delete(range(len(runs)), itself[:1])]
    seen = in_parallel(Searcher(model).look_in, runs)
    tops = in_parallel(lambda run: run.top_word_columns(20), runs)

    cuts: dict[int, list[list[list[str]]]] = defaultdict(list)  # the words of the two main parts
    partners: dict[int, Counter[int]] = defaultdict(Counter)
    for each, top in zip(seen, tops, strict=True):
        for k, parts in each.splits.items():
            cuts[k].append([[model.vocabulary[v] for v in top[j][:3]] for j in parts[:2]])
        for together in each.mergers:
            for k, other in permutations(together.tolist(), 2):
                partners[k][other] += 1

    splits = {
        k: Split(_typical(ways), len(ways) / len(runs))
        for k, ways in sorted(cuts.items())
        if len(ways) / len(runs) >= NOTABLE
    }
    mergers = {
        k: Merger(partner, times / len(runs))
        for k, others in sorted(partners.items())
        for partner, times in others.most_common(1)
        if times / len(runs) >= NOTABLE
    }
    support = np.mean([each.is_found for each in seen], axis=0)
    table = pd.DataFrame({"support": support, "firm_words": _firm_words(model, seen, tops)})
    table = table.assign(splits_into="", merges_with="").rename_axis("topic")
    for k, (words_of_parts, share) in splits.items():
        described = " | ".join(map(" ".join, words_of_parts))
        table.loc[k, "splits_into"] = f"{described} ({share:.0%} of runs)"
    for k, (partner, share) in mergers.items():
        table.loc[k, "merges_with"] = f"topic {partner} ({share:.0%} of runs)"

    matches, nearest = np.array([(each.match, each.nearest) for each in seen]).swapaxes(0, 1)
    is_average = not itself and model.topic_words.dtype.kind == "f"  # one run's counts are whole
    return Evidence(model, runs, matches, table, splits, mergers, nearest, is_average)


def _is_copy(run: TopicModel, model: TopicModel) -> bool:
    a, b = run.topic_words, model.topic_words
    return bool(a.count_nonzero() == b.count_nonzero() and not (a != b).nnz)


def _firm_words(model: TopicModel, seen: list[Counterparts], tops: list[Any]) -> list[str]:
    """Each topic's top words that most runs rank high in a topic that stands for it."""
    firm = []
    for k, columns in enumerate(model.top_word_columns(10)):
        theirs = [
            {word for j in each.holders[k] for word in top[j].tolist()}
            for each, top in zip(seen, tops, strict=True)
        ]
        kept = [v for v in columns.tolist() if sum(v in run for run in theirs) >= FIRM * len(seen)]
        firm.append(" ".join(model.vocabulary[v] for v in kept))
    return firm


def _typical(splits: list[list[list[str]]]) -> list[list[str]]:
    """The split whose words are the most common among all of them."""
    seen = Counter(word for first, second in splits for word in first + second)
    return max(splits, key=lambda parts: sum(seen[word] for word in {*parts[0], *parts[1]}))


@compiled
def _main_topics(ends: Any, topics: Any, counts: Any, in_model: Any) -> Any:
    """Each document's largest topic, by its number in the model. A tie goes to the first."""
    main = np.zeros(len(ends) - 1, np.int64)
    for document in range(len(main)):
        most = 0.0
        for at in range(ends[document], ends[document + 1]):
            topic = in_model[topics[at]]
            if counts[at] > most or (counts[at] == most and topic < main[document]):
                main[document], most = topic, float(counts[at])
    return main
