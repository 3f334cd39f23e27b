"""Whole fits, ours beside the peers', each with the log-likelihood that it reached."""

import re
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import tomotopy
from scipy.special import gammaln
from sklearn.decomposition import LatentDirichletAllocation

import ldaproto as lp
from benchmarks.shared import in_new_process, speeches, synthetic, timed
from ldaproto._utils.simd import native_width

Measured = dict[str, Any]


def joint_likelihood(n_kw: Any, n_dk: Any, prior: float) -> float:
    """log p(words, topics) a token, by one formula for every Gibbs sampler."""

    def part(counts: Any) -> float:
        mass = counts.shape[1] * prior
        rows = gammaln(mass) - gammaln(counts.sum(axis=1) + mass)
        return rows.sum() + (gammaln(counts[counts > 0] + prior) - gammaln(prior)).sum()

    return round(float((part(n_kw) + part(n_dk)) / n_kw.sum()), 3)


def documents(corpus: lp.Corpus) -> Iterator[list[str]]:
    """Each document's tokens, named by their columns."""
    names, counts = np.array([f"w{v}" for v in range(len(corpus.vocabulary))]), corpus.counts
    for first, end in zip(counts.indptr[:-1], counts.indptr[1:], strict=True):
        yield names[np.repeat(counts.indices[first:end], counts.data[first:end])].tolist()


def ours(corpus: lp.Corpus, k: int, sweeps: int, runs: int, cores: int = 1) -> Measured:
    """A whole call of fit_runs, after a tiny one that loads the compiled kernels."""
    lp.fit_runs(corpus.subset(range(20)), k, runs, n_sweeps=1, n_jobs=cores)
    fitted, seconds, memory = timed(
        lambda: lp.fit_runs(
            corpus, k, runs, n_sweeps=sweeps, n_jobs=cores, warm_up=0, progress=False
        )
    )
    likelihood = joint_likelihood(fitted[0].topic_word_counts, fitted[0].doc_topic_counts, 1 / k)
    return {
        "tool": "ldaproto",
        "runs": runs,
        "cores": cores,
        "seconds": seconds,
        "likelihood": likelihood,
        "gb": round(memory, 2),
    }


def with_avx2_only(corpus: lp.Corpus, k: int, sweeps: int) -> Measured:
    """Our 32 runs, compiled as for a processor without AVX-512."""
    target = {"NUMBA_CPU_NAME": "x86-64-v3", "NUMBA_CPU_FEATURES": "+avx2"}
    return in_new_process(ours, corpus, k, sweeps, 32, **target) | {"tool": "ldaproto, AVX2 only"}


def with_tomotopy(corpus: lp.Corpus, k: int, sweeps: int) -> Measured:
    """Training alone, with one worker and fixed priors."""
    model = tomotopy.LDAModel(k=k, alpha=1 / k, eta=1 / k, seed=1)
    model.optim_interval = 0
    for tokens in documents(corpus):
        model.add_doc(tokens)
    _, seconds, _ = timed(lambda: model.train(sweeps, workers=1))
    n_kw = np.zeros((k, len(corpus.vocabulary)))
    n_kw[:, : len(model.used_vocabs)] = lp.Runs.from_models([model])[0].topic_word_counts
    n_dk = np.array([np.bincount(doc.topics, minlength=k) for doc in model.docs])
    return {
        "tool": "tomotopy",
        "seconds": seconds,
        "likelihood": joint_likelihood(n_kw, n_dk, 1 / k),
    }


def with_mallet(corpus: lp.Corpus, k: int, sweeps: int) -> Measured:
    """The command train-topics, with one thread and fixed priors; its likelihood is its own."""
    with TemporaryDirectory() as folder:
        Path(folder, "in.txt").write_text(
            "\n".join(f"d x {' '.join(t)}" for t in documents(corpus))
        )

        def mallet(command: str) -> str:
            done = subprocess.run(
                ["mallet", *command.split()], cwd=folder, check=True, capture_output=True, text=True
            )
            return done.stderr

        mallet(r"import-file --input in.txt --output in.bin --keep-sequence --token-regex \S+")
        settings = (
            f"--num-topics {k} --num-iterations {sweeps} --alpha 1 --beta {1 / k} --random-seed 1"
        )
        log, seconds, _ = timed(lambda: mallet(f"train-topics --input in.bin {settings}"))
    likelihood = float(re.findall(r"LL/token: (\S+)", log)[-1])
    return {"tool": "MALLET", "seconds": seconds, "likelihood": round(likelihood, 3)}


def with_scikit_learn(corpus: lp.Corpus, k: int, sweeps: int) -> Measured:
    """A variational pass for every ten sweeps; its likelihood is a bound on log p(words)."""
    model, seconds, _ = timed(
        lambda: LatentDirichletAllocation(k, max_iter=sweeps // 10, random_state=1).fit(
            corpus.counts
        )
    )
    return {
        "tool": "scikit-learn",
        "seconds": seconds,
        "likelihood": round(-np.log(model.bound_), 3),
    }


def measure() -> Iterator[Measured]:
    """One row for each corpus, K, tool and number of runs."""
    news = lp.datasets.news
    peers = [with_tomotopy, *[with_mallet] * bool(shutil.which("mallet")), with_scikit_learn]
    narrower = [with_avx2_only] * (native_width() == 16)
    cases = [  # the corpus, K, sweeps, our (runs, cores), and the peers
        ("news", news, 50, 100, [(32, 1), (4, 1), (1, 1)], narrower + peers),
        ("news", news, 5, 100, [(32, 1)], peers[:1]),
        ("news", news, 20, 100, [(32, 1)], peers[:1]),
        ("news", news, 100, 50, [(32, 1)], peers[:1]),
        ("news", news, 200, 50, [(32, 1)], peers[:1]),
        ("news", news, 50, 30, [(100, 1), (100, 2)], peers[:1]),
        ("speeches", speeches, 45, 100, [(32, 1)], peers),
        ("synthetic, 1M", lambda: synthetic(10**6), 50, 10, [(100, 2)], peers[:1]),
        ("synthetic, 10M", lambda: synthetic(10**7), 50, 10, [(100, 2)], peers),
    ]
    for name, make, k, sweeps, sizes, tools in cases:
        corpus = make()
        rows = [ours(corpus, k, sweeps, *size) for size in sizes]
        for row in rows + [tool(corpus, k, sweeps) for tool in tools]:
            about = {"corpus": name, "tokens": corpus.n_tokens, "topics": k, "sweeps": sweeps}
            yield about | {"runs": 1, "cores": 1} | row | {"seconds": round(row["seconds"], 2)}
