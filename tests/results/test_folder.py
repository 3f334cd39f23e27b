"""A results folder is one whole version, or is refused."""

import json
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from conftest import DATA, FIT_LETTERS, contents, run

import ldaproto as lp

RESULTS = Path("results")
pytestmark = pytest.mark.usefixtures("letters")


def tables(folder=RESULTS):
    return {name: data for name, data in contents(folder).items() if name.suffix != ".xlsx"}


class Killed(BaseException):
    pass


@pytest.mark.parametrize("n_moves", [0, 2, 5, 9])
def test_a_stop_during_the_rewrite_is_refused_and_the_same_command_completes_it(
    monkeypatch, n_moves
):
    more = f"{FIT_LETTERS} --runs 9 --model prototype"
    run(more.replace("results", "whole/results"))
    run(FIT_LETTERS)
    old, moved, replace = tables(), [], Path.replace

    def replace_until_killed(source, target):
        if ".staging" in source.parts:
            if len(moved) == n_moves:
                raise Killed
            moved.append(target)
        return replace(source, target)

    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(Path, "replace", replace_until_killed)
        run(more)
    new = tables(Path("whole/results"))
    left = {name: data for name, data in tables().items() if "topic" in name.stem}
    left |= {name: data for name, data in tables().items() if "documents" in name.stem}
    assert all(data == new.get(name) or name.stem == "topic-names" for name, data in left.items())
    assert old[Path("topics.csv")] != new[Path("topics.csv")]
    assert "not completely written" in run("apply results letters.csv", status=1).stderr
    with pytest.raises(lp.InputError, match="not completely written"):
        lp.open_analysis("results")
    run(more)
    assert tables() == new


def test_models_of_another_version_are_refused():
    run(FIT_LETTERS)
    old = (RESULTS / "models.npz").read_bytes()
    run(f"{FIT_LETTERS} --runs 9")
    (RESULTS / "models.npz").write_bytes(old)
    assert "does not belong" in run("apply results letters.csv", status=1).stderr
    run(f"{FIT_LETTERS} --runs 9")
    run("apply results letters.csv")


@pytest.mark.parametrize("damage", [b"", b"[]", b'{"half": '])
@pytest.mark.parametrize(
    "name",
    [
        ".written.json",
        "analysis.json",
        "models.npz",
        "baseline/manifest.json",
        "baseline/run-000001.npz",
        "runs/manifest.json",
        "runs/corpus.npz",
    ],
)
def test_what_can_be_made_again_is(name, damage):
    run(FIT_LETTERS)
    before = tables()
    (RESULTS / name).write_bytes(damage)
    run(FIT_LETTERS)
    assert before.items() <= tables().items()


def test_a_run_from_elsewhere_is_refused_and_then_fitted_anew():
    run(FIT_LETTERS)
    before = tables()
    run(f"{FIT_LETTERS} --seed 2 --out other")
    shutil.copy("other/runs/run-000002.npz", "results/runs")
    with pytest.raises(lp.InputError, match="run-000002.npz is not run 2"):
        lp.open_analysis("results")
    run(FIT_LETTERS)
    assert tables() == before


def test_fewer_runs_do_not_replace_the_results():
    run(FIT_LETTERS)
    before = contents(RESULTS)
    assert "rest on 6 runs" in run(f"{FIT_LETTERS} --runs 4", status=1).stderr
    assert contents(RESULTS) == before


@pytest.mark.parametrize("store", ["results", "results/runs"])
def test_bare_counts_do_not_replace_the_stored_ids_and_rules(store):
    run(FIT_LETTERS)
    before, corpus = contents(RESULTS), lp.open_runs("results").corpus
    bare = lp.Corpus.from_counts(corpus.counts, corpus.vocabulary)
    lp.fit_runs(bare, 4, 6, n_sweeps=60, store=store)
    assert contents(RESULTS) == before


def test_reading_writes_nothing_and_needs_no_corpus_file():
    run(FIT_LETTERS)
    Path("letters.csv").rename("new.csv")

    def state():
        return {path: path.stat().st_mtime_ns for path in (RESULTS, *RESULTS.rglob("*"))}

    before, analysis = state(), lp.open_analysis("results")
    assert analysis.methods in (RESULTS / "methods.md").read_text("utf-8")
    written = pd.read_csv("results/documents.csv").filter(like="topic_")
    np.testing.assert_allclose(analysis.tables["documents"].filter(like="topic_"), written)
    assert "Findings" in analysis.view
    run("apply results new.csv")
    assert state() == before


def test_a_folder_remembers_its_choices():
    run(f"{FIT_LETTERS} --model prototype --by desk --title Post --excerpt 0")
    before = tables()
    run(FIT_LETTERS)
    assert tables() == before
    run(f"{FIT_LETTERS} --model consensus --by theme")
    names = {path.name for path in RESULTS.iterdir()}
    assert {"prototype-topics.csv", "shares-by-theme.csv"} <= names
    assert not {"consensus-topics.csv", "shares-by-desk.csv"} & names


def test_a_table_of_effects_lasts_as_long_as_its_model():
    run(FIT_LETTERS)
    run("effects results desk")
    run(f"{FIT_LETTERS} --excerpt 0 --title Sent")
    assert len(list(RESULTS.glob("effects-*"))) == 2
    run(f"{FIT_LETTERS} --runs 9 --model prototype")
    assert not list(RESULTS.glob("effects-*"))


def test_a_study_resumes_in_a_results_folder_with_an_equal_measure():
    run("study letters.csv --topics 4 --runs 3 --sets 2 --sweeps 10 --out results")
    before = contents(RESULTS)
    options = {"n_sweeps": 10, "store": "results", "measure": lp.Jaccard(absolute=0.0)}
    assert lp.run_study(lp.read_corpus("letters.csv"), 4, 2, 3, **options).n_sets == 2
    assert contents(RESULTS) == before


class TestAFolderOfVersion010:
    """The fixture has every sixth row of the example file."""

    OLD = DATA / "results-0.1.0"
    NAMES = {
        "prototype": {0: "Économie", 2: "Schools"},
        "consensus": {0: "First of the consensus", 3: "Fourth of the consensus"},
    }

    @pytest.fixture(autouse=True)
    def copy(self, letters):
        shutil.copytree(self.OLD, RESULTS)
        pd.read_csv(lp.datasets.state_of_the_union_file())[::6].to_csv("old.csv", index=False)

    def test_it_opens_with_its_prototype_and_the_same_tables(self):
        analysis = lp.open_analysis("results")
        assert analysis.options.model == "prototype"
        assert self.NAMES["prototype"].items() <= analysis.names.items()
        for name in ("topics", "documents", "consensus-topics", "consensus-documents", "runs"):
            old = pd.read_csv(self.OLD / f"{name}.csv").select_dtypes("number").dropna(axis=1)
            new = analysis.tables[name][old.columns].astype(float)
            if "support" in old:  # it now also counts the runs that cut a theme differently
                assert (new.pop("support") >= old.pop("support") - 1e-7).all()
            np.testing.assert_allclose(new, old, atol=1e-7, err_msg=name)
        assert contents(RESULTS) == contents(self.OLD)

    @pytest.mark.parametrize("kind", NAMES)
    def test_it_applies_with_each_models_names(self, kind):
        run(f"apply results old.csv --model {kind} --out new.csv")
        table = pd.read_csv("new.csv")
        for topic, name in self.NAMES[kind].items():
            assert set(table["top_name"][table["top_topic"] == topic]) == {name}

    def test_only_edited_files_are_copied_aside(self):
        (RESULTS / "figures").mkdir()
        (RESULTS / "figures/support.pdf").write_bytes(b"as a book of 0.1.0 left it")
        (RESULTS / "methods.md").write_text("my own words")
        lp.analyse(lp.open_runs("results").corpus, 4, 6, n_sweeps=100, out="results")
        copies = {str(name) for name in contents(RESULTS / "edited-1")}
        assert copies == {"methods.md", "topics.csv", "intrusion-key.csv"}

    def test_new_tables_keep_both_models_names(self):
        lp.analyse(lp.open_runs("results").corpus, 4, 6, n_sweeps=100, out="results")
        assert json.loads((RESULTS / "analysis.json").read_bytes())["format"] == 2
        for prefix, kind in (("", "prototype"), ("consensus-", "consensus")):
            names = pd.read_csv(f"results/{prefix}topics.csv")["name"].to_dict()
            assert self.NAMES[kind].items() <= names.items()


def test_a_folder_of_version_020_opens_with_the_tables_that_it_holds():
    folder = DATA / "results-0.2.0"
    analysis = lp.open_analysis(folder)
    assert (analysis.options.model, analysis.options.by) == ("consensus", ("party",))
    assert (analysis.themes, analysis.junk) == ({"Économie": [0, 1]}, {3})
    for name in ("documents", "parents", "prototype-documents"):
        stored = pd.read_csv(folder / f"{name}.csv").filter(like="topic_")
        np.testing.assert_allclose(analysis.tables[name][stored.columns], stored, atol=1e-7)
    new = pd.read_csv(lp.datasets.state_of_the_union_file())[::12]
    known = analysis.apply(new).set_index("id")["known_words"][analysis.corpus.documents["id"]]
    assert known.tolist() == analysis.corpus.counts.sum(axis=1).tolist()
