"""The consensus has no phantom topics, and its evidence is right on planted runs."""

import shutil

import numpy as np
import pandas as pd
import pytest
from conftest import DATA
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.optimize import nnls

import ldaproto as lp
from ldaproto.findings import mixtures
from ldaproto.findings.agreement import closeness

BLOCKS = np.kron(np.eye(12), np.arange(10, 0, -1)) * 50  # twelve topics with no word in common


def runs_of(*runs):
    """Each run is a list of topics, and each topic a list of blocks, or {block: weight}."""

    def topic(blocks):
        weights = blocks if isinstance(blocks, dict) else dict.fromkeys(blocks, 1)
        return sum(weight * BLOCKS[block] for block, weight in weights.items())

    return lp.Runs.from_arrays([[topic(blocks) for blocks in run] for run in runs])


def closest_two(model):
    return np.triu(closeness(model, model), 1).max()


def test_a_frequent_blend_gives_way_to_a_rarer_theme_of_its_own():
    apart = [[[0], [1], [2], [3], [rare]] for rare in (4, 4, 4, 4, 5, 6, 7)]
    merged = [[[0, 1], [2], [3], *rare] for rare in ([[4], [8]], [[9], [10]], [[11], [8]])]
    blended = [[[0, 1], [0], [1], [2], [3]]] * 6
    pooled = lp.consensus(runs_of(*apart, *merged, *blended))
    assert sorted(pooled.phi.argmax(axis=1) // 10) == [0, 1, 2, 3, 4]


def test_topics_that_some_runs_merge_are_taken_apart():
    pooled = lp.consensus(runs_of(*[[[0], [1], [2]]] * 6, *[[[0, 1], [2], [2]]] * 4))
    assert closest_two(pooled) < 0.15


def test_on_real_text_its_topics_are_as_distinct_as_a_runs_and_each_has_documents():
    runs = lp.fit_runs(lp.read_corpus(lp.datasets.state_of_the_union_file()), 20, 32)
    pooled = lp.consensus(runs)
    assert closest_two(pooled) < np.median([closest_two(run) for run in runs]) + 0.1
    assert np.bincount(pooled.theta.argmax(axis=1), minlength=20).min() > 10
    of_documents = pooled.doc_topic_counts.sum(axis=0)
    assert pooled.topic_word_counts.sum(axis=1) == pytest.approx(of_documents, rel=0.05)


@given(
    arrays(np.int64, (4, 3, 5), elements=st.integers(0, 3)).filter(lambda x: x.any(axis=2).all())
)
def test_any_runs_get_a_consensus_that_keeps_every_count(counts):
    pooled = lp.consensus(lp.Runs.from_arrays(counts))
    word_shares = counts.sum(axis=1) / counts.sum(axis=(1, 2))[:, None]
    expected = word_shares.mean(axis=0) * counts.sum() / 4
    assert pooled.topic_word_counts.sum(axis=0) == pytest.approx(expected)


def test_mixtures_and_losses_are_those_of_least_squares():
    random = np.random.default_rng(1)
    patterns, topics = (random.dirichlet(np.full(40, 0.1), n) ** 0.5 for n in (5, 8))
    close, alike = topics @ patterns.T, patterns @ patterns.T

    def best(row, kept):
        root = np.linalg.cholesky(alike[np.ix_(kept, kept)])
        weights = nnls(root.T, np.linalg.solve(root, row[kept] - mixtures.PRICE))[0]
        return weights, weights @ (row[kept] - mixtures.PRICE)

    found = (f(np.float32(close), np.float32(alike)) for f in (mixtures.mixtures, mixtures.losses))
    for row, weights, losses in zip(close, *found, strict=True):
        exact, explained = best(row, range(5))
        without = [best(row, np.delete(range(5), gone))[1] for gone in range(5)]
        assert weights == pytest.approx(exact, abs=3e-3)
        assert losses == pytest.approx(explained - np.array(without), abs=1e-3)


def evidence_for(model, *runs):
    first, *others = runs_of(model, *runs)
    return lp.evidence(first, others)


def test_a_theme_that_each_run_cuts_in_its_own_way_is_supported():
    found = evidence_for([[0, 1], [2, 3], [4]], [[0, 2], [1, 3], [4]], [[0, 3], [1, 2], [4]])
    assert found.topics["support"].tolist() == [1, 1, 1]
    assert all(found.topics["firm_words"])
    assert not found.splits
    assert not found.mergers


def test_topics_that_share_their_main_words_are_supported_by_a_run_that_has_them_as_one():
    others = [{4: 9}, {5: 9}, {6: 9}]
    three = [{0: 2, 1: 1}, {0: 2, 2: 1}, {0: 2, 3: 1}, *others]
    one = [{0: 6, 1: 1, 2: 1, 3: 1}, *others, [7], [8]]
    none = [*others, [7], [8], [9]]
    found = evidence_for(three, one, one, one, none)
    assert found.topics["support"].tolist() == [0.75, 0.75, 0.75, 1, 1, 1]


@pytest.mark.parametrize("minor", [1, 0.25])
def test_splits_and_mergers_are_named_where_they_are_planted_and_nowhere_else(minor):
    model = [{0: 1, 1: minor}, [2], {3: minor}, [4], [5], [6]]
    odd = [[0], {1: minor}, {2: 1, 3: minor}, [4], [5], [7]]
    other = [{0: 1, 1: minor}, [2], {3: minor}, [4], [5], [8]]
    found = evidence_for(model, odd, other)
    assert {k: split.share for k, split in found.splits.items()} == {0: 0.5}
    assert found.mergers == {1: (2, 0.5), 2: (1, 0.5)}
    assert found.topics["support"][[0, 3, 4, 5]].tolist() == [1, 1, 1, 0]


def test_a_small_topic_that_runs_lose_in_an_unrelated_one_is_not_supported():
    found = evidence_for([[0], {1: 0.3}, [2]], *[[{0: 1, 1: 0.3}, [2], [3]]] * 2)
    assert found.topics["support"].tolist() == [1, 0, 1]


@pytest.fixture
def old(tmp_path):
    return shutil.copytree(DATA / "results-0.1.0", tmp_path / "old")


def again(folder, more):
    runs = lp.open_runs(folder)
    return lp.analyse(
        runs.corpus, runs.settings.n_topics, len(runs) + more, out=folder,
        n_sweeps=runs.settings.n_sweeps, progress=False,
    )  # fmt: skip


def test_an_old_folder_keeps_the_consensus_of_its_tables(old):
    stored = pd.read_csv(old / "consensus-documents.csv").filter(regex=r"^topic_")
    words = pd.read_csv(old / "consensus-topics.csv")["words"].tolist()
    for analysis in (lp.open_analysis(old), again(old, 0), lp.open_analysis(old)):
        assert analysis.consensus.version == 1
        assert analysis.consensus.summary(20)["words"].tolist() == words
        np.testing.assert_allclose(analysis.consensus.theta, stored, atol=1e-6)


def test_an_old_folder_that_has_lost_its_table_keeps_the_topics(old):
    whole = lp.open_analysis(old).consensus
    (old / "consensus-documents.csv").unlink()
    both = lp.agreement(whole, lp.open_analysis(old).consensus)
    assert both.top_words == 1
    assert both.documents > 0.7


def test_more_runs_in_an_old_folder_announce_the_new_method(old):
    with pytest.warns(lp.ResultWarning, match="version 1 of the method"):
        again(old, 2)
    assert lp.open_analysis(old).consensus.version == 2
