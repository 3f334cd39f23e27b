import itertools
import os
import re
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
import stream
from conftest import assert_same_runs
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.optimize import linear_sum_assignment
from scipy.special import gammaln
from scipy.stats import chisquare

import ldaproto as lp
from ldaproto.sampler import chains, gibbs

# Stored runs and the stored study rest on this. If it changes, SAMPLER_VERSION must too.
STREAM = {1: "dc91e97c6fd5605e a1ff903bdb95455b"}  # plain runs, and warm ones
TINY = np.array([[2, 1, 0], [0, 0, 1]])


def log_joint(n_kw, n_dk, alpha, beta):
    def log_dirichlet_multinomial(counts, prior):
        size = counts.shape[1]
        rows = gammaln(size * prior) - gammaln(counts.sum(axis=1) + size * prior)
        return rows.sum() + (gammaln(counts + prior) - gammaln(prior)).sum()

    return log_dirichlet_multinomial(n_kw, beta) + log_dirichlet_multinomial(n_dk, alpha)


def posterior(n_topics, alpha, beta):
    """The exact probability of each pair of count tables, over all assignments of topics."""
    docs, words = np.array([cell for cell, n in np.ndenumerate(TINY) for _ in range(n)]).T
    weights = Counter()
    for topics in itertools.product(range(n_topics), repeat=len(docs)):
        n_kw, n_dk = np.zeros((n_topics, 3), np.int64), np.zeros((2, n_topics), np.int64)
        np.add.at(n_kw, (topics, words), 1)
        np.add.at(n_dk, (docs, topics), 1)
        weights[n_kw.tobytes() + n_dk.tobytes()] += np.exp(log_joint(n_kw, n_dk, alpha, beta))
    return {state: weight / weights.total() for state, weight in weights.items()}


@pytest.mark.parametrize("n_topics", [2, 5])
def test_runs_follow_the_enumerated_posterior_and_no_other(n_topics):
    corpus = lp.Corpus.from_counts(TINY)
    runs = lp.fit_runs(corpus, n_topics, 12_000, n_sweeps=30, alpha=0.6, beta=0.3, trace_points=1)
    seen = Counter(m.topic_word_counts.tobytes() + m.doc_topic_counts.tobytes() for m in runs)

    def p_value(alpha, beta):
        exact = posterior(n_topics, alpha, beta)
        return chisquare([seen[s] for s in exact], [p * len(runs) for p in exact.values()]).pvalue

    assert p_value(0.6, 0.3) > 0.01
    assert p_value(0.8, 0.3) < 1e-4
    assert p_value(0.6, 0.4) < 1e-4


def test_planted_topics_are_recovered():
    corpus, phi, theta = lp.datasets.planted(n_topics=5, n_documents=400, length=100)
    model = lp.select_prototype(lp.fit_runs(corpus, 5, 8, n_sweeps=150)).model
    distance = np.abs(phi[:, None] - model.phi).sum(axis=2) / 2
    planted, found = linear_sum_assignment(distance)
    assert distance[planted, found].max() < 0.06
    assert np.abs(theta - model.theta[:, found]).mean() < 0.03


@pytest.mark.parametrize(
    ("first", "n_runs", "n_jobs"), [(0, 12, 1), (3, 1, 1), (5, 2, 1), (2, 7, 2), (1, 9, 5)]
)
def test_a_run_is_the_same_in_any_batch(corpus, runs, first, n_runs, n_jobs):
    again = lp.fit_runs(corpus, 6, n_runs, n_sweeps=40, first_run=first, n_jobs=n_jobs)
    assert_same_runs(again, runs[first : first + n_runs])


def test_runs_by_number_come_in_the_order_asked_for(corpus, runs):
    assert_same_runs(lp.fit_runs(corpus, 6, ids=[9, 2], n_sweeps=40), runs[[9, 2]])


def test_the_stream_is_frozen():
    assert stream.fingerprint() == STREAM[gibbs.SAMPLER_VERSION]


def test_the_order_of_blocks_is_frozen():
    counts = np.arange(3000 * 500).reshape(3000, 500) % 7 // 2  # two blocks
    tokens = chains.Layout.of(lp.Corpus.from_counts(counts).counts).tokens
    words, docs = np.repeat(tokens.words[:-2], np.diff(tokens.starts)), tokens.docs[:-2]
    is_second = np.cumsum(counts.sum(axis=1)) - counts.sum(axis=1) >= counts.sum() / 2
    assert (np.lexsort((docs, words, is_second[docs])) == np.arange(counts.sum())).all()
    model = lp.fit_runs(lp.Corpus.from_counts(counts), 3, n_runs=1, n_sweeps=2)[0]
    assert (model.topic_word_counts.sum(axis=0) == counts.sum(axis=0)).all()


def test_sixteen_lanes_give_the_same_stream(monkeypatch):
    monkeypatch.setattr(chains, "native_width", lambda: 16)
    assert stream.fingerprint() == STREAM[gibbs.SAMPLER_VERSION]


def test_a_generic_processor_gives_the_same_stream():
    environment = os.environ | {"NUMBA_CPU_NAME": "generic"}
    output = subprocess.check_output([sys.executable, stream.__file__], env=environment, text=True)
    assert output.strip() == STREAM[gibbs.SAMPLER_VERSION]


def test_the_kernel_compiles_for_arm_without_fused_arithmetic(corpus, monkeypatch):
    import llvmlite.binding as llvm
    from numba import njit
    from numba.core.codegen import CPUCodeLibrary

    modules, add = [], CPUCodeLibrary.add_ir_module
    monkeypatch.setattr(
        CPUCodeLibrary, "add_ir_module", lambda s, m: (modules.append(str(m)), add(s, m))
    )
    monkeypatch.setattr(gibbs, "sweep", njit(error_model="numpy")(gibbs.sweep.py_func))
    lp.fit_runs(corpus, 6, n_runs=8, n_sweeps=1, n_jobs=1)
    source = next(module for module in modules if "llvm.prefetch" in module)
    assert "llvm.x86" not in source

    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple("aarch64-unknown-linux-gnu").create_target_machine()
    module = llvm.parse_assembly(source)
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    assembly = machine.emit_assembly(module)
    assert re.search(r"fmul\s+v\d+\.4s", assembly)
    assert not re.search(r"\bfn?m(la|ls|add|sub)\b", assembly)


@given(
    arrays(np.int64, (4, 5), elements=st.integers(0, 6)).filter(np.any),
    st.sampled_from([1, 2, 4, 7, 300]),
    st.sampled_from([1e-10, 0.1, 1e6]),
    st.sampled_from([1e-10, 0.1, 1e6]),
)
def test_counts_are_conserved_and_the_trace_is_their_likelihood(counts, n_topics, alpha, beta):
    corpus = lp.Corpus.from_counts(counts)
    for model in lp.fit_runs(corpus, n_topics, 8, n_sweeps=5, alpha=alpha, beta=beta, n_jobs=1):
        n_kw, n_dk = model.topic_word_counts, model.doc_topic_counts
        assert (n_kw.sum(axis=0) == counts.sum(axis=0)).all()
        assert (n_dk.sum(axis=1) == counts.sum(axis=1)).all()
        assert (n_kw.sum(axis=1) == n_dk.sum(axis=0)).all()
        assert model.log_likelihood[5] == pytest.approx(
            log_joint(n_kw, n_dk, alpha, beta), abs=1e-4
        )


def test_no_count_overflows():
    counts = np.array([[200_000, 3], [1, 2]])
    model = lp.fit_runs(lp.Corpus.from_counts(counts), 2, n_runs=1, n_sweeps=3)[0]
    assert model.doc_topic_counts.sum(axis=1).tolist() == [200_003, 3]
    assert model.topic_word_counts.sum(axis=0).tolist() == [200_001, 5]
