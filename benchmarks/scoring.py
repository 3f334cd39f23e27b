"""Everything but the sampler: reading, comparing runs, and starting up."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd
import psutil
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform
from sklearn.feature_extraction.text import CountVectorizer

import ldaproto as lp
from benchmarks.shared import timed
from data.rebuild import raw_news, state_of_the_union


def row(name: str, work: Callable[[], Any]) -> dict[str, Any]:
    """One timing."""
    before = psutil.Process().memory_info().rss / 1e9
    _, seconds, memory = timed(work)
    return {"work": name, "seconds": round(seconds, 2), "gb": round(memory - before, 2)}


def comparing() -> Iterator[dict[str, Any]]:
    """On runs of the news corpus. Few sweeps leave more words in each topic, which costs more."""
    runs = lp.fit_runs(lp.datasets.news(), 50, n_sweeps=20, progress=False)
    measures = lp.Cosine(), lp.JensenShannon(), lp.RankBiasedOverlap(), lp.AverageJaccard()
    for measure in (lp.Jaccard(), *measures):
        lp.select_prototype(runs[:3], measure)
    lp.consensus(runs[:3])
    distances = squareform(1 - lp.topic_similarity(runs[:2]), checks=False)
    yield row(
        "SciPy's linkage, 4,950 times",
        lambda: [linkage(distances, "complete") for _ in range(4950)],
    )
    yield row("prototype of 100 runs", lambda: lp.select_prototype(runs))
    yield row("the same on one core", lambda: lp.select_prototype(runs, n_jobs=1))
    yield row("joint S-CLOP of 100 runs", lambda: lp.sclop(runs))
    yield row("consensus of 100 runs", lambda: lp.consensus(runs))
    for measure in measures:
        yield row(
            f"prototype of 100 runs by {type(measure).__name__}",
            lambda m=measure: lp.select_prototype(runs, m),
        )
    random = np.random.default_rng(1)
    many = lp.Runs.from_arrays(
        run.topic_words[random.permutation(50)] for run in runs for _ in range(10)
    )
    yield row(
        "prototype of 1,000 runs (those, each in ten orders)", lambda: lp.select_prototype(many)
    )


def reading() -> Iterator[dict[str, Any]]:
    """On the news articles and the speeches, numbered so that no copy is a duplicate."""
    texts = [*pd.read_csv(raw_news())["text"].dropna(), *state_of_the_union()["text"]]
    copies = round(1e8 / sum(map(len, texts)))
    with TemporaryDirectory() as folder:
        path = f"{folder}/texts.csv"
        pd.DataFrame({"text": [f"{i} {text}" for i in range(copies) for text in texts]}).to_csv(
            path, index=False
        )
        count = CountVectorizer(stop_words="english").fit_transform
        yield row("read_csv and CountVectorizer, 100 MB", lambda: count(pd.read_csv(path)["text"]))
        yield row("read_corpus, 100 MB", lambda: lp.read_corpus(path))


def starting() -> Iterator[dict[str, Any]]:
    """New processes, once the kernels have been compiled."""

    def command(*words: Any) -> float:
        start = [sys.executable, "-m", "ldaproto", *words]
        return round(timed(lambda: subprocess.run(start, check=True, capture_output=True))[1], 2)

    yield {"work": "ldaproto --help", "seconds": command("--help")}
    with TemporaryDirectory() as folder:
        tiny = "fit", lp.datasets.state_of_the_union_file(), "--topics=5", "--runs=8", "--sweeps=10"
        command(*tiny, f"--out={folder}/first")
        yield {
            "work": "a tiny ldaproto fit, second start",
            "seconds": command(*tiny, f"--out={folder}/second"),
        }


def measure() -> Iterator[dict[str, Any]]:
    """One row for each piece of work."""
    for part in (comparing, reading, starting):
        yield from part()
