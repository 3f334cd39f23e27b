import json
import shlex
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from hypothesis import settings

import ldaproto as lp
from ldaproto.cli.main import main
from ldaproto.sampler import workers as batches

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")

pytest_plugins = ["chromium"]
DATA = Path(__file__).parent / "data"


@pytest.fixture(scope="session")
def corpus():
    return lp.datasets.planted(n_topics=4, n_documents=80, length=40, n_words=60)[0]


@pytest.fixture(scope="session")
def runs(corpus):
    return lp.fit_runs(corpus, 6, n_runs=12, n_sweeps=40)


@pytest.fixture(scope="session")
def plain_runs(corpus):
    return lp.fit_runs(corpus, 6, n_runs=12, n_sweeps=40, warm_up=0)


@pytest.fixture(scope="session", params=["small-k8", "news-k50"])
def reference(request):
    """Runs fitted in R, and the R package's results for each measure."""
    path = DATA / "reference" / request.param
    results = json.loads(path.with_suffix(".json").read_text())["measures"]
    return lp.Runs.from_arrays(np.load(path.with_suffix(".npz"))["counts"]), results


def spy_on_plans(monkeypatch):
    """A list that gains the run numbers of each fit from now on."""
    asked, plan = [], batches.plan
    monkeypatch.setattr(batches, "plan", lambda ids, *a: (asked.append(ids), plan(ids, *a))[1])
    return asked


def assert_same_runs(first, second):
    assert first.ids == second.ids
    for a, b in zip(first, second, strict=True):
        np.testing.assert_array_equal(a.topic_word_counts, b.topic_word_counts)
        np.testing.assert_array_equal(a.doc_topic_counts, b.doc_topic_counts)
        np.testing.assert_array_equal(a.log_likelihood, b.log_likelihood)


def run(command, status=0):
    """Run a command line in this process."""
    result = CliRunner().invoke(main, shlex.split(command), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def contents(folder):
    """The bytes of each visible file in and below a folder."""
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("[!.]*") if p.is_file()}


THEMES = {
    "sea": "sail harbour anchor wave mast tide crew deck rudder buoy".split(),
    "oven": "flour yeast crust dough knead loaf sugar butter whisk pastry".split(),
    "court": "judge jury verdict appeal lawyer witness trial statute plea bail".split(),
    "garden": "tulip hedge compost spade seedling lawn weed rake orchard blossom".split(),
}


@pytest.fixture
def letters(tmp_path, monkeypatch):
    """An empty working folder with letters.csv, in which each letter has one of four themes."""
    random = np.random.default_rng(1)
    themes = random.choice(list(THEMES), 160, p=[0.4, 0.3, 0.2, 0.1])
    table = pd.DataFrame({"id": [f"L{n:03}" for n in range(160)], "theme": themes})
    table["desk"] = ["north", "south"] * 80
    table["text"] = [f"Xyzzy of the {' '.join(random.choice(THEMES[t], 25))}." for t in themes]
    table.to_csv(tmp_path / "letters.csv", index=False)
    monkeypatch.chdir(tmp_path)
    return table


FIT_LETTERS = "fit letters.csv --topics 4 --runs 6 --sweeps 60 --max-share 0.9 --out results"
