from dataclasses import asdict, replace

import numpy as np
import pytest
from conftest import spy_on_plans

import ldaproto as lp
from ldaproto import claims
from ldaproto.paper import study


def study_of(corpus, n_sets, **options):
    return lp.run_study(corpus, 6, n_sets, n_runs=4, n_sweeps=40, sizes=[3, 50], **options)


def test_a_study_equals_its_parts(corpus, plain_runs):
    study = study_of(corpus, 3)
    assert study.sizes == (3, 4)
    for s in range(3):
        chosen = lp.select_prototype(plain_runs[4 * s : 4 * s + 4])
        assert (study.pairwise[s] == chosen.pairwise).all()
        assert study.prototypes[1, s] == 4 * s + chosen.index
        assert study.prototypes[0, s] // 4 == s
    for prototypes, between in zip(study.prototypes, study.between, strict=True):
        assert (between == lp.pairwise_sclop(plain_runs[prototypes])).all()


def test_a_study_resumes_extends_and_mends_itself(corpus, plain_runs, tmp_path, monkeypatch):
    study_of(corpus, 2, store=tmp_path)
    (tmp_path / "set-0000.npz").write_bytes(b"cut off")
    asked = spy_on_plans(monkeypatch)
    resumed, whole = study_of(corpus, 3, store=tmp_path), study_of(corpus, 3, runs=plain_runs)
    assert asked == [[0, 1, 2, 3, 8, 9, 10, 11]]  # small sets share their batches
    for name in ("pairwise", "prototypes", "between"):
        assert (getattr(resumed, name) == getattr(whole, name)).all()
    with pytest.raises(lp.InputError, match="other settings"):
        study_of(corpus, 3, runs=plain_runs, seed=2)


def test_a_study_that_stops_keeps_the_runs_of_its_unscored_sets(corpus, tmp_path, monkeypatch):
    score_set = study._score_set

    def stop_at_set_1(folder, number, *rest):
        if number == 1:
            raise KeyboardInterrupt
        return score_set(folder, number, *rest)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(study, "_score_set", stop_at_set_1)
        study_of(corpus, 3, store=tmp_path)
    assert lp.open_runs(tmp_path / "unfinished").ids == list(range(4, 12))
    whole, asked = study_of(corpus, 3), spy_on_plans(monkeypatch)
    assert (study_of(corpus, 3, store=tmp_path).between == whole.between).all()
    assert not asked
    assert not (tmp_path / "unfinished").exists()


@pytest.mark.parametrize("sizes", [3, {3}, range(3, 4)])
def test_a_study_takes_its_sizes_in_any_form(corpus, plain_runs, sizes):
    assert lp.run_study(corpus, 6, 2, 4, n_sweeps=40, sizes=sizes, runs=plain_runs).sizes == (3, 4)


def test_a_study_takes_any_measure(corpus, plain_runs):
    study = study_of(corpus, 2, runs=plain_runs, measure=lp.Cosine())
    assert (
        study.between[1] == lp.pairwise_sclop(plain_runs[study.prototypes[1]], lp.Cosine())
    ).all()


def test_the_stored_study_has_the_papers_size_and_settings():
    study = lp.datasets.news_study()
    assert study.pairwise.shape == (100, 100, 100)
    assert study.sizes == (10, 20, 30, 40, 50, 100)
    assert (study.settings.n_topics, study.settings.n_sweeps) == (50, 270)
    assert study.settings.alpha == study.settings.beta == 1 / 50
    assert (study.prototypes // 100 == np.arange(100)).all()


def test_a_score_of_the_stored_study_can_be_computed_again():
    study, news = lp.datasets.news_study(), lp.datasets.news()
    assert study.corpus_fingerprint == news.fingerprint
    ids = study.prototypes[-1, [0, -1]]
    refitted = lp.fit_runs(news, ids=ids, progress=False, **asdict(study.settings))
    assert lp.pairwise_sclop(refitted)[0, 1] == study.between[-1, 0, -1]


def test_claims_hold_or_fail_as_the_scores_say():
    study = lp.datasets.news_study()
    claim = "The worst prototype of 50 beats the worst plain run"
    for score, verdict in [(1.0, "yes"), (0.1, "no")]:
        between = np.where(np.eye(study.n_sets), 1, np.full_like(study.between, score))
        figures, table = claims.compare_with_paper(replace(study, between=between))
        assert table.loc[claim, "holds"] == verdict
        assert (
            figures.loc["prototypes of 50, mean", "ours"]
            == f"{score:.3f} ({score:.3f} to {score:.3f})"
        )


def test_the_claims_are_differences_of_the_stored_scores():
    study = lp.datasets.news_study()
    n = study.n_sets
    plain = (study.pairwise.sum(axis=2) - 1) / (study.n_runs - 1)
    of = {
        size: (between.sum(axis=1) - 1) / (n - 1)
        for size, between in zip(study.sizes, study.between, strict=True)
    }
    gaps = [
        plain.max() - plain.min(),
        of[10].min() - plain.min(),
        of[50].min() - plain.min(),
        of[50].max() - plain.max(),
        of[50].min() - of[10].min(),
        of[50].max() - of[10].max(),
        of[100].min() - of[50].min(),
        of[10].max() - plain.max(),
    ]
    table = claims.compare_with_paper(study)[1]
    assert [cell.split()[0] for cell in table["ours"]] == [f"{gap:.3f}" for gap in gaps]
    assert table["paper"].tolist() == "0.081 0.046 0.066 0.018 0.020 0.015 0.010 0.003".split()
    assert table["holds"].tolist() == ["yes"] * 8  # as the README says


def test_figure_1_has_the_best_two_prototypes_the_worst_and_the_worst_plain_run():
    study = lp.datasets.news_study()
    *prototypes, plain = claims.figure_1_runs(study)
    score = dict(zip(study.prototypes[-1], study.between[-1].sum(axis=1), strict=True))
    ranked = sorted(score.values())
    assert [score[run] for run in prototypes] == pytest.approx([ranked[-1], ranked[-2], ranked[0]])
    totals = study.pairwise.sum(axis=2)
    assert totals[divmod(plain, study.n_runs)] == pytest.approx(totals.min())


def test_a_study_keeps_the_papers_sampler_if_it_is_given_warm_runs(corpus, runs):
    with pytest.warns(lp.ResultWarning, match="warm start"):
        study = study_of(corpus, 2, runs=runs)
    assert (study.pairwise == study_of(corpus, 2).pairwise).all()
