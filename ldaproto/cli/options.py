"""The options that several commands share, and the request that they make up."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import click
from click import option

from ldaproto.cli.text_options import PATH, TEXT_OPTIONS
from ldaproto.models.settings import Defaults
from ldaproto.results.options import MODELS, Options

FILE_OPTIONS = [
    option("--text", metavar="COLUMN", help="The column with the texts, if it is not evident."),
    option("--id", metavar="COLUMN", help="The column that names the documents."),
    option("--sheet", metavar="NAME", help="The sheet, if a workbook has several."),
    option("--encoding", metavar="NAME", help="The file's encoding, if it is not recognized."),
]
RUN_OPTIONS = [
    option("--runs", type=int,
           help=f"The number of runs.  [default: {Defaults.n_runs}; {Defaults.plain_runs} without "
                "a warm start]"),
    option("--sweeps", type=int,
           help=f"How often each token is drawn anew.  [default: {Defaults.n_sweeps}; "
                f"{Defaults.plain_sweeps} without a warm start]"),
    option("--alpha", type=float, help="The prior on a document's topics.  [default: 1 / topics]"),
    option("--beta", type=float, help="The prior on a topic's words.  [default: 1 / topics]"),
    option("--seed", default=Defaults.seed, help="The seed of the series of runs."),
    option("--jobs", default=-1, help="The number of cores to use; -1 is all."),
    option("--scheduler", metavar="ADDRESS", help="Fit on the workers of this dask scheduler."),
]  # fmt: skip
WARM_UP = option(
    "--warm-up", type=float, metavar="SHARE",
    help="The share of the sweeps over which the priors fall from flat values. 0 is the paper's "
         f"sampler.  [default: {Defaults.warm_up}, or what the folder has]",
)  # fmt: skip
REPORT_OPTIONS = [
    option("--model", type=click.Choice(MODELS),
           help=f"The model to report. The prototype is the paper's.  [default: {Options.model}]"),
    option("--by", metavar="COLUMN", multiple=True,
           help="Compare the topics' shares by this column. Can be repeated."),
    option("--cluster", metavar="COLUMN",
           help="The column within which documents are alike.  [default: found for you]"),
    option("--title", help="The title of the report."),
    option("--excerpt", type=int, metavar="N",
           help=f"Characters to quote from a document; 0 for none.  [default: {Options.excerpt}]"),
    option("--names-from", type=PATH, metavar="DIR", help="Take over this analysis's topic names."),
]  # fmt: skip
CORPUS_OPTIONS = FILE_OPTIONS + TEXT_OPTIONS + RUN_OPTIONS
FIT_OPTIONS = [*REPORT_OPTIONS, *CORPUS_OPTIONS, WARM_UP]


def with_options(options: list[Any]) -> Callable[[Any], Any]:
    """Give a command these options, in this order."""

    def decorate(command: Any) -> Any:
        for add in reversed(options):
            command = add(command)
        return command

    return decorate


@dataclass(frozen=True)
class Request:
    """What a command is asked to fit. None leaves a choice to the folder, or to the default."""

    corpus: Path
    reading: dict[str, Any]  # keywords of read_corpus
    out: Path
    topics: int
    runs: int | None
    sweeps: int | None
    alpha: float | None
    beta: float | None
    seed: int
    jobs: int
    scheduler: str | None
    warm_up: float | None = None
    model: str | None = None
    by: tuple[str, ...] = ()
    cluster: str | None = None
    title: str | None = None
    excerpt: int | None = None
    names_from: Path | None = None

    @classmethod
    def of(cls, values: dict[str, Any]) -> "Request":
        """Sort click's values. Those that have no field here are for reading the corpus."""
        own = {field.name for field in fields(cls)}
        reading = {
            name: value
            for name, value in values.items()
            if name not in own and value is not None and value is not False and value != ()
        }
        return cls(reading=reading, **{name: values[name] for name in own & set(values)})

    @property
    def sampling(self) -> dict[str, Any]:
        """The keywords of the sampler's settings."""
        given = {"n_sweeps": self.sweeps, "alpha": self.alpha, "beta": self.beta}
        given |= {"seed": self.seed, "warm_up": self.warm_up}
        return {name: value for name, value in given.items() if value is not None}
