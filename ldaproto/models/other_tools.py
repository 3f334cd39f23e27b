"""Topic models to and from other tools. None of them is imported until its model is met."""

import gzip
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from ldaproto._utils.checks import InputError
from ldaproto._utils.files import PathLike
from ldaproto.corpus.inputs import as_vocabulary, as_weights
from ldaproto.models.topic_model import TopicModel, shares

NEGLIGIBLE = 1e-6  # of a token: what is left of a pseudo-count once its prior is taken out
# The lines of MALLET's files. A word, and the name of its source, may hold spaces.
_STATE = re.compile(r"(?P<doc>\d+) .*? \d+ \d+ (?P<word>.+) (?P<topic>\d+)")
_COUNTS = re.compile(r"\d+ (?P<word>.+?)(?P<counts>(?: \d+:\d+)*)")


def _model(weights: Any, words: Any, **others: Any) -> TopicModel:
    counts = as_weights(weights, "The model's topics")
    return TopicModel(counts, as_vocabulary(words, counts.shape[1]), **others)


def _counts(pseudo_counts: Any, prior: Any = 0.0) -> Any:
    counts = np.asarray(pseudo_counts, float) - prior
    return np.where(counts > NEGLIGIBLE, counts, 0)


def as_topic_model(model: Any, vocabulary: Any = None) -> TopicModel:
    """A model of scikit-learn, gensim or tomotopy as counts without their prior.

    ``vocabulary`` serves where the model does not know its own words.
    """
    if isinstance(model, TopicModel):
        return model
    if isinstance(model, tuple) and len(model) == 2:
        return as_topic_model(*model)
    for wrapped in ("model", "best_estimator_"):  # a prototype, or a scikit-learn search
        if hasattr(model, wrapped):
            return as_topic_model(getattr(model, wrapped), vocabulary)
    steps = [step for _, step in getattr(model, "steps", [])]  # a scikit-learn pipeline
    for i, step in enumerate(steps):
        if hasattr(step, "components_"):
            has_words = any(hasattr(earlier, "vocabulary_") for earlier in steps[:i])
            return as_topic_model(step, model[:i] if has_words else vocabulary)
    if hasattr(model, "components_"):
        return _from_scikit_learn(model, vocabulary)
    if hasattr(model, "get_topic_word_dist"):
        return _from_tomotopy(model)
    if hasattr(model, "get_topics"):
        return _from_gensim(model, vocabulary)
    raise InputError(
        f"A {type(model).__name__} is not a fitted model of scikit-learn, gensim or tomotopy. "
        "For MALLET's files use read_mallet, and for matrices Runs.from_arrays."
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


def _from_gensim(model: Any, vocabulary: Any) -> TopicModel:
    if getattr(model, "num_updates", None) == 0:
        raise InputError("This gensim model is not trained. Give it a corpus first.")
    if vocabulary is None or type(model.id2word).__name__ != "FakeDict":  # its stand-in for none
        vocabulary = [model.id2word[v] for v in range(model.get_topics().shape[1])]
    if not hasattr(getattr(model, "state", None), "sstats"):  # only LDA keeps expected counts
        return _model(model.get_topics(), vocabulary)
    alpha, beta = model.alpha.astype(float), float(model.eta.mean())
    return _model(_counts(model.state.sstats), vocabulary, alpha=alpha, beta=beta)


def _topics_of(model: Any) -> list[int]:
    """The topics of a tomotopy model that have words. Its ``k`` does not always count those."""
    match type(model).__name__:
        case "DTModel":
            raise InputError(
                "A DTModel has other topics at each time. Give those of one time to "
                "Runs.from_arrays, from get_topic_word_dist(topic, timepoint)."
            )
        case "PAModel":
            return list(range(model.k2))
        case "HPAModel":
            return list(range(1 + model.k1 + model.k2))
        case "MGLDAModel":
            return list(range(model.k_g + model.k_l))
        case "HDPModel" | "HLDAModel":
            return list(filter(model.is_live_topic, range(model.k)))
    return list(range(model.k))


def _from_tomotopy(model: Any) -> TopicModel:
    if not model.global_step:
        raise InputError("This tomotopy model is not trained. Call its train method first.")
    pseudo_counts = [model.get_topic_word_dist(k, normalize=False) for k in _topics_of(model)]
    counts = _counts(pseudo_counts, np.float32(model.eta))
    if np.allclose(counts, counts.round(), rtol=1e-6, atol=1e-3):  # float32 left its mark
        counts = counts.round()
    alpha = np.asarray(model.alpha, float) if type(model).__name__ == "LDAModel" else 0.0
    return _model(counts, list(model.used_vocabs), alpha=alpha, beta=model.eta)


def read_mallet(path: PathLike) -> TopicModel:
    """Read the file of MALLET's ``--output-state`` or ``--word-topic-counts-file``.

    Only the state has the documents and the priors. It lacks any empty documents at the end.
    """
    cells: Counter[tuple[int, int]] = Counter()
    docs: Counter[tuple[int, int]] = Counter()
    words: dict[str, int] = {}
    priors: dict[str, list[float]] = {}
    try:
        with Path(path).open("rb") as raw:  # MALLET packs its state, whatever the file's name
            opener: Any = gzip.open if raw.read(2) == b"\x1f\x8b" else open
        with opener(path, "rt", encoding="utf-8") as file:
            is_state = file.read(4) == "#doc"
            file.seek(0)
            for line in filter(None, map(str.strip, file)):
                if line.startswith("#"):
                    name, _, values = line.partition(" : ")
                    priors[name] = [float(value) for value in values.split()]
                    continue
                found = (_STATE if is_state else _COUNTS).fullmatch(line)
                if not found:
                    raise ValueError(f"it has the line {line[:40]!r}")
                word = words.setdefault(found["word"], len(words))
                if is_state:
                    cells[int(found["topic"]), word] += 1
                    docs[int(found["doc"]), int(found["topic"])] += 1
                else:
                    for topic, count in (pair.split(":") for pair in found["counts"].split()):
                        cells[int(topic), word] += int(count)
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
    alpha, beta = np.array(priors.get("#alpha", 0.0)), float(np.mean(priors.get("#beta", 0)))
    return replace(
        model, doc_topics=matrix(docs, (max(docs)[0] + 1, n_topics)), alpha=alpha, beta=beta
    )


def to_pyldavis(model: TopicModel, **options: Any) -> Any:
    """The model as pyLDAvis's prepared data. pyLDAvis counts from 1: its topic 1 is our topic 0."""
    try:
        import pyLDAvis
    except ImportError:
        raise InputError(
            "This needs pyLDAvis, but not the gensim that it asks for: "
            "pip install --no-deps pyLDAvis funcy numexpr"
        ) from None
    model = as_topic_model(model)
    lengths, frequency = model.doc_topic_counts.sum(axis=1), model.topic_word_counts.sum(axis=0)

    def positions(phi: Any) -> Any:
        """pyLDAvis's own map. With equal topics it has imaginary parts, which are rounding."""
        return np.real(pyLDAvis.js_PCoA(phi))

    return pyLDAvis.prepare(
        model.phi, model.theta, lengths, model.vocabulary, frequency,
        **{"sort_topics": False, "mds": positions, "n_jobs": 1, **options},
    )  # fmt: skip
