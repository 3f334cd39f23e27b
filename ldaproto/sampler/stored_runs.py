"""Stored runs: a folder with a manifest, the corpus without its texts, and a file for each run."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any

import numpy as np

from ldaproto._utils import files, manifests
from ldaproto._utils.checks import InputError
from ldaproto.corpus.corpus import Corpus
from ldaproto.corpus.stored_corpus import load_corpus, save_corpus
from ldaproto.models.runs import Runs
from ldaproto.models.settings import Settings
from ldaproto.models.topic_model import RunCounts
from ldaproto.sampler.gibbs import SAMPLER_VERSION

CORPUS_FILE = "corpus.npz"
MODEL_FILE = "models.npz"  # beside the store, once its runs are analysed


def identity(corpus: Corpus, settings: Settings) -> dict[str, Any]:
    """What must be the same for stored work to be resumed."""
    about = {"corpus": corpus.fingerprint, "sampler": SAMPLER_VERSION, **asdict(settings)}
    if not settings.warm_up:
        del about["warm_up"]
    return about


def stored_settings(manifest: dict[str, Any]) -> Settings:
    """The sampler's settings in a manifest. One of plain runs has no ``warm_up``."""
    stored: dict[str, Any] = {"warm_up": 0.0} | manifest
    return Settings(**{field.name: stored[field.name] for field in fields(Settings)})


def settings_for(folder: files.PathLike | None, n_topics: int, **sampling: Any) -> Settings:
    """``Settings.checked``, but a ``warm_up`` that is left out is that of the folder's runs."""
    if folder is not None and sampling.get("warm_up") is None:
        with suppress(InputError):
            manifest = manifests.read_manifest(manifests.located(folder, "runs"), "runs")
            sampling["warm_up"] = manifest.get("warm_up", 0)
    return Settings.checked(n_topics, **sampling)


def run_path(folder: Path, run: int) -> Path:
    """The file of one run."""
    return folder / f"run-{run:06}.npz"


def stored_ids(folder: Path) -> list[int]:
    """The numbers of the runs that have a file."""
    return sorted(int(f.stem[4:]) for f in folder.glob("run-*.npz") if f.stem[4:].isdigit())


def _says_more(stored: Corpus, new: Corpus) -> bool:
    """Whether the same counts were stored with rules, ids or columns that they now lack."""
    loses_rules = stored.preprocessing is not None and new.preprocessing is None
    positions = list(range(len(new)))
    loses_ids = new.documents["id"].tolist() == positions != stored.documents["id"].tolist()
    return loses_rules or loses_ids or not {*stored.documents} <= {*new.documents}


class Store:
    """The files of the runs that have this corpus and these settings."""

    def __init__(self, folder: Path, corpus: Corpus, settings: Settings) -> None:
        self.folder, self.corpus, self.settings = folder, corpus, settings
        self.identity = identity(corpus, settings)
        self._word_counts, self._lengths = corpus.counts.sum(axis=0), corpus.counts.sum(axis=1)

    @classmethod
    def open(cls, folder: files.PathLike) -> "Store":
        """A store, with the corpus and the settings that it holds."""
        path = manifests.located(folder, "runs")
        manifest = manifests.read_manifest(path, "runs")
        corpus = load_corpus(path / CORPUS_FILE)
        if corpus.fingerprint != manifest["corpus"]:
            raise files.DamagedFileError(
                f"{path / CORPUS_FILE} is not the corpus of these runs. Run the same command again."
            )
        store = cls(path, corpus, stored_settings(manifest))
        store.identity["sampler"] = manifest["sampler"]
        return store

    def keep_corpus(self) -> None:
        """Store the corpus, unless the stored one says more, or an analysis rests on it."""
        path = self.folder / CORPUS_FILE
        with suppress(files.DamagedFileError):
            stored = load_corpus(path)
            is_analysed = (self.folder.parent / MODEL_FILE).exists()
            is_same = stored.fingerprint == self.corpus.fingerprint
            if is_same and (is_analysed or _says_more(stored, self.corpus)):
                return
        save_corpus(self.corpus, path)

    def save(self, run: int, counts: RunCounts) -> None:
        """Store one run."""
        stamp = manifests.stamp(self.identity, run)
        files.write_arrays(run_path(self.folder, run), counts._asdict() | {"stamp": stamp})

    def load(self, run: int) -> RunCounts:
        """One run, if it is whole and belongs here. Files of format 1 have no stamp."""
        path, stamp = run_path(self.folder, run), manifests.stamp(self.identity, run)
        arrays = files.read_arrays(path)
        if arrays.pop("stamp", stamp) == stamp and set(arrays) == set(RunCounts._fields):
            counts = RunCounts(**arrays)
            if self._adds_up(counts):
                return counts
        raise files.DamagedFileError(
            f"{path} is not run {run} of this corpus and these settings. Run the same command "
            "again to fit it anew."
        )

    def _adds_up(self, counts: RunCounts) -> bool:
        return (
            counts.topic_words.shape[0] == self.settings.n_topics
            and len(counts.trace) == len(self.settings.traced_sweeps)
            and np.array_equal(counts.topic_words.sum(axis=0), self._word_counts)
            and np.array_equal(counts.doc_topics.sum(axis=1), self._lengths)
        )

    def intact(self, ids: Iterable[int]) -> dict[int, RunCounts]:
        """Those of these runs that can be loaded."""
        found = {}
        for run in ids:
            with suppress(files.DamagedFileError):
                found[run] = self.load(run)
        return found

    def runs(self, ids: Iterable[int]) -> Runs:
        """These runs, or an error that names a damaged file."""
        return Runs.from_fitted(self.corpus, self.settings, {run: self.load(run) for run in ids})


def open_runs(folder: files.PathLike) -> Runs:
    """Open the runs that ``fit_runs(..., store=folder)`` or ``ldaproto fit`` stored."""
    store = Store.open(folder)
    if not (ids := stored_ids(store.folder)):
        raise InputError(
            f"No run in {store.folder} is finished. Run the same command again to resume."
        )
    return store.runs(ids)
