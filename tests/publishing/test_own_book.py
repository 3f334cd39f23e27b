"""``ldaproto book --corpus``. ``test_browser.py`` looks at its pages."""

import re
import sys
import tempfile
import zipfile
from collections import Counter
from pathlib import Path

import pandas as pd
from conftest import FIT_LETTERS, contents, run

BOOK = FIT_LETTERS.replace("fit", "book --corpus")
WORK = {"read_corpus", "select_prototype", "stability_with_baseline", "halves_table"}


def count_calls(monkeypatch):
    """Count the calls of the costly steps, under every name by which the library has them."""
    calls = Counter()

    def counting(function):
        def call(*arguments, **keywords):
            calls[function.__name__] += 1
            return function(*arguments, **keywords)

        return call

    import ldaproto.cli.commands  # noqa: F401

    for module in [m for name, m in sys.modules.items() if name.startswith("ldaproto.")]:
        for name in WORK & set(vars(module)):
            monkeypatch.setattr(module, name, counting(getattr(module, name)))
    return calls


def unpacked(folder):
    """All bytes in a folder, with those inside workbooks and .npz files."""
    files = contents(folder)
    for name in [name for name in files if zipfile.is_zipfile(folder / name)]:
        with zipfile.ZipFile(folder / name) as archive:
            files[name] = b"".join(map(archive.read, archive.namelist()))
    # An embedded image is a random string of letters, in which any short word may turn up.
    return {name: re.sub(rb"image/png;base64,[\w+/=]+", b"", data) for name, data in files.items()}


def test_a_users_book_computes_once_leaks_nothing_and_goes_with_its_results(
    letters, tmp_path, monkeypatch
):
    letters["lead"] = "Xyzzy leads in the story of " + letters["id"]
    letters.to_csv("letters.csv", index=False)
    results, calls = Path("results"), count_calls(monkeypatch)
    run(f"{BOOK} --text text --by desk")
    assert calls == dict.fromkeys(WORK, 1)
    pages = {path.stem for path in results.glob("_build/html/notebooks/*.html")}
    assert pages == {"report", "corpus", "four_runs", "prototype", "does_it_help", "findings"}
    for name in ("four-runs", "does-it-help", "shares-by-desk"):
        assert (results / f"figures/{name}.pdf").read_bytes().startswith(b"%PDF")
    page = (results / "_build/html/notebooks/prototype.html").read_text("utf-8")
    assert f"Prototype: run {pd.read_csv('results/runs.csv')['run'][0]} of 6" in page
    assert b"Xyzzy of the" in (results / "_build/html/notebooks/report.html").read_bytes()

    run(f"{BOOK} --text text --excerpt 0".replace("letters.csv", f"'{tmp_path}/letters.csv'"))
    for secret in ("xyzz", tmp_path, sys.prefix, f"{tempfile.gettempdir()}/"):
        wanted = str(secret).lower().encode()
        assert [name for name, data in unpacked(results).items() if wanted in data.lower()] == []

    assert "Removed" in run(f"{FIT_LETTERS} --text text --runs 8").stderr
    assert not [*results.glob("figures/*"), *results.glob("_build/html/*")]
