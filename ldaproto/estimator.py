"""The prototype as a scikit-learn estimator."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted, check_non_negative, validate_data

from ldaproto._utils.checks import MAX_RUNS, whole
from ldaproto._utils.threads import limited_to
from ldaproto.corpus.corpus import Corpus
from ldaproto.findings.quality import completion_likelihood
from ldaproto.models.settings import Defaults
from ldaproto.paper.pairs import check_room_for_pairs
from ldaproto.paper.prototype import select_prototype
from ldaproto.sampler.fitting import fit_runs


class PrototypeLDA(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):
    """Fit many Gibbs runs and keep their prototype, in place of ``LatentDirichletAllocation``.

    After ``fit``, ``components_`` has each topic's word counts plus the prior, as in scikit-learn.
    ``model_`` is the prototype, a :class:`TopicModel`, and ``scores_`` has each run's mean S-CLOP.

    Args:
        n_components: The number of topics.
        n_runs: The number of runs to choose from.
        max_iter: The number of sweeps. The default is that of :func:`fit_runs`.
        warm_up: As for :func:`fit_runs`. 0 is the paper's sampler.
        doc_topic_prior: alpha. The default is 1 / n_components.
        topic_word_prior: beta. The default is 1 / n_components.
        random_state: The seed of the series of runs.
        n_jobs: The number of threads; -1 is one for each core.
    """

    def __init__(
        self,
        n_components: int = 10,
        *,
        n_runs: int = Defaults.plain_runs,
        max_iter: int | None = None,
        warm_up: float = Defaults.warm_up,
        doc_topic_prior: float | None = None,
        topic_word_prior: float | None = None,
        random_state: Any = Defaults.seed,
        n_jobs: int | None = -1,
    ) -> None:
        self.n_components = n_components
        self.n_runs = n_runs
        self.max_iter = max_iter
        self.warm_up = warm_up
        self.doc_topic_prior = doc_topic_prior
        self.topic_word_prior = topic_word_prior
        self.random_state = random_state
        self.n_jobs = n_jobs

    def fit(self, X: Any, y: Any = None) -> "PrototypeLDA":
        """Fit to a documents x words matrix of whole counts."""
        counts, seed = self._counts(X, reset=True), self.random_state
        corpus = Corpus.from_counts(counts, getattr(self, "feature_names_in_", None))
        if not isinstance(seed, int | np.integer):
            seed = check_random_state(seed).randint(2**31 - 1)
        check_room_for_pairs(whole("The number of runs", self.n_runs, 1, MAX_RUNS))
        runs = fit_runs(
            corpus, self.n_components, self.n_runs, seed, self.max_iter, self.doc_topic_prior,
            self.topic_word_prior, n_jobs=self.n_jobs or 1, warm_up=self.warm_up, progress=False,
        )  # fmt: skip
        prototype = select_prototype(runs, n_jobs=self.n_jobs or 1)
        self.model_, self.scores_ = prototype.model, prototype.scores
        self.n_iter_ = int(runs.log_likelihood.index[-1])
        self.model_.corpus = None  # a pickle must not carry the training documents' words
        self.doc_topic_prior_, self.topic_word_prior_ = self.model_.alpha, self.model_.beta
        self.components_ = self.model_.topic_word_counts + self.model_.beta
        self._n_features_out = self.model_.n_topics
        return self

    def transform(self, X: Any) -> NDArray[np.float64]:
        """Each document's topic shares. One with no word gets equal shares, as in scikit-learn."""
        check_is_fitted(self)
        with limited_to(self.n_jobs or 1):
            theta = self.model_.transform(self._counts(X))
        return np.nan_to_num(theta, nan=1 / self.model_.n_topics)

    def score(self, X: Any, y: Any = None) -> float:
        """:func:`held_out_likelihood` times the number of tokens. It does not favour a large K."""
        check_is_fitted(self)
        counts = self._counts(X)
        with limited_to(self.n_jobs or 1):
            return completion_likelihood(self.model_, counts) * float(counts.sum())

    def perplexity(self, X: Any) -> float:
        """``exp(-score / number of tokens)``. Lower is better."""
        return float(np.exp(-self.score(X) / self._counts(X).sum()))

    def _counts(self, X: Any, reset: bool = False) -> csr_array:
        counts = validate_data(self, X, reset=reset, accept_sparse="csr")
        check_non_negative(counts, "PrototypeLDA")
        counts = csr_array(counts, copy=True)
        counts.sum_duplicates()  # which also sorts each row's words
        return counts

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        # "categorical" is scikit-learn's only way to say that the input is whole numbers.
        tags.input_tags.positive_only = tags.input_tags.sparse = tags.input_tags.categorical = True
        return tags
