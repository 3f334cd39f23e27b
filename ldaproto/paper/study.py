"""The study of section 3.3: are the prototypes of independent sets of runs more alike than runs?"""

import re
import shutil
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from itertools import islice
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from ldaproto._utils import files, manifests
from ldaproto._utils.checks import MAX_RUNS, InputError, warn, whole
from ldaproto._utils.memory import need_memory
from ldaproto._utils.progress import progress_bar
from ldaproto._utils.threads import limited_to
from ldaproto.corpus.corpus import Corpus
from ldaproto.models.runs import Runs
from ldaproto.models.settings import Defaults, Settings
from ldaproto.paper.pairs import check_room_for_pairs, score_pairs
from ldaproto.paper.prototype import Prototype, mean_to_others
from ldaproto.paper.similarity import DEFAULT_MEASURE, Measure, prepared
from ldaproto.sampler.fitting import fit_with, workers_for
from ldaproto.sampler.stored_runs import identity, run_path, stored_settings

SUBSAMPLES = (10, 20, 30, 40, 50)


@dataclass(frozen=True, repr=False)
class Study:
    """The scores of S sets of R runs. Set s holds the runs s R to s R + R - 1 of one seed.

    Attributes:
        settings: The sampler's settings.
        corpus_fingerprint: The fingerprint of the corpus.
        sizes: From how many runs of a set the prototypes were chosen. The last is R.
        pairwise: S-CLOP within sets, ``[set, run, run]``.
        prototypes: The prototypes' run numbers, ``[size, set]``.
        between: S-CLOP between the prototypes of two sets, ``[size, set, set]``.
    """

    settings: Settings
    corpus_fingerprint: str
    sizes: tuple[int, ...]
    pairwise: NDArray[np.float64]
    prototypes: NDArray[np.int64]
    between: NDArray[np.float64]

    @property
    def seed(self) -> int:
        """The seed from which any run can be fitted again."""
        return self.settings.seed

    @property
    def n_sets(self) -> int:
        """S, the number of sets."""
        return len(self.pairwise)

    @property
    def n_runs(self) -> int:
        """R, the number of runs in a set."""
        return self.sizes[-1]

    @property
    def run_scores(self) -> NDArray[np.float64]:
        """Each run's mean S-CLOP with the other runs of its set, ``[set, run]``."""
        return mean_to_others(self.pairwise)

    @property
    def prototype_scores(self) -> NDArray[np.float64]:
        """Each prototype's mean S-CLOP with those of the other sets, ``[size, set]``."""
        return mean_to_others(self.between)

    def summary(self) -> pd.DataFrame:
        """The least, mean and greatest score of plain runs, and of the prototypes of each size."""
        rows = {"plain runs": self.run_scores} | {
            f"prototypes of {size}": scores
            for size, scores in zip(self.sizes, self.prototype_scores, strict=True)
        }
        figures = [(scores.min(), scores.mean(), scores.max()) for scores in rows.values()]
        return pd.DataFrame(figures, index=list(rows), columns=["min", "mean", "max"])

    def __repr__(self) -> str:
        table = self.summary().round(3).to_string()
        return f"Study: {self.n_sets} sets of {self.n_runs} runs. Mean S-CLOP of\n{table}"


def run_study(
    corpus: Corpus,
    n_topics: int,
    n_sets: int = Defaults.n_sets,
    n_runs: int = Defaults.plain_runs,
    seed: int = Defaults.seed,
    n_sweeps: int = Defaults.plain_sweeps,
    alpha: float | None = None,
    beta: float | None = None,
    n_jobs: int = -1,
    store: files.PathLike | None = None,
    client: Any = None,
    *,
    sizes: Iterable[int] | int = SUBSAMPLES,
    measure: Measure = DEFAULT_MEASURE,
    runs: Runs | None = None,
    progress: bool = True,
) -> Study:
    """Fit ``n_sets`` sets of ``n_runs`` runs, and compare their prototypes.

    Each set gives a prototype of all its runs, and of a random subsample of each of ``sizes``.
    Only scores and the prototypes' words are kept. With ``store``, the same call again resumes,
    and more sets extend the study. ``runs`` are runs of this series that are already fitted.
    The sampler is the paper's, with no warm start. The other arguments are those of
    :func:`fit_runs`.
    """
    settings = Settings.checked(n_topics, n_sweeps, alpha, beta, seed, warm_up=0)
    n_sets = whole("The number of sets", n_sets, 2, 10_000)
    n_runs = whole("The number of runs in a set", n_runs, 3, MAX_RUNS)
    sizes = _sizes(sizes, n_runs)
    check_room_for_pairs(n_runs)
    need_memory(8 * n_sets * (n_runs**2 + len(sizes) * n_sets), "This study", "Take fewer sets.")
    workers = workers_for(corpus, settings, n_runs, n_jobs, client)
    if isinstance(runs, Runs) and runs.settings and runs.settings.warm_up:
        warn("The study fits its own runs, since these had a warm start. Fit them with warm_up=0.")
        runs = None
    if runs and not _are_of_series(runs, corpus, settings):
        raise InputError(
            "Give Runs of the study's series: these have another corpus or other settings."
        )

    with limited_to(n_jobs), ExitStack() as stack:
        folder = manifests.located(store or stack.enter_context(TemporaryDirectory()), "study")
        about = identity(corpus, settings)
        about |= {"sizes": sizes, "measure": _as_stored(repr(measure), folder)}
        stack.enter_context(manifests.claimed(folder, "study", about))
        missing = [number for number in range(n_sets) if not _is_intact(folder, number, about)]
        bar = stack.enter_context(progress_bar(f"{len(missing)} sets", len(missing), progress))
        unfinished = folder / "unfinished" if store else None
        ids = {number: range(number * n_runs, (number + 1) * n_runs) for number in missing}
        models = dict(zip(runs.ids, runs, strict=True)) if runs else {}
        given = set(models)
        waiting = (run for each in ids.values() for run in each if run not in given)
        at_once = max(1, workers.runs_at_once())
        for number, each in ids.items():
            if lacking := sum(run not in models for run in each):
                # Runs of the next sets fill up the last batches, which cost the same if half empty.
                new = list(islice(waiting, ceil(lacking / at_once) * at_once))
                models |= zip(new, fit_with(workers, corpus, new, unfinished, False), strict=True)
            fitted = Runs([models[run] for run in each], list(each), settings)
            scores = _score_set(folder, number, fitted, sizes, measure, seed)
            scores["stamp"] = manifests.stamp(about, number)
            files.write_arrays(_set_path(folder, number), scores)
            for run in each:
                del models[run]
                run_path(folder / "unfinished", run).unlink(missing_ok=True)
            bar.update()
        shutil.rmtree(folder / "unfinished", ignore_errors=True)
        return open_study(folder, n_sets)


def _sizes(asked: Any, n_runs: int) -> list[int]:
    """The sizes of the samples that are smaller than a set, and then the size of the set."""
    sizes = {whole("A subsample's size", n, 3) for n in (asked if np.iterable(asked) else [asked])}
    return [*sorted(size for size in sizes if size < n_runs), n_runs]


def _are_of_series(runs: Runs, corpus: Corpus, settings: Settings) -> bool:
    if not isinstance(runs, Runs) or runs.corpus is None:
        return False
    return runs.settings == settings and runs.corpus.fingerprint == corpus.fingerprint


def _set_path(folder: Path, number: int) -> Path:
    return folder / f"set-{number:04}.npz"


def _as_stored(name: str, folder: Path) -> str:
    """A measure's name, spelled as in the folder if that differs only as 0 does from 0.0."""

    def plain(text: str) -> str:
        without_types = re.sub(r"np\.\w+\((.*?)\)", r"\1", text)
        return re.sub(r"(?<=\d)\.0\b", "", without_types)

    with suppress(InputError):
        stored = str(manifests.read_manifest(folder, "study")["measure"])
        if plain(stored) == plain(name):
            return stored
    return name


def _is_intact(folder: Path, number: int, about: dict[str, Any]) -> bool:
    try:
        stored, stamp = files.read_arrays(_set_path(folder, number)), manifests.stamp(about, number)
    except files.DamagedFileError:
        return False
    return "between" in stored and stored.get("stamp", stamp) == stamp


def _winners(scored: Prototype, number: int, sizes: list[int], seed: int) -> list[int]:
    """The position of the prototype of a random sample of set ``number``, for each size."""
    winners = []
    for size in sizes:
        random = np.random.SeedSequence(seed, spawn_key=(number, size))
        sample = np.sort(np.argsort(random.generate_state(len(scored.runs)), kind="stable")[:size])
        winners.append(int(sample[scored.among(sample).index]))
    return winners


def study_within(scored: Prototype, n_sets: int, sizes: Iterable[int]) -> Study:
    """The study of runs whose pairs are all scored, dealt into sets. Nothing is computed again."""
    runs, n_runs = scored.runs, len(scored.runs) // n_sets
    assert runs.settings is not None and runs.corpus is not None
    sizes, sets = _sizes(sizes, n_runs), np.arange(n_sets * n_runs).reshape(n_sets, n_runs)
    within = [scored.among(positions) for positions in sets]
    chosen = np.transpose(
        [sets[s, _winners(within[s], s, sizes, runs.settings.seed)] for s in range(n_sets)]
    )
    pairwise = np.array([each.pairwise for each in within])
    between = np.array([scored.among(positions).pairwise for positions in chosen])
    prototypes = np.array(runs.ids)[chosen]
    return Study(
        runs.settings, runs.corpus.fingerprint, tuple(sizes), pairwise, prototypes, between
    )


def _score_set(
    folder: Path, number: int, runs: Runs, sizes: list[int], measure: Measure, seed: int
) -> dict[str, Any]:
    """One set's scores and prototypes, and their scores against those of all earlier sets."""
    features = prepared(runs, measure)
    pairwise, matched = score_pairs(features, measure)
    winners = _winners(Prototype(runs, pairwise, matched), number, sizes, seed)
    distinct, slots = np.unique(winners, return_inverse=True)
    between = np.empty((len(sizes), number))
    for earlier in range(number):
        theirs = _prototype_features(files.read_arrays(_set_path(folder, earlier)))
        for i, winner in enumerate(winners):
            pair = [theirs[i], features[winner]]
            between[i, earlier] = score_pairs(pair, measure, n_jobs=1)[0, 0, 1]
    return {
        "pairwise": pairwise[np.triu_indices(len(runs), 1)],
        "prototypes": np.array(runs.ids)[winners],
        "between": between,
        "features": vstack([features[run] for run in distinct], format="csr"),
        "slots": slots,
    }


def _prototype_features(stored: dict[str, Any]) -> list[csr_array]:
    k = stored["features"].shape[0] // (stored["slots"].max() + 1)
    return [stored["features"][slot * k : (slot + 1) * k] for slot in stored["slots"]]


def open_study(folder: files.PathLike, n_sets: int | None = None) -> Study:
    """Open a stored study: its first ``n_sets`` sets, or all that are finished."""
    path = manifests.located(folder, "study")
    manifest = manifests.read_manifest(path, "study")
    sizes, n_sets = tuple(manifest["sizes"]), n_sets or len(list(path.glob("set-*.npz")))
    if n_sets < 2:
        raise InputError(f"{path} has fewer than two finished sets. Run the study to resume it.")
    pairwise = np.ones((n_sets, sizes[-1], sizes[-1]))
    prototypes = np.empty((len(sizes), n_sets), np.int64)
    between = np.ones((len(sizes), n_sets, n_sets))
    rows, columns = np.triu_indices(sizes[-1], 1)
    for number in range(n_sets):
        stored = files.read_arrays(_set_path(path, number))
        pairwise[number, rows, columns] = pairwise[number, columns, rows] = stored["pairwise"]
        between[:, number, :number] = between[:, :number, number] = stored["between"]
        prototypes[:, number] = stored["prototypes"]
    return Study(
        stored_settings(manifest), manifest["corpus"], sizes, pairwise, prototypes, between
    )
