"""Everything but the sampler: reading, comparing runs, and starting up."""

import math
import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd
import psutil
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform
from sklearn.feature_extraction.text import CountVectorizer

import ldaproto as lp
from benchmarks.shared import in_new_process, timed
from data.rebuild import SOURCES, raw_news, state_of_the_union


def row(name: str, work: Callable[[], Any]) -> dict[str, Any]:
    """One timing."""
    before = psutil.Process().memory_info().rss / 1e9
    _, seconds, memory = timed(work)
    return {"work": name, "seconds": round(seconds, 2), "gb": round(memory - before, 2)}


def scipy_linkage(runs: lp.Runs) -> None:
    """The clustering alone of one pair of runs, as often as there are pairs."""
    distances = squareform(1 - lp.topic_similarity(runs[:2]), checks=False)
    for _ in range(math.comb(len(runs), 2)):
        linkage(distances, "complete")


def on_runs(name: str, work: Callable[[lp.Runs], Any], store: Path, copies: int) -> dict[str, Any]:
    """Time work on stored runs. Each copy of a run has its topics in another order."""
    runs, random = lp.open_runs(store), np.random.default_rng(1)
    models = [
        replace(run, topic_words=run.topic_words[random.permutation(50)]) if copy else run
        for run in runs
        for copy in range(copies)
    ]
    work(runs[:3])
    return row(name, partial(work, lp.Runs.from_models(models)))


def comparing() -> Iterator[dict[str, Any]]:
    """On the first set of the study."""
    measures = lp.Cosine(), lp.JensenShannon(), lp.RankBiasedOverlap(), lp.AverageJaccard()
    cases = {
        "SciPy's linkage, 4,950 times": scipy_linkage,
        "prototype of 100 runs": lp.select_prototype,
        "the same on one core": partial(lp.select_prototype, n_jobs=1),
        "joint S-CLOP of 100 runs": lp.sclop,
        "consensus of 100 runs": lp.consensus,
    } | {
        f"prototype of 100 runs by {type(m).__name__}": partial(lp.select_prototype, measure=m)
        for m in measures
    }
    store = SOURCES.parent / "pools" / "first-set"
    lp.fit_runs(lp.datasets.news(), 50, n_sweeps=270, warm_up=0, store=store)
    for name, work in cases.items():
        yield in_new_process(on_runs, name, work, store, 1)
    name = "prototype of 1,000 runs (those, each in ten orders)"
    yield in_new_process(on_runs, name, lp.select_prototype, store, 10)


def count_vectorizer(path: Path) -> Any:
    """The usual way to count the words of a CSV file."""
    return CountVectorizer(stop_words="english").fit_transform(pd.read_csv(path)["text"].dropna())


def on_file(name: str, read: Callable[[Path], Any], path: Path) -> dict[str, Any]:
    """Time one reader."""
    return row(f"{name}, {path.stat().st_size / 1e6:.0f} MB", partial(read, path))


def reading() -> Iterator[dict[str, Any]]:
    """On the news file, and on numbered copies of its articles and of the speeches."""
    texts = [*pd.read_csv(raw_news())["text"].dropna(), *state_of_the_union()["text"]]
    copies = range(round(1e8 / sum(map(len, texts))))
    readers = {"read_csv and CountVectorizer": count_vectorizer, "read_corpus": lp.read_corpus}
    with TemporaryDirectory() as folder:
        large = Path(folder, "texts.csv")
        table = pd.DataFrame({"text": [f"{i} {text}" for i in copies for text in texts]})
        table.to_csv(large, index=False)
        for path in (raw_news(), large):
            for name, read in readers.items():
                yield in_new_process(on_file, name, read, path)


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
