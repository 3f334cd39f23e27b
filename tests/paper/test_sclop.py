import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

import ldaproto as lp
from ldaproto._utils import checks
from ldaproto.paper import pairs
from ldaproto.paper.clustering import LINKAGES, agglomerate
from ldaproto.paper.pruning import prune

TIED_DISTANCES = arrays(
    float, 28, elements=st.sampled_from([0.25, 0.5, 0.75, 1]), fill=st.nothing()
)


def naive_tree(distance, combine):
    clusters, tree = {i: (i, [i]) for i in range(len(distance))}, []
    while len(clusters) > 1:
        height, i, j = min(
            (combine(distance[np.ix_(clusters[i][1], clusters[j][1])]), i, j)
            for i, j in itertools.combinations(sorted(clusters), 2)
        )
        (left, first), (right, second) = clusters[i], clusters.pop(j)
        clusters[i] = len(distance) + len(tree), first + second
        tree.append([min(left, right), max(left, right), height, len(first + second)])
    return tree


def all_cuts(node):
    if node.is_leaf() or node.dist < 1:
        yield [node.pre_order()]
    if not node.is_leaf():
        yield from (a + b for a in all_cuts(node.left) for b in all_cuts(node.right))


@given(TIED_DISTANCES, st.sampled_from([(0, np.max), (2, np.min)]))
def test_ties_merge_the_lowest_pair_first(condensed, linkage):
    distance = squareform(condensed)
    assert agglomerate(distance.copy(), linkage[0]).tolist() == naive_tree(distance, linkage[1])


@pytest.mark.parametrize("linkage", LINKAGES)
def test_without_ties_the_tree_is_scipys(linkage):
    condensed = np.random.default_rng(1).random(60 * 59 // 2)
    ours = agglomerate(squareform(condensed), LINKAGES.index(linkage))
    np.testing.assert_allclose(ours, hierarchy.linkage(condensed, linkage))


@given(TIED_DISTANCES, st.permutations([0, 0, 0, 1, 1, 1, 2, 2]), st.integers(0, 2))
def test_pruning_equals_brute_force(condensed, run_of, linkage):
    tree, run_of = agglomerate(squareform(condensed), linkage), np.array(run_of)

    def cost(cut):
        counts = [np.bincount(run_of[cluster], minlength=3) for cluster in cut]
        return sum(np.abs(t - 1).mean() * t.sum() for t in counts)

    disparity, labels = prune(tree, run_of)
    cuts = list(all_cuts(hierarchy.to_tree(tree)))
    ours = [np.flatnonzero(labels == label).tolist() for label in range(labels.max() + 1)]
    assert disparity == pytest.approx(min(map(cost, cuts))) == cost(ours)
    assert sorted(ours) in [sorted(map(sorted, cut)) for cut in cuts]


@pytest.mark.filterwarnings("ignore::ldaproto.ResultWarning")
@given(
    arrays(np.int64, (9, 6), elements=st.integers(0, 1), fill=st.nothing()),
    st.sampled_from(LINKAGES),
)
def test_pairwise_scores_equal_joint_ones_for_any_numbers_of_topics(counts, linkage):
    runs = lp.Runs.from_arrays([counts[:2], counts[2:6], counts[6:]])
    scores = lp.pairwise_sclop(runs, linkage=linkage)
    for i, j in itertools.combinations(range(3), 2):
        assert (
            scores[j, i]
            == scores[i, j]
            == pytest.approx(lp.sclop(runs[[i, j]], linkage=linkage).score)
        )


def test_blocks_do_not_change_pairwise_scores(runs, monkeypatch):
    whole = lp.pairwise_sclop(runs)
    monkeypatch.setattr(pairs, "TOPICS_A_BLOCK", 30)
    assert (lp.pairwise_sclop(runs) == whole).all()


def test_unrelated_topics_never_match():
    runs = lp.Runs.from_arrays([[[5, 0, 0], [0, 5, 0]], [[5, 0, 0], [0, 0, 5]]])
    assert lp.sclop(runs).score == lp.pairwise_sclop(runs)[0, 1] == 0.5


def test_tied_runs_are_decided_by_matched_similarity_and_it_is_said():
    topics = [[1, 1, 1, 0, 0], [0, 1, 1, 1, 0], [0, 0, 1, 1, 1]]
    prototype = lp.select_prototype(lp.Runs.from_arrays([[topic] for topic in topics]))
    assert (prototype.tied, prototype.index) == ([0, 1, 2], 1)
    assert "3 runs tie" in repr(prototype)


def test_the_held_out_score_leaves_each_run_out(reference):
    runs = reference[0][:6]
    scores = []
    for left_out in range(6):
        rest = [i for i in range(6) if i != left_out]
        scores.append(
            lp.pairwise_sclop(runs)[rest[lp.select_prototype(runs[rest]).index], left_out]
        )
    assert lp.select_prototype(runs).held_out_score == pytest.approx(np.mean(scores))


def test_meaningless_scores_are_named(runs):
    with pytest.raises(lp.InputError, match="at least 2, not 1"):
        lp.sclop(runs[:1])
    with pytest.warns(lp.ResultWarning, match="Two runs always tie"):
        lp.select_prototype(runs[:2])
    with pytest.warns(lp.ResultWarning, match="identical"):
        lp.sclop(runs[[0, 0]])
    with pytest.warns(lp.ResultWarning, match="12 topics have no word above the bound"):
        lp.sclop(runs[:2], lp.Jaccard(absolute=10**6))


def test_too_many_topics_are_refused(runs):
    with pytest.raises(lp.InputError, match="pairwise_sclop"):
        lp.sclop(runs[[0] * (checks.MAX_JOINT_TOPICS // 6 + 1)])


def test_a_few_good_matches_on_noise_do_not_make_a_corpus_weak():
    assert not lp.Stability(0.89, 0.61, shuffled_sclop=0.48, shuffled_matched=0.48).is_weak


def test_the_baseline_tells_structure_from_noise():
    corpus = lp.datasets.planted(n_topics=6, n_words=500)[0]
    assert not lp.Stability(1, 0.98, shuffled_sclop=0.92, shuffled_matched=0.9).is_weak
    verdicts = [
        lp.stability_with_baseline(lp.fit_runs(each, 6, 8, n_sweeps=100)).verdict
        for each in (corpus, corpus.shuffled(seed=2))
    ]
    assert [verdict.split(":")[0] for verdict in verdicts] == ["Good", "Weak"]
