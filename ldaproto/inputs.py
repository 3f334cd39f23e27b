"""Check the texts, matrices, words and ids that users hand over, and give them one form."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from ldaproto.checks import InputError, listing


def join_tokens(tokens: Iterable[str]) -> str:
    """A list of tokens as one string, which ``split_tokens`` cuts up again."""
    if not isinstance(tokens, str):
        try:
            return "\x1f".join(tokens)
        except TypeError:
            pass
    raise InputError("Each document must be a list of strings. For texts, use Corpus.from_texts.")


def split_tokens(joined: str) -> list[str]:
    """The reverse of ``join_tokens``."""
    return joined.split("\x1f")


def as_list(documents: Iterable[Any]) -> list[Any]:
    if isinstance(documents, str | bytes | dict | pd.DataFrame):
        raise InputError(
            "Give a list with one text for each document. For a file or a table, use read_corpus."
        )
    return documents.tolist() if isinstance(documents, pd.Series) else list(documents)


def as_texts(texts: Iterable[Any]) -> list[str]:
    """A list of strings, in which a missing value is an empty text."""
    items = as_list(texts)
    for i, item in enumerate(items):
        if not isinstance(item, str) and pd.isna(item) is not True:
            raise InputError(
                f"Document {i} is a {type(item).__name__}, not a text. Give strings, or use "
                "Corpus.from_tokens for lists of words."
            )
    return [item if isinstance(item, str) else "" for item in items]


def as_weights(matrix: Any, name: str) -> csr_array:
    """A copy of a matrix in canonical sparse form, if its entries are finite and not negative."""
    try:
        weights = csr_array(matrix if hasattr(matrix, "tocsr") else np.asarray(matrix), copy=True)
    except (TypeError, ValueError):
        weights = None
    if weights is None or weights.ndim != 2 or weights.dtype.kind not in "biuf":
        raise InputError(f"{name} must be a matrix of numbers, with rows and columns.")
    if 0 in weights.shape:
        raise InputError(f"{name} are empty. Give at least one row and one column.")
    if not (np.isfinite(weights.data) & (weights.data >= 0)).all():
        raise InputError(f"{name} must not be negative, missing or infinite. Check the matrix.")
    weights = weights.astype(float if weights.dtype.kind == "f" else np.int64)
    weights.sum_duplicates()
    weights.eliminate_zeros()
    return weights


def as_vocabulary(vocabulary: Iterable[str] | None, size: int) -> list[str]:
    """A list of ``size`` distinct words. Without any, the columns' numbers serve."""
    if isinstance(vocabulary, dict):  # scikit-learn's form: word -> column
        vocabulary = sorted(vocabulary, key=vocabulary.__getitem__)
    words = [str(word) for word in (range(size) if vocabulary is None else vocabulary)]
    if len(words) != size:
        raise InputError(
            f"The vocabulary has {len(words):,} words, but the matrix has {size:,} columns. "
            "Give one word for each column."
        )
    if repeated := [word for word, n in Counter(words).items() if n > 1]:
        raise InputError(f"The vocabulary repeats: {listing(repeated)}. Merge those columns.")
    return words


def document_table(size: int, ids: Iterable[Any] | None, metadata: Any) -> pd.DataFrame:
    if size == 0:
        raise InputError("The corpus is empty. Give at least one document.")
    names = pd.Series(range(size) if ids is None else list(ids))
    table = pd.DataFrame(index=range(size)) if metadata is None else pd.DataFrame(metadata)
    if not len(names) == len(table) == size:
        raise InputError(f"There are {size:,} documents. Give as many ids and rows of metadata.")
    if (missing := names.isna() | (names.astype(str) == "")).any():
        raise InputError(
            f"These documents, counted from 1, have no id: {listing(names.index[missing] + 1)}. "
            "Fill in their ids, or choose another id column."
        )
    if names.duplicated().any():
        raise InputError(
            f"These ids occur more than once: {listing(names[names.duplicated()].unique())}. "
            "Give each document its own id, or choose another id column."
        )
    table = table.reset_index(drop=True).rename(columns=str).rename(columns={"id": "original_id"})
    return pd.concat([names.rename("id"), table], axis=1)
