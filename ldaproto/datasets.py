"""The example data that come with the library. Nothing here needs a network."""

from pathlib import Path

from ldaproto.corpus import Corpus
from ldaproto.replication import Study, open_study
from ldaproto.resources import DATA
from ldaproto.store import load_corpus


def news() -> Corpus:
    """English news articles from nine outlets, mostly of February and March 2017, as counts.

    The source is Tianru Dai (2017), "News Articles", Harvard Dataverse, doi:10.7910/DVN/GMFCTR.
    ``documents`` has each article's id, outlet, date, URL and, where the URL names one, section.
    """
    return load_corpus(DATA / "news.npz")


def news_study() -> Study:
    """The paper's study on ``news()``: sets of 100 runs, with K = 50 and 270 sweeps."""
    return open_study(DATA / "news-study")


def state_of_the_union_file() -> Path:
    """A CSV file of the State of the Union addresses from 2010 to 2024, a paragraph a row."""
    return DATA / "state-of-the-union.csv"
