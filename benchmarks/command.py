"""The time of each step of ``ldaproto fit`` with default settings."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import pandas as pd

import ldaproto as lp
from benchmarks.shared import commons_texts, posts


def seconds_by_step(texts: list[str], n_topics: int, **options: Any) -> dict[str, float]:
    """From the file to the finished folder."""
    began = {}

    def begin(step: str) -> None:
        began[step] = time.perf_counter()

    @contextmanager
    def steps(*_: Any) -> Iterator[Callable[[str], None]]:
        yield begin

    with (
        TemporaryDirectory() as name,
        patch.object(import_module("ldaproto.results.analyse"), "steps", steps),
    ):
        pd.DataFrame({"text": texts}).to_csv(file := Path(name, "texts.csv"), index=False)
        begin("reading")
        corpus = lp.read_corpus(file, text="text", language="en")
        begin("sampling")
        lp.analyse(corpus, n_topics, out=Path(name, "results"), progress=False, **options)
        begin("end")
    return pd.Series(began).diff().shift(-1).dropna().round(1).to_dict()


def measure() -> Iterator[dict[str, Any]]:
    """The usual size, and then ten times the documents, and ten and 25 times the topics."""
    seconds_by_step(commons_texts(), 20, n_sweeps=5)  # compiles
    for name, texts, n_topics in [
        ("commons", commons_texts(), 20),
        ("newsgroups", posts().data, 20),
        ("commons", commons_texts(), 200),
        ("commons", commons_texts(), 500),
    ]:
        size = {"corpus": name, "documents": len(texts), "topics": n_topics}
        yield size | seconds_by_step(texts, n_topics)
