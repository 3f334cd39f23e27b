"""Fit replicated runs."""

from collections.abc import Iterable
from contextlib import ExitStack, closing
from typing import Any

from ldaproto._utils import files, manifests
from ldaproto._utils.checks import MAX_RUNS, InputError, whole
from ldaproto._utils.progress import progress_bar
from ldaproto._utils.threads import thread_count
from ldaproto.corpus.corpus import Corpus
from ldaproto.models.runs import Runs
from ldaproto.models.settings import Defaults, Settings
from ldaproto.sampler.chains import Layout
from ldaproto.sampler.stored_runs import Store, settings_for
from ldaproto.sampler.workers import Workers


def fit_runs(
    corpus: Corpus,
    n_topics: int,
    n_runs: int | None = None,
    seed: int = Defaults.seed,
    n_sweeps: int | None = None,
    alpha: float | None = None,
    beta: float | None = None,
    first_run: int = 0,
    n_jobs: int = -1,
    store: files.PathLike | None = None,
    client: Any = None,
    *,
    warm_up: float | None = None,
    ids: Iterable[int] | None = None,
    trace_points: int = Defaults.trace_points,
    progress: bool = True,
) -> Runs:
    """Fit LDA ``n_runs`` times, by exact collapsed Gibbs sampling.

    A run's counts depend only on the corpus, the settings, the seed and the run's number.

    Args:
        corpus: The documents.
        n_topics: K, the number of topics.
        n_runs: R, the number of runs. The default is 256, or 100 without a warm start.
        seed: The seed of the whole series of runs.
        n_sweeps: How often each token's topic is drawn anew. The default is 250, or 1,000
            without a warm start.
        alpha: The prior on a document's topics. The default is 1 / K.
        beta: The prior on a topic's words. The default is 1 / K.
        first_run: The number of the first run.
        n_jobs: The number of threads; -1 is one for each core.
        store: A folder that keeps each finished run. The same call again resumes.
        client: A ``dask.distributed.Client``, to fit on its workers.
        warm_up: The share of the sweeps over which the priors fall from flat values to ``alpha``
            and ``beta``. The default is 0.8, or what ``store`` has. 0 is the paper's sampler.
        ids: The numbers of the runs to fit, in place of ``n_runs`` and ``first_run``.
        trace_points: At how many sweeps to record the log-likelihood.
        progress: Whether to show a progress bar when the work takes a while.
    """
    settings = settings_for(
        store, n_topics, n_sweeps=n_sweeps, alpha=alpha, beta=beta, seed=seed,
        trace_points=trace_points, warm_up=warm_up,
    )  # fmt: skip
    ids = run_numbers(settings.default_runs if n_runs is None else n_runs, first_run, ids)
    workers = workers_for(corpus, settings, len(ids), n_jobs, client)
    return fit_with(workers, corpus, ids, store, progress)


def run_numbers(n_runs: int, first_run: int, ids: Iterable[int] | None) -> list[int]:
    """The numbers of the runs that these arguments of ``fit_runs`` ask for."""
    first = whole("first_run", first_run, 0, 2**40)
    if ids is None:
        ids = range(first, first + whole("The number of runs", n_runs, 1, MAX_RUNS))
    return [whole("A run's number", run, 0, 2**41) for run in ids]


def fit_with(
    workers: Workers, corpus: Corpus, ids: list[int], store: files.PathLike | None, progress: bool
) -> Runs:
    """Load those of these runs that are stored, and fit and store the rest."""
    settings = workers.settings
    with ExitStack() as stack:
        fitted, stored = {}, None
        if store is not None:
            stored = Store(manifests.located(store, "runs"), corpus, settings)
            stack.enter_context(manifests.claimed(stored.folder, "runs", stored.identity))
            stored.keep_corpus()
            fitted = stored.intact(ids)
        if missing := sorted(set(ids) - set(fitted)):
            total = len(missing) * settings.n_sweeps
            bar = stack.enter_context(progress_bar(f"{len(missing)} runs", total, progress))
            for run, counts in stack.enter_context(closing(workers.fit(missing, bar.update))):
                fitted[run] = counts
                if stored:
                    stored.save(run, counts)
    return Runs.from_fitted(corpus, settings, {run: fitted[run] for run in ids})


def workers_for(
    corpus: Corpus, settings: Settings, n_runs: int, n_jobs: int, client: Any = None
) -> Workers:
    """Workers for a corpus, if it has anything to fit and the runs have room in memory."""
    if not isinstance(corpus, Corpus):
        raise InputError(
            f"Expected a Corpus, not a {type(corpus).__name__}. Make one with read_corpus, "
            "Corpus.from_texts or Corpus.from_counts."
        )
    if corpus.n_tokens == 0:
        raise InputError("The corpus is empty. Give at least one document with a word.")
    workers = Workers(Layout.of(corpus.counts), settings, thread_count(n_jobs), client)
    workers.check_memory(n_runs)
    return workers
