"""Write an Analysis into its folder, and open it again."""

import json
from dataclasses import asdict
from hashlib import sha256
from pathlib import Path

import pandas as pd

from ldaproto import __version__
from ldaproto._utils import files, manifests
from ldaproto.corpus import phrases
from ldaproto.corpus.stored_corpus import corpus_file
from ldaproto.paper import other_similarities, similarity
from ldaproto.paper.prototype import Prototype
from ldaproto.paper.sclop import pruned_and_scored
from ldaproto.paper.similarity import Measure
from ldaproto.results import codebook, spreadsheets
from ldaproto.results.analysis import Analysis, judged, tell
from ldaproto.results.folder import SUMMARY, replace_results
from ldaproto.results.methods import methods_file
from ldaproto.results.report.page import report_file
from ldaproto.results.saved import Saved, reported_runs
from ldaproto.results.tables import workbook_sheets
from ldaproto.sampler.stored_runs import CORPUS_FILE, MODEL_FILE

WORKBOOK = "tables.xlsx"
OUR_MEASURES = {
    kind.__name__: kind
    for kind in Measure.__subclasses__()
    if kind.__module__ in (similarity.__name__, other_similarities.__name__)
}


def measure_record(measure: Measure) -> dict[str, object] | None:
    """One of our measures in JSON's terms. A user's own cannot be stored."""
    if type(measure) not in OUR_MEASURES.values():
        return None
    settings = {name: float(value) for name, value in vars(measure).items()}
    return {"name": type(measure).__name__, "settings": settings}


def write(analysis: Analysis, folder: Path) -> None:
    """Make the folder hold this analysis. The caller has locked it."""
    prototype, corpus = analysis.prototype, analysis.corpus
    contents = {f"{name}.csv": spreadsheets.csv_file(t) for name, t in analysis.tables.items()}
    contents["methods.md"] = methods_file(analysis).encode(errors="replace")
    contents["report.html"] = report_file(analysis)
    if corpus.preprocessing and (
        corpus.preprocessing.phrases or corpus.preprocessing.found_phrases
    ):
        contents["phrases.txt"] = phrases.phrases_file(corpus.preprocessing.phrases).encode()
    contents[f"runs/{CORPUS_FILE}"] = corpus_file(corpus)
    contents[f"baseline/{CORPUS_FILE}"] = corpus_file(corpus.shuffled(analysis.settings.seed))
    contents[MODEL_FILE] = files.packed(
        {kind: model.topic_words for kind, model in analysis.models.items()}
        | {"consensus_documents": analysis.consensus.doc_topics, "tree": analysis.clustering.tree}
        | {"pairwise": prototype.pairwise, "matched": prototype.matched}
    )
    checksums = {name: sha256(data).hexdigest() for name, data in contents.items()}
    summary = {
        "format": manifests.FORMAT_VERSION,
        "version": __version__,
        "options": asdict(analysis.options),
        "runs": analysis.runs.ids,
        "measure": measure_record(prototype.measure),
        "linkage": prototype.linkage,
        "consensus": analysis.consensus.version,
        "stability": asdict(analysis.stability),
        "halves": None if analysis.halves is None else analysis.halves.to_dict("index"),
        "methods": analysis.methods,
        "warnings": analysis.warnings,
        "models": checksums[MODEL_FILE],
        "results": sha256(json.dumps(checksums).encode()).hexdigest(),
    }
    contents[WORKBOOK] = spreadsheets.workbook_file(
        workbook_sheets(analysis.tables, analysis.options.model)
    )
    contents[SUMMARY] = json.dumps(summary, indent=1).encode()
    # The names come first, so that their words are never older than the stored models.
    contents = {codebook.FILE: spreadsheets.csv_file(analysis.codebook.table())} | contents
    replace_results(folder, contents, tell)
    analysis.summary = json.loads(contents[SUMMARY])


def restore(analysis: Analysis, saved: Saved) -> None:
    """Give an analysis the stored scores of its runs, so that it computes none of them again."""
    summary, arrays, runs = saved.summary, saved.arrays, analysis.runs
    measure: Measure = similarity.DEFAULT_MEASURE
    if record := summary["measure"]:
        measure = OUR_MEASURES[record["name"]](**record["settings"])
    analysis.prototype = Prototype(
        runs[: len(arrays["pairwise"])],
        arrays["pairwise"],
        arrays["matched"],
        measure,
        summary["linkage"],
    )
    analysis.stability = judged(analysis, summary["stability"])
    analysis.halves = None
    if summary["halves"]:
        analysis.halves = pd.DataFrame.from_dict(summary["halves"], "index").rename_axis("model")
    analysis.clustering = pruned_and_scored(arrays["tree"], runs[list(analysis.four_runs)])


def open_analysis(folder: files.PathLike) -> Analysis:
    """Open the results of :func:`analyse` or ``ldaproto fit``. Nothing is written.

    No corpus file is needed. The texts are not stored, so its report quotes no passages.
    """
    saved = Saved.read(folder)
    analysis = Analysis(saved.store.runs(reported_runs(saved.folder)), **asdict(saved.options))
    analysis.folder, analysis.summary = saved.folder, saved.summary
    analysis.consensus = saved.consensus(analysis.runs)
    if saved.summary:
        restore(analysis, saved)
        analysis.methods, analysis.warnings = saved.summary["methods"], saved.summary["warnings"]
    analysis.codebook.add(saved.rows, saved.models, saved.options.model)
    return analysis
