"""The sampler's settings."""

from dataclasses import dataclass

from ldaproto._utils.checks import MAX_PRIOR, MAX_TOPICS, MIN_PRIOR, number, whole


@dataclass(frozen=True)
class Defaults:
    """What every interface uses unless it is told otherwise."""

    warm_up: float = 0.8
    n_runs: int = 256
    n_sweeps: int = 250
    plain_runs: int = 100  # these two hold without a warm start
    plain_sweeps: int = 1000
    seed: int = 1
    trace_points: int = 10
    n_sets: int = 100


@dataclass(frozen=True)
class Settings:
    """With the corpus and its own number, these settle every count of a run."""

    n_topics: int
    n_sweeps: int
    alpha: float
    beta: float
    seed: int
    trace_points: int
    warm_up: float

    @classmethod
    def checked(
        cls,
        n_topics: int,
        n_sweeps: int | None = None,
        alpha: float | None = None,
        beta: float | None = None,
        seed: int = Defaults.seed,
        trace_points: int = Defaults.trace_points,
        warm_up: float | None = None,
    ) -> "Settings":
        """Check each setting. The priors default to 1 / n_topics, as in the paper."""
        k = whole("The number of topics", n_topics, 1, MAX_TOPICS)
        share = number("warm_up", Defaults.warm_up if warm_up is None else warm_up, 0, 1)
        if n_sweeps is None:
            n_sweeps = Defaults.n_sweeps if share else Defaults.plain_sweeps
        return cls(
            k,
            whole("The number of sweeps", n_sweeps, 1),
            number("alpha", 1 / k if alpha is None else alpha, MIN_PRIOR, MAX_PRIOR),
            number("beta", 1 / k if beta is None else beta, MIN_PRIOR, MAX_PRIOR),
            whole("The seed", seed, 0),
            whole("trace_points", trace_points, 1),
            share,
        )

    @property
    def default_runs(self) -> int:
        """How many runs to fit if the user does not say."""
        return Defaults.n_runs if self.warm_up else Defaults.plain_runs

    @property
    def warm_sweeps(self) -> int:
        """How many sweeps have raised priors. The last sweep never has."""
        return min(round(self.warm_up * self.n_sweeps), self.n_sweeps - 1)

    @property
    def traced_sweeps(self) -> list[int]:
        """The sweeps, evenly spaced and ending with the last, that record the log-likelihood."""
        points = min(self.trace_points, self.n_sweeps)
        return [self.n_sweeps * (i + 1) // points for i in range(points)]
