"""The warm start: the priors fall from flat values to the user's over the early sweeps.

With priors as small as 1 / K, a chain soon freezes into whatever it finds first. Flat priors keep
tokens moving until the large themes have formed. This is not from the paper.
"""

from collections.abc import Iterator
from decimal import Context, Decimal
from itertools import chain, repeat

import numpy as np
from numpy.typing import NDArray

from ldaproto.models.settings import Settings

# Stored runs rest on these numbers. Any change needs a new SAMPLER_VERSION.
LEAST_FLAT_ALPHA = 1.0
ALPHA_WEIGHT = 0.3  # at first, alpha weighs this much beside the tokens of an average document
BETA_WEIGHT = 0.5  # and beta this much beside those of an average topic


def flat_priors(
    settings: Settings, lengths: NDArray[np.int64], n_words: int
) -> tuple[float, float]:
    """Alpha and beta of the first sweep. They are never below the user's."""
    a_topic, n_documents = int(lengths.sum()) / settings.n_topics, int(np.count_nonzero(lengths))
    return (
        max(settings.alpha, LEAST_FLAT_ALPHA, ALPHA_WEIGHT * a_topic / n_documents),
        max(settings.beta, BETA_WEIGHT * a_topic / n_words),
    )


def priors_by_sweep(
    settings: Settings, lengths: NDArray[np.int64], n_words: int
) -> Iterator[tuple[float, float]]:
    """Alpha and beta for each sweep, given the documents' lengths."""
    alpha, beta = flat_priors(settings, lengths, n_words)
    n_warm = settings.warm_sweeps
    return chain(
        zip(
            _falling(alpha, settings.alpha, n_warm),
            _falling(beta, settings.beta, n_warm),
            strict=True,
        ),
        repeat((settings.alpha, settings.beta), settings.n_sweeps - n_warm),
    )


def _falling(start: float, end: float, n_steps: int) -> Iterator[float]:
    """Values that fall by a constant factor, and would reach ``end`` in one more step.

    The last bits of a float's power depend on the platform. Those of a decimal's do not.
    """
    exact, value = Context(prec=30), Decimal.from_float(start)
    distance = exact.ln(exact.divide(Decimal.from_float(end), value))
    factor = exact.exp(exact.divide(distance, max(n_steps, 1)))
    for _ in range(n_steps):
        yield max(float(value), end)
        value = exact.multiply(value, factor)
