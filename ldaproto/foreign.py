"""Topic models to and from other tools. None of them is imported until its model is met."""

import gzip
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from ldaproto.checks import InputError
from ldaproto.files import PathLike
from ldaproto.inputs import as_vocabulary, as_weights
from ldaproto.model import TopicModel, shares

NEGLIGIBLE = 1e-6  # of a token: what is left of a pseudo-count once its prior is taken out


def _model(weights: Any, words: Any, **others: Any) -> TopicModel:
    counts = as_weights(weights, "The model's topics")
    return TopicModel(counts, as_vocabulary(words, counts.shape[1]), **others)


def _counts(pseudo_counts: Any, prior: Any = 0.0) -> Any:
    counts = np.asarray(pseudo_counts, float) - prior
    return np.where(counts > NEGLIGIBLE, counts, 0)


def as_topic_model(model: Any, vocabulary: Any = None) -> TopicModel:
    """A model of scikit-learn, gensim or tomotopy as counts without their prior."""
    if isinstance(model, TopicModel):
        return model
    if isinstance(model, tuple) and len(model) == 2:
        return as_topic_model(*model)
    if hasattr(model, "steps"):  # a scikit-learn pipeline
        return as_topic_model(model[-1], model[:-1])
    if hasattr(model, "components_"):
        return _from_scikit_learn(model, vocabulary)
    if hasattr(model, "get_topic_word_dist"):
        return _from_tomotopy(model)
    if hasattr(model, "get_topics"):  # gensim; only its LDA keeps expected counts
        sstats = getattr(getattr(model, "state", None), "sstats", None)
        weights = model.get_topics() if sstats is None else _counts(sstats)
        return _model(weights, [model.id2word[v] for v in range(weights.shape[1])])
    raise InputError(
        f"A {type(model).__name__} is not a fitted model of scikit-learn, gensim or tomotopy. Fit "
        "it first, or give its topics x words matrix to Runs.from_arrays."
    )


def _from_scikit_learn(model: Any, vocabulary: Any) -> TopicModel:
    if hasattr(vocabulary, "get_feature_names_out"):
        vocabulary = vocabulary.get_feature_names_out()
    if vocabulary is None and (vocabulary := getattr(model, "feature_names_in_", None)) is None:
        raise InputError(
            "A scikit-learn model does not know its words. Give the vectorizer too: "
            "Runs.from_models(models, vocabulary=vectorizer)."
        )
    if not hasattr(model, "topic_word_prior_"):  # NMF: the scale of a topic means nothing
        as_weights(model.components_, "The model's topics")
        return _model(shares(model.components_), vocabulary)
    alpha, beta = model.doc_topic_prior_, model.topic_word_prior_
    return _model(_counts(model.components_, beta), vocabulary, alpha=alpha, beta=beta)


def _from_tomotopy(model: Any) -> TopicModel:
    if not model.global_step:
        raise InputError("This tomotopy model is not trained. Call its train method first.")
    pseudo_counts = [model.get_topic_word_dist(k, normalize=False) for k in range(model.k)]
    counts = _counts(pseudo_counts, np.float32(model.eta))
    if np.allclose(counts, counts.round(), rtol=1e-6, atol=1e-3):  # float32 left its mark
        counts = counts.round()
    return _model(counts, model.used_vocabs, beta=model.eta)


def read_mallet(path: PathLike) -> TopicModel:
    """Read the file of MALLET's ``--output-state`` or ``--word-topic-counts-file``."""
    cells: Counter[tuple[int, int]] = Counter()
    docs: Counter[tuple[int, int]] = Counter()
    words: dict[str, int] = {}
    priors: dict[str, list[float]] = {}
    opener: Any = gzip.open if Path(path).suffix == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8") as file:
            is_state = file.read(4) == "#doc"
            file.seek(0)
            for line in filter(str.strip, file):
                fields = line.split()
                if fields[0] in {"#alpha", "#beta"}:
                    priors[fields[0]] = [float(value) for value in fields[2:]]
                elif is_state and fields[0] != "#doc":  # doc source position index word topic
                    cells[int(fields[-1]), words.setdefault(fields[-2], len(words))] += 1
                    docs[int(fields[0]), int(fields[-1])] += 1
                elif not is_state:  # index word topic:count ...
                    for topic, count in (field.split(":") for field in fields[2:]):
                        cells[int(topic), words.setdefault(fields[1], len(words))] += int(count)
        n_topics = max(len(priors.get("#alpha", [])), 1 + max(topic for topic, _ in cells))
    except (ValueError, IndexError, EOFError, OSError) as error:
        raise InputError(
            f"{path} cannot be read as the file of MALLET's --output-state or "
            f"--word-topic-counts-file ({error})."
        ) from None

    def matrix(counts: Counter[tuple[int, int]], shape: tuple[int, int]) -> csr_array:
        return csr_array((list(counts.values()), tuple(np.array(list(counts)).T)), shape)

    model = _model(matrix(cells, (n_topics, len(words))), list(words))
    if not is_state:
        return model
    alpha, beta = (float(np.mean(priors.get(name, 0))) for name in ("#alpha", "#beta"))
    return replace(
        model, doc_topics=matrix(docs, (max(docs)[0] + 1, n_topics)), alpha=alpha, beta=beta
    )


def to_pyldavis(model: TopicModel, **options: Any) -> Any:
    """The model as pyLDAvis's prepared data, with our topic numbers, from 0."""
    try:
        import pyLDAvis
    except ImportError:
        raise InputError("This needs one more library: pip install pyLDAvis") from None
    lengths, frequency = model.doc_topic_counts.sum(axis=1), model.topic_word_counts.sum(axis=0)
    return pyLDAvis.prepare(
        model.phi, model.theta, lengths, model.vocabulary, frequency,
        **{"sort_topics": False, "start_index": 0, "n_jobs": 1, **options},
    )  # fmt: skip
