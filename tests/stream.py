"""Print a fingerprint of known runs. It needs only the library, so it also runs under emulation."""

import hashlib

import numpy as np

import ldaproto as lp


def fingerprint():
    return f"{_of_runs(warm_up=0)} {_of_runs(warm_up=0.8)}"


def _of_runs(warm_up):
    counts = np.arange(30 * 40).reshape(30, 40) ** 2 % 11 // 4
    corpus, digest = lp.Corpus.from_counts(counts), hashlib.sha256()
    for n_topics, n_runs in [(3, 1), (13, 17)]:
        for model in lp.fit_runs(
            corpus, n_topics, n_runs, seed=5, n_sweeps=25, n_jobs=1, warm_up=warm_up
        ):
            digest.update(model.topic_word_counts.astype("<i8").tobytes())
            digest.update(model.doc_topic_counts.astype("<i8").tobytes())
    return digest.hexdigest()[:16]


if __name__ == "__main__":
    print(fingerprint())
