"""Topic models you can trust: replicated LDA runs, their stability, and their prototype."""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"

# Each name is imported on first use, so that ``import ldaproto`` is instant.
_HOMES = {
    "checks": ["InputError", "ResultWarning"],
    "corpus": ["Corpus"],
    "reading": ["read_corpus"],
    "fitting": ["fit_runs"],
    "model": ["TopicModel"],
    "runs": ["Runs"],
    "store": ["open_runs"],
    "measures": ["Measure", "Jaccard"],
    "more_measures": ["Cosine", "JensenShannon", "RankBiasedOverlap", "AverageJaccard"],
    "pruning": ["disparity"],
    "stability": ["Clustering", "sclop", "topic_similarity"],
    "pairs": ["pairwise_sclop"],
    "prototype": ["Prototype", "select_prototype"],
    "replication": ["Study", "open_study", "run_study"],
    "baseline": ["Stability", "stability_with_baseline"],
    "pooling": ["consensus"],
    "matching": ["Agreement", "agreement"],
    "colleagues": ["split_half_agreement"],
    "support": ["Evidence", "evidence"],
    "quality": ["coherence", "held_out_likelihood", "compare_n_topics"],
    "earlier_scores": ["agrawal_stability", "greene_stability", "maier_stability"],
    "foreign": ["read_mallet", "to_pyldavis"],
    "estimator": ["PrototypeLDA"],
}
_MODULES = ["datasets", "plots"]
__all__ = [*(name for names in _HOMES.values() for name in names), *_MODULES]


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return import_module(f"ldaproto.{name}")
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"ldaproto.{module}"), name)
    raise AttributeError(f"module 'ldaproto' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted(__all__)
