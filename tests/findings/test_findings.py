"""Agreement, consensus and evidence."""

import numpy as np
import pytest
from scipy import stats
from scipy.optimize import linear_sum_assignment

import ldaproto as lp


def relabelled(model, order):
    arrays = model.topic_word_counts[order], model.doc_topic_counts[:, order]
    return lp.Runs.from_arrays([arrays[0]], model.vocabulary, [arrays[1]])[0]


def test_agreement_ignores_topic_numbers(runs):
    order = [3, 0, 5, 1, 2, 4]
    both = lp.agreement(runs[0], relabelled(runs[0], order))
    assert (both.documents, both.top_words) == (1, 1)
    assert both.pairs[:, 1].tolist() == np.argsort(order).tolist()
    assert both.theta_correlation == pytest.approx(1)


def test_agreement_on_a_case_worked_by_hand():
    topics = [[[5, 4, 0, 0], [0, 0, 5, 4]], [[0, 3, 5, 0], [5, 4, 0, 0]]]
    docs = [[[3, 1], [3, 1], [1, 3], [1, 3]], [[1, 3], [3, 1], [3, 1], [3, 1]]]
    both = lp.agreement(*lp.Runs.from_arrays(topics, doc_topic=docs))
    assert (both.documents, both.top_words) == (0.75, 0.75)


def test_the_consensus_is_a_model_of_the_corpus_whatever_the_order_of_runs(corpus, runs):
    pooled = lp.consensus(runs)
    assert pooled.topic_word_counts.sum(axis=0) == pytest.approx(
        corpus.counts.sum(axis=0), rel=1e-4
    )
    assert pooled.doc_topic_counts.sum(axis=1) == pytest.approx(corpus.counts.sum(axis=1), rel=1e-4)
    assert (lp.consensus(runs).theta == pooled.theta).all()
    assert lp.agreement(lp.consensus(runs[::-1]), pooled).documents > 0.97


def test_the_consensus_of_relabelled_copies_is_that_model(runs):
    orders = [np.random.default_rng(seed).permutation(6) for seed in range(5)]
    pooled = lp.consensus([relabelled(runs[0], order) for order in orders])
    by_size = np.argsort(-runs[0].topic_shares, kind="stable")
    np.testing.assert_allclose(
        pooled.topic_word_counts, runs[0].topic_word_counts[by_size], atol=0.1
    )


def test_the_consensus_is_nearer_the_planted_truth_and_more_repeatable_than_runs():
    corpus, phi, theta = lp.datasets.planted(12, n_documents=300, length=40, n_words=400, alpha=0.1)
    runs = lp.fit_runs(corpus, 12, n_runs=32, n_sweeps=100)

    def errors(model):
        distance = np.abs(phi[:, None] - model.phi).sum(axis=2)
        planted, found = linear_sum_assignment(distance)
        return distance[planted, found].mean(), np.abs(theta - model.theta[:, found]).mean()

    assert (errors(lp.consensus(runs)) < np.median([errors(run) for run in runs], axis=0)).all()
    same = lp.split_half_agreement(runs)["documents"]
    assert 1 - same["consensus"] < (1 - same["plain run"]) / 2


def test_evidence_names_support_splits_and_mergers():
    words = ["flour", "dough", "oven", "cake", "sail", "wind", "seed", "soil"]
    usual = np.array([[9, 8, 7, 6, 0, 0, 0, 0], [0, 0, 0, 0, 9, 8, 0, 0], [0, 0, 0, 0, 0, 0, 5, 4]])
    odd = [[9, 8, 0, 0, 0, 0, 0, 0], [0, 0, 7, 6, 0, 0, 0, 0], [0, 0, 0, 0, 9, 8, 5, 4]]
    docs = [np.eye(3), np.eye(3), np.eye(3)[:, ::-1], np.eye(3), [[1, 0, 0], [0, 0, 1], [0, 0, 1]]]
    runs = lp.Runs.from_arrays([usual, usual, usual[::-1], usual, odd], words, docs)
    found = lp.evidence(runs[0], runs)
    assert found.topics["support"].tolist() == [1, 1, 0.75]
    assert found.topics["firm_words"].tolist() == ["flour dough", "sail wind", ""]
    assert found.topics["splits_into"].tolist() == ["flour dough | oven cake (25% of runs)", "", ""]
    assert found.topics["merges_with"].tolist() == [
        "",
        "topic 2 (25% of runs)",
        "topic 1 (25% of runs)",
    ]
    assert found.certainty.tolist() == [1, 1, 0.75]


def test_topics_of_noise_have_no_support():
    corpus, support = lp.datasets.planted(n_topics=4, n_words=1000, beta=0.2)[0], []
    for each in (corpus, corpus.shuffled()):
        runs = lp.fit_runs(each, 4, 32, n_sweeps=100)
        support.append(lp.evidence(lp.consensus(runs), runs).topics["support"])
    assert support[0].min() > 0.9
    assert support[1].max() < 0.25


def test_a_copy_of_the_model_has_no_vote_and_other_documents_are_refused(corpus, runs):
    copy = lp.fit_runs(corpus, 6, n_runs=1, n_sweeps=40)[0]
    assert lp.evidence(copy, runs).runs.ids == runs.ids[1:]
    first, second = (
        lp.fit_runs(corpus.subset(range(i, i + 40)), 6, 2, n_sweeps=5) for i in (0, 40)
    )
    with pytest.raises(lp.InputError, match="different documents"):
        lp.evidence(first[0], second)


def test_counts_and_probabilities_weigh_the_same_in_a_consensus():
    pooled = lp.consensus(lp.Runs.from_arrays([[[900, 100]], [[0.5, 0.5]]]))
    assert pooled.phi[0] == pytest.approx([0.7, 0.3])


def test_shares_by_group_equal_plain_means(plain_runs):
    runs = plain_runs
    found, groups = lp.evidence(runs[0], runs), np.arange(80) % 2
    row, values = found.shares_by(groups).loc[3, 1], runs[0].theta[1::2, 3]
    assert row["share"] == pytest.approx(values.mean())
    assert row["documents_high"] == pytest.approx(
        values.mean() + stats.t.isf(0.025, 39) * values.std(ddof=1) / 40**0.5
    )
    aligned = found.aligned_shares()["topic_3"].to_numpy().reshape(11, 40, 2).mean(axis=1)
    assert row["runs_low"] == pytest.approx(np.quantile(aligned[:, 1], 0.025))
    gap = found.difference(groups, 1, 0).loc[3]
    assert (
        gap["same_sign"]
        == (np.sign(aligned[:, 1] - aligned[:, 0]) == np.sign(gap["difference"])).mean()
    )
