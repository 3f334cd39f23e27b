"""From a corpus to a finished Analysis: check, fit, compare, and write."""

from collections.abc import Iterable
from contextlib import ExitStack, suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from ldaproto._utils import files, manifests
from ldaproto._utils.checks import MAX_RUNS, InputError, collecting_warnings, warn, whole
from ldaproto._utils.memory import need_memory
from ldaproto._utils.progress import steps
from ldaproto._utils.threads import limited_to
from ldaproto.corpus.columns import are_private
from ldaproto.corpus.corpus import Corpus
from ldaproto.findings.baseline import stability_with_baseline
from ldaproto.findings.consensus import CONSENSUS_VERSION
from ldaproto.findings.grouping import bytes_for_grouping
from ldaproto.models.settings import Settings
from ldaproto.paper.clustering import linkage_number
from ldaproto.paper.pairs import BYTES_A_PAIR
from ldaproto.paper.prototype import select_prototype
from ldaproto.paper.similarity import DEFAULT_MEASURE, Measure, check_measure, prepared
from ldaproto.results import codebook, storing
from ldaproto.results.analysis import Analysis, how_many_to_score, judged, tell
from ldaproto.results.comparisons import columns_to_compare
from ldaproto.results.folder import check_results_folder
from ldaproto.results.options import Options, Source
from ldaproto.results.saved import Saved, remembered_options, reported_runs
from ldaproto.sampler import stored_runs
from ldaproto.sampler.duration import estimate_seconds, in_words
from ldaproto.sampler.fitting import fit_with, run_numbers, workers_for
from ldaproto.sampler.workers import Workers

BASELINE_RUNS = 12  # its four runs fill few lanes, and take as long as this many


def analyse(
    corpus: Corpus,
    n_topics: int,
    n_runs: int | None = None,
    *,
    out: files.PathLike | None = None,
    model: str | None = None,
    by: str | Iterable[str] | None = None,
    cluster: str | None = None,
    title: str | None = None,
    excerpt: int | None = None,
    names_from: files.PathLike | None = None,
    measure: Measure = DEFAULT_MEASURE,
    linkage: str = "complete",
    first_run: int = 0,
    ids: Iterable[int] | None = None,
    n_jobs: int = -1,
    client: Any = None,
    progress: bool = True,
    source: Source | None = None,
    **sampling: Any,
) -> Analysis:
    """Fit many runs and analyse them, as ``ldaproto fit`` does.

    A folder remembers ``model``, ``by``, ``cluster``, ``title``, ``excerpt`` and ``warm_up``, and
    they keep their values there if they are left out. Arguments that are not listed here, such as
    ``seed``, ``n_sweeps`` and ``n_jobs``, are those of :func:`fit_runs`.

    Args:
        corpus: The documents.
        n_topics: K, the number of topics.
        n_runs: The number of runs: as for :func:`fit_runs`, or the folder's if that is more.
        out: A folder for the runs, the tables and ``report.html``. The same call again resumes.
        model: The model to report: ``"consensus"``, or the paper's ``"prototype"``.
        by: Columns to compare the topics' shares by. Without any, evident ones are chosen.
        cluster: The column within which documents are alike, if it is not to be found for you.
        title: The report's title.
        excerpt: The most characters to quote from a document: 400. With 0, none is quoted.
        names_from: The results folder of another analysis, whose topic names are taken over.
        measure: The similarity of topics for S-CLOP.
        linkage: The linkage for S-CLOP.
        source: For the command line, which says here how it read the corpus.
    """
    folder = None if out is None else Path(out).expanduser()
    settings = stored_runs.settings_for(folder, n_topics, **sampling)
    check_measure(measure)
    linkage_number(linkage)
    if folder:
        check_results_folder(folder)
    given: dict[str, Any] = {"model": model, "by": by, "cluster": cluster}
    given |= {"title": title, "excerpt": excerpt}
    before = remembered_options(folder) if folder else Options()
    options = replace(before, **{name: value for name, value in given.items() if value is not None})
    if not options.excerpt and are_private(corpus.documents["id"]):
        raise InputError(
            "The ids are sentences or paths, and would stand in every table although nothing is "
            "to be quoted. Name a column of numbers or short labels with --id."
        )
    ids = _run_numbers(folder, settings, n_runs, first_run, ids)
    workers = workers_for(corpus, settings, len(ids), n_jobs, client)
    _check_memory(workers, len(ids))
    columns = columns_to_compare(corpus, options)
    if progress and columns and not options.by:
        chosen = " and ".join(f'"{column}"' for column in columns)
        tell(f"Comparing the topics by {chosen}. To choose other columns, use --by.")
    borrowed = Saved.read(names_from) if names_from is not None else None
    if folder:
        manifests.check_folder(folder / "runs", "runs", stored_runs.identity(corpus, settings))
        codebook.read_rows(folder, before.model)

    warnings: list[str] = []
    with ExitStack() as stack, limited_to(n_jobs), collecting_warnings(warnings):
        if folder:
            stack.enter_context(manifests.locked(folder))
        n_new = len(set(ids) - set(stored_runs.stored_ids(folder / "runs") if folder else []))
        if progress and n_new and client is None:
            n_scored = how_many_to_score(len(ids), n_topics, options.model)
            seconds = estimate_seconds(corpus, settings, n_new, n_jobs)
            duration = in_words(
                seconds + _seconds_after(workers, len(ids), n_scored, seconds / n_new)
            )
            resumes = " If you stop, the same command resumes." if folder else ""
            tell(f"Fitting {n_new} runs and analysing them will take {duration}.{resumes}")
        runs = fit_with(workers, corpus, ids, folder and folder / "runs", progress)
        analysis = Analysis(runs, **asdict(options))
        analysis.folder, analysis.source, analysis.warnings = folder, source, warnings
        saved = _saved_if_sound(folder)
        _keep_consensus(analysis, saved)
        with steps(7 if folder else 6, progress) as begin:
            begin("comparing the runs in pairs")
            _compare(analysis, saved, measure, linkage)
            begin("fitting a baseline on shuffled text")
            baseline = stability_with_baseline(
                analysis.prototype, store=folder and _baseline_folder(folder, analysis),
                n_jobs=n_jobs, client=client, progress=False,
            )  # fmt: skip
            analysis.stability = judged(analysis, asdict(baseline))
            begin("finding the consensus")
            rows = codebook.read_rows(folder, before.model) if folder else []
            _name(analysis, rows, saved, before.model, borrowed)
            begin("analysing halves of the runs")
            _ = analysis.halves
            begin("looking for each topic in each run")
            _ = analysis.evidence, analysis.other_evidence
            begin("making the tables and the report")
            _ = analysis.tables, analysis.view
            if folder:
                begin("writing the files")
                storing.write(analysis, folder)
    return analysis


def _run_numbers(
    folder: Path | None,
    settings: Settings,
    n_runs: int | None,
    first_run: int,
    ids: Iterable[int] | None,
) -> list[int]:
    """The runs to analyse, if they leave out none that the folder's results rest on."""
    reported = reported_runs(folder) if folder else []
    if n_runs is None:
        n_runs = max(settings.default_runs, len(reported))
    numbers = run_numbers(whole("The number of runs", n_runs, 3, MAX_RUNS), first_run, ids)
    if not set(reported) <= set(numbers):
        raise InputError(
            f"The results in {folder} rest on {len(reported)} runs, and this would replace them "
            f"by results of {'fewer' if len(numbers) < len(reported) else 'other'} runs. Ask for "
            f"{len(reported)} runs or more, or choose another folder."
        )
    return numbers


def _check_memory(workers: Workers, n_runs: int) -> None:
    """Refuse now what would only run out of memory after the fit."""
    layout, k = workers.layout, workers.settings.n_topics
    kept = n_runs * layout.bytes_a_result(k) + BYTES_A_PAIR * n_runs**2
    tables = k * (120 * len(layout.doc_lengths) + 60 * len(layout.word_counts))
    steps = (
        layout.bytes_a_run(k),
        bytes_for_grouping(n_runs, k, len(layout.word_counts)),
        tables,
        8.5 * (4 * k) ** 2,
    )
    need_memory(kept + max(steps), f"Analysing {n_runs:,} runs", "Ask for fewer runs or topics.")


def _seconds_after(workers: Workers, n_runs: int, n_scored: int, a_run: float) -> float:
    """About how long the steps after the fit take. The factors are from the benchmarks."""
    layout, k = workers.layout, workers.settings.n_topics
    baseline = BASELINE_RUNS * a_run
    pairs = 2e-8 * (n_scored * k) ** 2
    consensus = 8e-8 * n_runs * layout.bytes_a_result(k) * (1 + k / 100) + 6e-5 * k**2
    tables = 1e-6 * len(layout.doc_lengths) * (k + 20)
    return baseline + (pairs + consensus) * 2 / len(workers) + tables


def _saved_if_sound(folder: Path | None) -> Saved | None:
    with suppress(InputError):
        return Saved.read(folder) if folder else None
    return None


def _keep_consensus(analysis: Analysis, saved: Saved | None) -> None:
    """The same runs keep their stored consensus, even one that an earlier method gave."""
    if saved and reported_runs(saved.folder) == analysis.runs.ids:
        analysis.consensus = saved.consensus(analysis.runs)
    elif saved and saved.consensus_version != CONSENSUS_VERSION:
        warn(
            f"The consensus in this folder came from version {saved.consensus_version} of the "
            f"method. With the new runs it comes from version {CONSENSUS_VERSION}, so its topics "
            "and their numbers differ from those in the earlier tables."
        )


def _compare(analysis: Analysis, saved: Saved | None, measure: Measure, linkage: str) -> None:
    """Score the runs, unless the folder has the results of just these runs and this measure."""
    asked = [analysis.runs.ids, storing.measure_record(measure), linkage]
    scored = analysis.runs[
        : how_many_to_score(len(analysis.runs), analysis.settings.n_topics, analysis.options.model)
    ]
    if (
        saved
        and asked[1]
        and asked == [saved.summary.get(k) for k in ("runs", "measure", "linkage")]
        and len(saved.arrays["pairwise"]) >= len(scored)
    ):
        storing.restore(analysis, saved)
        prepared(scored, measure)  # for its warnings
    else:
        analysis.prototype = select_prototype(scored, measure, linkage)


def _baseline_folder(folder: Path, analysis: Analysis) -> Path:
    """The store of the shuffled runs. They are quickly fitted again, so a faulty one is emptied."""
    store, settings = folder / "baseline", analysis.settings
    try:
        identity = stored_runs.identity(analysis.corpus.shuffled(settings.seed), settings)
        manifests.check_folder(store, "runs", identity)
    except InputError:
        for path in (*store.glob("*.npz"), store / manifests.MANIFEST):
            path.unlink(missing_ok=True)
    return store


def _name(
    analysis: Analysis,
    rows: list[codebook.Row],
    saved: Saved | None,
    was_reported: str,
    borrowed: Saved | None,
) -> None:
    """Carry the names over to the present topics, and warn of those that are in doubt."""
    names = analysis.codebook
    names.add(rows, saved.models if saved else analysis.models, was_reported)
    if borrowed:
        theirs = borrowed.codebook
        names.borrow(theirs.reported_rows(), theirs.models)
    for row in names.unplaced:
        warn(
            f'The name "{row["name"]}" is not used: {row["doubt"]}. To give it to a topic, type '
            f"that topic's number into its row at the end of {codebook.FILE}."
        )
