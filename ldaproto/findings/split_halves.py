"""Would a colleague get my result? Analyse two halves of the runs separately, and compare."""

import numpy as np
import pandas as pd

from ldaproto._utils.checks import whole
from ldaproto._utils.threads import in_parallel
from ldaproto.findings.agreement import agreement
from ldaproto.findings.consensus import consensus
from ldaproto.models.runs import Runs, as_runs
from ldaproto.paper.pairs import score_pairs
from ldaproto.paper.prototype import Prototype, select_prototype
from ldaproto.paper.similarity import prepared

MIN_RUNS = 6
N_SPLITS = 2  # in an analysis


def split_half_agreement(runs: Runs | Prototype, n_splits: int = 3) -> pd.DataFrame:
    """How well two plain runs, two prototypes and two consensus models agree, with no run shared.

    Each figure is a mean over ``n_splits`` random splits of the runs into halves: the share of
    ``documents`` with the same main topic, the share of ``top_words`` in common, the mean
    ``theta_correlation`` of matched topics, and ``sclop``. An analysis of all runs agrees better
    than these halves do. A prototype can stand for its runs, which saves scoring them again.
    """
    n_splits = whole("n_splits", n_splits, 1)
    fitted = as_runs(runs.runs if isinstance(runs, Prototype) else runs, at_least=MIN_RUNS)
    scored = runs if isinstance(runs, Prototype) else select_prototype(fitted)
    return halves_table(fitted, scored, n_splits)


def halves_table(runs: Runs, scored: Prototype, n_splits: int) -> pd.DataFrame:
    """The table of ``split_half_agreement``. The scored runs may be only the first of ``runs``."""
    rows = []
    for split in range(n_splits):
        order = np.random.RandomState(split).permutation(len(runs))
        halves = [runs[np.sort(half)] for half in np.array_split(order, 2)]
        mine, yours = (
            scored.among(np.sort(half))
            for half in np.array_split(order[order < len(scored.runs)], 2)
        )
        pairs = [("plain run", *pair) for pair in zip(mine.runs[:5], yours.runs, strict=False)]
        pairs.append(("prototype", mine.model, yours.model))
        first, second = in_parallel(consensus, halves)
        pairs.append(("consensus", first, second))
        for name, a, b in pairs:
            both = agreement(a, b)
            features = prepared(Runs.from_models([a, b]), scored.measure, warns=False)
            sclop = score_pairs(features, scored.measure, scored.linkage)[0, 0, 1]
            correlation = pd.Series(both.theta_correlation).mean()
            rows.append((name, both.documents, both.top_words, correlation, sclop))
    columns = ["model", "documents", "top_words", "theta_correlation", "sclop"]
    return pd.DataFrame(rows, columns=columns).groupby("model", sort=False).mean()
