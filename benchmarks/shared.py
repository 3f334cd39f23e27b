"""The benchmarks' corpora and clocks."""

import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context
from typing import Any
from unittest.mock import patch

import numpy as np
import pandas as pd
import psutil
from scipy.sparse import csr_array

import ldaproto as lp
from data.rebuild import state_of_the_union


def timed(work: Callable[[], Any]) -> tuple[Any, float, float]:
    """The result, the seconds, and the most memory that this process held meanwhile, in GB."""
    process, done, seen = psutil.Process(), threading.Event(), []

    def watch() -> None:
        while not seen or not done.wait(0.05):
            seen.append(process.memory_info().rss)

    (watcher := threading.Thread(target=watch, daemon=True)).start()
    started = time.perf_counter()
    result = work()
    seconds = time.perf_counter() - started
    done.set()
    watcher.join()
    return result, seconds, max(seen) / 1e9


def in_new_process(function: Callable[..., Any], *arguments: Any, **environment: str) -> Any:
    """Call a function where no earlier work has left freed memory or compiled code."""
    with patch.dict(os.environ, environment), ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


@cache
def speeches() -> lp.Corpus:
    """All State of the Union addresses, by paragraph."""
    table = state_of_the_union()
    return lp.Corpus.from_texts(table["text"], "en", metadata=table[["president"]])


def newsgroups() -> lp.Corpus:
    """The training part of 20 Newsgroups."""
    from sklearn.datasets import fetch_20newsgroups

    posts = fetch_20newsgroups(subset="train", remove=("headers", "footers", "quotes"))
    return lp.Corpus.from_texts(posts.data, "en", metadata=pd.DataFrame({"label": posts.target}))


def synthetic(n_tokens: int, n_words: int = 30_000, length: int = 250) -> lp.Corpus:
    """Documents drawn from 50 planted topics."""
    random, n_documents = np.random.default_rng(1), n_tokens // length
    theta = random.dirichlet(np.full(50, 0.05), n_documents)
    docs, words = [], []
    for counts in random.multinomial(length, theta).T:
        docs.append(np.repeat(np.arange(n_documents, dtype=np.int32), counts))
        phi = random.dirichlet(np.full(n_words, 0.01))
        words.append(random.choice(n_words, counts.sum(), p=phi).astype(np.int32))
    cells = np.concatenate(docs), np.concatenate(words)
    return lp.Corpus.from_counts(
        csr_array((np.ones(n_tokens, np.int32), cells), (n_documents, n_words))
    )
