"""What a results folder keeps of an analysis: ``analysis.json`` and ``models.npz``."""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from ldaproto._utils import files, manifests
from ldaproto._utils.checks import InputError
from ldaproto.findings.consensus import Consensus
from ldaproto.models.runs import Runs
from ldaproto.models.topic_model import TopicModel
from ldaproto.results.codebook import Codebook, Row, read_rows
from ldaproto.results.folder import SUMMARY, check_finished
from ldaproto.results.options import MODELS, Options
from ldaproto.sampler.stored_runs import MODEL_FILE, Store, stored_ids


def read_summary(folder: Path) -> dict[str, Any]:
    """The contents of ``analysis.json``. A folder of format 1 has none."""
    path = folder / SUMMARY
    if not path.exists():
        return {}
    try:
        summary = dict(json.loads(path.read_bytes()))
        version, _ = int(summary["format"]), Options(**summary["options"])
    except (ValueError, TypeError, KeyError):
        raise files.DamagedFileError(
            f"{path} is damaged. Run the same command again to write it anew."
        ) from None
    manifests.check_format(folder, version)
    return summary


def remembered_options(folder: Path) -> Options:
    """A folder's choices. One of version 0.1.0 reports the prototype."""
    with suppress(files.DamagedFileError):
        if summary := read_summary(folder):
            return Options(**summary["options"])
    for other, reported in (MODELS, MODELS[::-1]):
        if (folder / f"{other}-topics.csv").exists():
            return Options(reported)
    with suppress(InputError):
        if manifests.read_manifest(folder / "runs", "runs")["format"] == 1:
            return Options("prototype")
    return Options()


def reported_runs(folder: Path) -> list[int]:
    """The numbers of the runs that a folder's results rest on, if that can be told."""
    with suppress(files.DamagedFileError):
        if summary := read_summary(folder):
            return list(summary["runs"])
    with suppress(OSError, ValueError, KeyError):
        return sorted(map(int, pd.read_csv(folder / "runs.csv")["run"]))
    return stored_ids(folder / "runs") if (folder / MODEL_FILE).exists() else []


@dataclass(frozen=True)
class Saved:
    """One whole version of a folder's results, without its runs."""

    folder: Path
    store: Store
    options: Options
    summary: dict[str, Any]
    arrays: dict[str, Any]
    rows: list[Row] = field(repr=False)

    @classmethod
    def read(cls, path: files.PathLike) -> "Saved":
        """Read a folder, or refuse it if its files are of different versions."""
        folder = Path(path).expanduser()
        check_finished(folder)
        if not (folder / MODEL_FILE).exists():
            raise InputError(f"{folder} holds no model. Name the --out folder of a finished fit.")
        summary, options = read_summary(folder), remembered_options(folder)
        store, arrays = Store.open(folder), files.read_arrays(folder / MODEL_FILE)
        saved = cls(folder, store, options, summary, arrays, read_rows(folder, options.model))
        is_whole = saved._has_its_models() and read_summary(folder) == summary
        check_finished(folder)  # a writer may have begun meanwhile
        if not is_whole:
            raise files.DamagedFileError(
                f"{folder / MODEL_FILE} does not belong to the tables beside it. Run the same "
                "command again to write them all anew."
            )
        return saved

    def _has_its_models(self) -> bool:
        if self.summary:
            found = sha256((self.folder / MODEL_FILE).read_bytes()).hexdigest()
            return bool(found == self.summary["models"])
        if set(self.arrays) != set(MODELS):
            return False
        # Format 1 has no checksum, but its runs.csv names the prototype.
        try:
            best = int(pd.read_csv(self.folder / "runs.csv").set_index("rank")["run"][1])
            prototype = self.store.load(best).topic_words
        except (OSError, ValueError, KeyError):
            return True
        stored = self.arrays["prototype"]
        return bool(prototype.shape == stored.shape and not (prototype != stored).nnz)

    @property
    def models(self) -> dict[str, TopicModel]:
        """The topics of the consensus and the prototype, without their documents."""
        corpus, settings = self.store.corpus, self.store.settings
        priors = settings.alpha, settings.beta
        return {
            kind: TopicModel(self.arrays[kind], corpus.vocabulary, None, *priors, corpus)
            for kind in MODELS
        }

    @property
    def consensus_version(self) -> int:
        """The version of the method that gave the stored consensus."""
        return int(self.summary.get("consensus", 1))

    def consensus(self, runs: Runs) -> Consensus:
        """The consensus that the folder's tables show, whichever method gave it."""
        model = self.models["consensus"]
        documents = self.arrays.get("consensus_documents")
        return Consensus(
            **vars(model) | {"doc_topics": self._tabled(model) if documents is None else documents},
            runs=runs,
            version=self.consensus_version,
        )

    def _tabled(self, model: TopicModel) -> csr_array:
        """The documents' counts. Format 1 has them only as shares in a table, which may be lost."""
        corpus, k = self.store.corpus, model.n_topics
        try:
            table = pd.read_csv(self.folder / "consensus-documents.csv", dtype={"id": str})
            theta = table[[f"topic_{topic}" for topic in range(k)]].to_numpy(float)
            is_whole = table["id"].fillna("").str.lstrip("'").tolist() == [
                str(name).lstrip("'") for name in corpus.documents["id"]
            ]
        except (OSError, ValueError, KeyError):
            is_whole = False
        if not is_whole or np.isnan(theta).any():
            theta = model.transform(corpus)
        lengths = corpus.counts.sum(axis=1)[:, None]
        return csr_array(np.maximum(theta * (lengths + k * model.alpha) - model.alpha, 0))

    @property
    def codebook(self) -> Codebook:
        """The names as they are in the file now."""
        names = Codebook(self.models, self.options.model)
        names.add(self.rows, names.models, self.options.model)
        return names
