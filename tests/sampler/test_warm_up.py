import shutil
from pathlib import Path

import numpy as np
import pytest
from conftest import DATA, FIT_LETTERS, assert_same_runs, run, spy_on_plans
from hypothesis import given
from hypothesis import strategies as st

import ldaproto as lp
from ldaproto.models.settings import Settings
from ldaproto.sampler.warm_up import flat_priors, priors_by_sweep

priors = st.floats(1e-6, 1e3)


@given(st.integers(1, 300), st.floats(0, 1), priors, priors, st.integers(1, 5000))
def test_the_priors_fall_geometrically_to_the_users_and_never_below(n, share, alpha, beta, length):
    settings, lengths = Settings.checked(7, n, alpha, beta, warm_up=share), np.full(50, length)
    found = np.array(list(priors_by_sweep(settings, lengths, 900)))
    flat, own = np.array(flat_priors(settings, lengths, 900)), np.array([alpha, beta])
    warmth = np.maximum(settings.warm_sweeps - np.arange(n), 0) / max(settings.warm_sweeps, 1)
    np.testing.assert_allclose(found, own * (flat / own) ** warmth[:, None], rtol=1e-9)
    assert (found >= own).all()
    assert found[-1].tolist() == [alpha, beta]


def test_priors_that_are_flat_already_give_the_plain_runs(corpus):
    flat = {"n_runs": 2, "n_sweeps": 10, "alpha": 50, "beta": 50}
    assert_same_runs(lp.fit_runs(corpus, 4, **flat), lp.fit_runs(corpus, 4, warm_up=0, **flat))


def test_a_warm_start_finds_likelier_states_on_real_text():
    corpus = lp.read_corpus(lp.datasets.state_of_the_union_file())
    warm, plain = (
        [run.log_likelihood[100] for run in lp.fit_runs(corpus, 20, 8, n_sweeps=100, warm_up=share)]
        for share in (None, 0)
    )
    assert min(warm) > max(plain)


def test_a_store_of_plain_runs_resumes_without_the_setting(tmp_path):
    folder = shutil.copytree(DATA / "format-1", tmp_path / "results") / "runs"
    corpus = lp.open_runs(folder).corpus
    more = lp.fit_runs(corpus, 3, 5, n_sweeps=20, store=folder)
    assert_same_runs(more, lp.fit_runs(corpus, 3, 5, n_sweeps=20, warm_up=0))
    with pytest.raises(lp.InputError, match="warm_up"):
        lp.fit_runs(corpus, 3, 5, n_sweeps=20, store=folder, warm_up=0.5)


@pytest.mark.parametrize("share", [0, 0.5])
def test_a_folder_remembers_its_warm_up_and_states_it(letters, monkeypatch, share):
    run(f"{FIT_LETTERS} --warm-up {share}")
    asked = spy_on_plans(monkeypatch)
    run(FIT_LETTERS)
    analysis = lp.open_analysis("results")
    assert (analysis.settings.warm_up, asked) == (share, [])
    assert ("over the first 30 sweeps" in analysis.methods) == bool(share)
    assert f"--warm-up {float(share)}" in Path("results/methods.md").read_text("utf-8")
