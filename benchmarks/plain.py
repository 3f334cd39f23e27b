"""How well two analyses of plain runs agree, if they report a run or topica's ensemble."""

from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any

import numpy as np
import topica
from scipy.optimize import linear_sum_assignment
from scipy.sparse import vstack

import ldaproto as lp
from benchmarks.shared import CORPORA, disjoint_pairs, pool
from ldaproto._utils.sparse import dot

SWEEPS = {"news": 1000, "newsgroups": 270, "speeches": 270, "commons": 1000}


def with_topica(runs: lp.Runs) -> lp.TopicModel:
    """topica's method "align". Its own search for the medoid run takes hours, so we name that."""
    cosine, k = lp.Cosine(), runs[0].n_topics
    features = [cosine.prepare(model.topic_words) for model in runs]
    pool, fit = vstack(features, format="csr"), []
    for topics in features:
        blocks = np.split(dot(topics, pool), len(runs), axis=1)
        fit.append(
            sum(block[linear_sum_assignment(block, maximize=True)].sum() for block in blocks)
        )
    models = [
        SimpleNamespace(topic_word=m.phi, doc_topic=m.theta, vocabulary=m.vocabulary) for m in runs
    ]
    result = topica.ensemble(models, method="align", reference=int(np.argmax(fit)), num_topics=k)
    return lp.Runs.from_arrays([result.topic_word], runs.vocabulary, [result.doc_topic])[0]


def row_for(name: str) -> dict[str, Any]:
    """The share of documents with the same main topic, as a mean over random splits."""
    make, k = CORPORA[name]
    sweeps = SWEEPS[name]
    runs = pool(f"{name}-plain-{sweeps}", make(), k, 208, seed=7, n_sweeps=sweeps, warm_up=0)
    methods = {
        "one run": lambda half: half[0],
        "prototype": lambda half: lp.select_prototype(half).model,
        "topica": with_topica,
    }
    row: dict[str, Any] = {"corpus": name, "sweeps": sweeps}
    for method, report in methods.items():
        same = [lp.agreement(report(a), report(b)).documents for a, b in disjoint_pairs(runs, 100)]
        row[method] = round(np.mean(same), 3)
    return row


def measure() -> Iterator[dict[str, Any]]:
    """A row for each corpus."""
    return map(row_for, CORPORA)
