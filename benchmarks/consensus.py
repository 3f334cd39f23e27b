"""How well two default analyses agree, and whether that comes from blurring."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy.optimize import linear_sum_assignment
from sklearn.metrics import adjusted_rand_score

import ldaproto as lp
from benchmarks.shared import CORPORA, disjoint_pairs, nine_tenths, pool
from ldaproto.findings.agreement import closeness
from ldaproto.models.settings import Defaults

LABELS = {"news": "section", "newsgroups": "label", "speeches": "president"}


def agreement_rows(name: str, runs: lp.Runs) -> Iterator[dict[str, Any]]:
    """The share of documents with the same main topic in two consensus models."""
    for size in (Defaults.n_runs // 4, Defaults.n_runs // 2, Defaults.n_runs):
        pairs = disjoint_pairs(runs, size)
        same = [lp.agreement(lp.consensus(a), lp.consensus(b)).documents for a, b in pairs]
        figures = {"mean": np.mean(same), "least": min(same), "most": max(same)}
        yield {"table": "agreement", "corpus": name, "runs": size} | {
            key: round(float(value), 3) for key, value in figures.items()
        }


def sample_row(name: str) -> dict[str, Any]:
    """The same for two default analyses that each lack another tenth of the documents."""
    make, k = CORPORA[name]
    a, b = (
        lp.consensus(pool(f"{name}-sample-{s}", nine_tenths(make(), s), k, Defaults.n_runs, seed=s))
        for s in (0, 1)
    )
    return {"table": "samples", "corpus": name, "mean": round(lp.agreement(a, b).documents, 3)}


def quality_rows(name: str, runs: lp.Runs, **more: Any) -> Iterator[dict[str, Any]]:
    """The consensus beside the median of sixteen plain runs of 1,000 sweeps."""

    def figures(model: lp.TopicModel) -> dict[str, float]:
        return {
            "coherence": np.nanmean(lp.coherence(model)),
            "largest topic": model.topic_shares.max(),
            "smallest topic": model.topic_shares.min(),
            "fewest documents": np.bincount(
                model.theta.argmax(axis=1), minlength=model.n_topics
            ).min(),
            "closest two topics": np.triu(closeness(model, model), 1).max(),
        } | {key.replace("_", " "): judge(model) for key, judge in more.items()}

    others = pool(f"{name}-plain-1000", runs.corpus, runs[0].n_topics, 16, seed=7, warm_up=0)
    plain, pooled = [figures(model) for model in others], figures(lp.consensus(runs))
    for figure, value in pooled.items():
        median = np.median([each[figure] for each in plain])
        yield {
            "table": "quality",
            "corpus": name,
            "figure": figure,
            "median run": round(float(median), 3),
            "consensus": round(float(value), 3),
        }


def label_agreement(column: str) -> Any:
    """The adjusted Rand index of a model's main topics and a column, where that is filled."""

    def judge(model: lp.TopicModel) -> float:
        labels = model.corpus.documents[column]
        return adjusted_rand_score(labels[labels != ""], model.theta.argmax(axis=1)[labels != ""])

    return judge


def measure() -> Iterator[dict[str, Any]]:
    """Rows for the three tables."""
    for name, (make, k) in CORPORA.items():
        runs = pool(name, make(), k, 2 * Defaults.n_runs, seed=7)
        labels = {"agreement_with_labels": label_agreement(LABELS[name])} if name in LABELS else {}
        yield from agreement_rows(name, runs)
        yield from quality_rows(name, runs[: Defaults.n_runs], **labels)
    yield from map(sample_row, ["newsgroups", "commons"])

    recent = lp.read_corpus(lp.datasets.state_of_the_union_file())
    is_test = np.arange(len(recent)) % 5 == 0
    runs, test = lp.fit_runs(recent.subset(~is_test), 20), recent.subset(is_test)
    yield from quality_rows(
        "recent speeches", runs, held_out_likelihood=lambda m: lp.held_out_likelihood(m, test)
    )

    corpus, phi, theta = lp.datasets.planted(25, 1000, n_words=1000, alpha=0.05, beta=0.03, seed=9)

    def errors(model: lp.TopicModel) -> tuple[float, float]:
        distance = np.abs(phi[:, None] - model.phi).sum(axis=2) / 2
        planted, found = linear_sum_assignment(distance)
        return distance[planted, found].mean(), np.abs(theta - model.theta[:, found]).sum(
            axis=1
        ).mean() / 2

    runs = lp.fit_runs(corpus, 25)
    yield from quality_rows(
        "planted", runs, error_in_phi=lambda m: errors(m)[0], error_in_theta=lambda m: errors(m)[1]
    )
