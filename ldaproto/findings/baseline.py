"""Stability beside what chance gives. S-CLOP alone is high even on noise."""

from collections.abc import Callable
from dataclasses import InitVar, asdict, dataclass
from functools import partial
from typing import Any

import pandas as pd

from ldaproto._utils.checks import InputError, whole
from ldaproto._utils.threads import limited_to
from ldaproto.corpus.corpus import Corpus
from ldaproto.findings.consensus import consensus
from ldaproto.findings.split_halves import MIN_RUNS, N_SPLITS, split_half_agreement
from ldaproto.findings.verdict import Grounds, verdict
from ldaproto.models.runs import Runs, as_runs
from ldaproto.paper.pairs import score_pairs
from ldaproto.paper.prototype import Prototype, mean_to_others
from ldaproto.paper.similarity import DEFAULT_MEASURE, Measure, prepared
from ldaproto.sampler.fitting import fit_runs


@dataclass(frozen=True, repr=False)
class Stability:
    """Means over all pairs of runs, on the corpus and on a copy with its tokens shuffled.

    Attributes:
        sclop: S-CLOP on the corpus.
        matched: The similarity of matched topics on the corpus.
        shuffled_sclop: S-CLOP on the shuffled corpus.
        shuffled_matched: The similarity of matched topics on the shuffled corpus.
    """

    sclop: float
    matched: float
    shuffled_sclop: float
    shuffled_matched: float
    grounds: InitVar[Callable[[], Grounds] | None] = None

    def __post_init__(self, grounds: Callable[[], Grounds] | None) -> None:
        """The rest of what the verdict rests on is computed only if it is asked for."""
        vars(self)["_grounds"] = grounds

    @property
    def is_weak(self) -> bool:
        """Whether the runs agree hardly more than runs on shuffled text do."""
        # Either figure alone can be high on noise: many poor matches, or a few good ones.
        is_higher = self.sclop * self.matched > 1.5 * self.shuffled_sclop * self.shuffled_matched
        # With very few topics, noise scores so high that nothing could be half as high again.
        gain, room = self.matched - self.shuffled_matched, 1 - self.shuffled_matched
        return not (is_higher or gain > max(room / 4, 0.05))

    @property
    def verdict(self) -> str:
        """Whether the model can be reported, and what to do, by a rule of thumb of ours."""
        grounds = vars(self)["_grounds"]
        return verdict(self.is_weak, grounds and grounds())

    def table(self) -> pd.DataFrame:
        """The four figures."""
        rows = [[self.sclop, self.matched], [self.shuffled_sclop, self.shuffled_matched]]
        columns = ["S-CLOP", "similarity of matched topics"]
        return pd.DataFrame(rows, index=["corpus", "shuffled corpus"], columns=columns)

    def __repr__(self) -> str:
        return f"{self.table().round(3).to_string()}\n{self.verdict}"


def stability_with_baseline(
    runs: Runs | Prototype, n_shuffled: int = 4, measure: Measure = DEFAULT_MEASURE, **options: Any
) -> Stability:
    """Score these runs, and ``n_shuffled`` new ones on their corpus with its tokens shuffled.

    A prototype can stand for its runs: its scores, measure and linkage are then used.
    The verdict is on their consensus. ``options``, such as ``store`` or ``n_jobs``, go to
    :func:`fit_runs`.
    """
    fitted = runs.runs if isinstance(runs, Prototype) else as_runs(runs)
    if fitted.corpus is None or fitted.settings is None:
        raise InputError("A baseline needs runs from fit_runs, which know their corpus.")
    with limited_to(options.get("n_jobs", -1)):
        shuffled = fit_runs(
            fitted.corpus.shuffled(fitted.settings.seed),
            n_runs=whole("n_shuffled", n_shuffled, 2),
            **asdict(fitted.settings),
            **options,
        )
        if isinstance(runs, Prototype):
            measure, linkage, real = runs.measure, runs.linkage, (runs.pairwise, runs.matched)
        else:
            linkage, real = "complete", tuple(score_pairs(prepared(fitted, measure), measure))
        noise = score_pairs(prepared(shuffled, measure, warns=False), measure, linkage)
    a, b, c, d = (float(mean_to_others(scores).mean()) for scores in (*real, *noise))
    return Stability(a, b, c, d, partial(_grounds_of_consensus, fitted.corpus, runs))


def _grounds_of_consensus(corpus: Corpus, runs: Runs | Prototype) -> Grounds:
    pooled = consensus(runs.runs if isinstance(runs, Prototype) else runs)
    n_runs = len(pooled.runs)
    halves = split_half_agreement(runs, N_SPLITS) if n_runs >= MIN_RUNS else None
    return Grounds(corpus, n_runs, pooled.n_topics, 0, len(pooled.evidence.holding), halves)
