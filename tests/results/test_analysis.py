import re
import warnings
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from conftest import FIT_LETTERS, THEMES, contents, run, spy_on_plans
from threadpoolctl import threadpool_info

import ldaproto as lp
from ldaproto._utils import memory, threads
from ldaproto.results import analysis as analysis_module


def analyse(corpus, **options):
    return lp.analyse(corpus, 6, 12, n_sweeps=40, progress=False, **options)


@pytest.mark.parametrize("kind", ["consensus", "prototype"])
def test_the_paragraph_has_the_figures_of_the_reported_model(corpus, runs, kind):
    paragraph, prototype = analyse(corpus, model=kind).methods, lp.select_prototype(runs)
    model = lp.consensus(runs) if kind == "consensus" else prototype.model
    mean = lp.pairwise_sclop(runs)[np.triu_indices(12, 1)].mean()
    noise = lp.pairwise_sclop(lp.fit_runs(corpus.shuffled(1), 6, 4, n_sweeps=40))
    n_holding = (lp.evidence(model, runs).topics["support"] >= 0.8).sum()
    agreement = lp.split_half_agreement(runs, 2)["documents"][kind]
    for part in (
        "K = 6 topics 12 times",
        "40 sweeps, symmetric priors alpha = 0.1667 and beta = 0.1667, and seed 1.",
        f"{corpus.n_tokens:,} tokens",
        "(d = 500) and complete linkage",
        f"S-CLOP of all pairs of runs was {mean:.2f},",
        f"these were {noise[np.triu_indices(4, 1)].mean():.2f} and",
        f"{n_holding} of the 6 topics",
        f"{agreement:.0%} of the documents",
    ):
        assert part in paragraph
    assert (f"run {prototype.index}, counted from 0" in paragraph) == (kind == "prototype")
    assert ("consensus is ldaproto's own method" in paragraph) == (kind == "consensus")


@pytest.mark.parametrize(
    ("measure", "words"),
    [(lp.Jaccard(1 / 20, absolute=2), "(d = 20, counts above 2)"), (lp.Cosine(), "similarity")],
)
def test_the_paragraph_names_the_measure_and_linkage_that_were_used(
    corpus, runs, tmp_path, measure, words
):
    analyse(corpus, out=tmp_path)
    analyse(corpus, out=tmp_path, measure=measure, linkage="average")
    opened = lp.open_analysis(tmp_path)
    assert f"{words} and average linkage" in opened.methods
    assert (opened.prototype.pairwise == lp.pairwise_sclop(runs, measure, "average")).all()


def test_with_many_topics_only_a_reported_prototype_is_chosen_among_all_runs(
    corpus, tmp_path, monkeypatch
):
    monkeypatch.setattr("ldaproto.results.analysis.MANY_TOPICS", 100)
    first = lp.analyse(corpus, 4, 30, n_sweeps=20, out=tmp_path, progress=False)
    for analysis in (first, lp.open_analysis(tmp_path)):
        assert (len(analysis.consensus.runs), analysis.prototype.runs.ids) == (30, [*range(25)])
        assert "all pairs of the first 25 runs" in analysis.methods
    second = lp.analyse(corpus, 4, 30, n_sweeps=20, out=tmp_path, model="prototype", progress=False)
    assert (second.prototype.pairwise == lp.pairwise_sclop(second.runs)).all()


def test_noise_is_called_weak_at_the_top_of_the_report():
    corpus = lp.read_corpus(lp.datasets.state_of_the_union_file())
    for texts, is_weak in ((corpus.shuffled(7), True), (corpus, False)):
        view = lp.analyse(texts, 8, 3, n_sweeps=100, progress=False).view
        assert ("Weak:" in view.partition("</header>")[0]) == is_weak


def test_the_dendrogram_has_the_two_best_runs_a_middling_one_and_the_worst(runs):
    analysis = lp.Analysis(runs)
    scores = analysis.prototype.scores
    assert scores[list(analysis.four_runs)] == pytest.approx(np.sort(scores)[[11, 10, 5, 0]])
    assert analysis.clustering.score == lp.sclop(runs[list(analysis.four_runs)]).score


def test_python_with_an_own_tokenizer_gets_tables_a_paragraph_and_a_report(letters):
    corpus = lp.read_corpus("letters.csv", tokenizer=lambda text: text.rstrip(".").split()[3:])
    analysis = lp.analyse(corpus, 4, 6, n_sweeps=60, out="results")
    assert "our own tokens" in analysis.methods
    assert pd.read_csv("results/documents.csv")["id"].tolist() == letters["id"].tolist()
    assert lp.open_analysis("results").methods == analysis.methods
    assert "<blockquote>" in analysis.view


def test_passages_are_on_their_topic_and_name_their_source(letters):
    run(FIT_LETTERS)
    report = Path("results/report.html").read_text("utf-8")
    cards = report.split('<details class="lp-card')[1:]
    assert len(cards) == 4
    for card in cards:
        ids = re.findall(r"<bdi>(L\d+)</bdi>", card)
        (theme,) = set(letters.set_index("id")["theme"][ids])
        marked = set(re.findall("<mark>(.*?)</mark>", card))
        assert len(marked) > 5
        assert marked <= set(THEMES[theme])


def test_a_long_document_is_shown_by_its_part_on_the_topic(letters):
    letters["text"] = "Dear Sir, it is so and it is not so. " * 30 + letters["text"]
    corpus = lp.read_corpus(letters, max_share=0.9)
    view = lp.analyse(corpus, 4, 3, n_sweeps=60, excerpt=250).view
    quotes = re.findall("<blockquote>(.*?)</p>", view)
    assert quotes
    assert all(quote.count("<mark>") == 25 for quote in quotes)


def test_only_the_report_quotes_texts_and_the_last_line_says_so(letters):
    def quoting():
        return [str(n) for n, data in contents(Path("results")).items() if b"Xyzzy of" in data]

    assert "quotes your texts" in run(FIT_LETTERS).stdout.splitlines()[-1]
    assert quoting() == ["report.html"]
    run(f"{FIT_LETTERS} --excerpt 0")
    assert quoting() == []


def test_a_warning_is_repeated_points_here_and_reaches_the_report(corpus, tmp_path):
    strict = lp.Jaccard(absolute=10**6)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("default")
        for _ in range(2):
            analyse(corpus, measure=strict, out=tmp_path)
    ours = [each for each in caught if each.category is lp.ResultWarning]
    assert {each.filename for each in ours} == {__file__}
    message, n = Counter(str(each.message) for each in ours).most_common()[0]
    assert n >= 2
    assert message in lp.open_analysis(tmp_path).warnings
    assert message[:30] in (tmp_path / "report.html").read_text("utf-8")


@pytest.mark.filterwarnings("error::ldaproto.ResultWarning")
def test_our_own_equal_runs_are_not_called_copies(letters):
    analysis = lp.analyse(lp.read_corpus(letters, max_share=0.9), 4, 12, n_sweeps=100)
    assert analysis.prototype.matched[np.triu_indices(12, 1)].max() == 1
    assert analysis.warnings == []


def test_one_job_holds_for_threads_and_linear_algebra(corpus, monkeypatch):
    seen, consensus = set(), analysis_module.consensus

    def watched(runs):
        seen.update(pool["num_threads"] for pool in threadpool_info())
        seen.add(threads.thread_count(-1))
        return consensus(runs)

    monkeypatch.setattr(threads, "cpu_count", lambda: 8)
    monkeypatch.setattr(analysis_module, "consensus", watched)
    analyse(corpus, n_jobs=1)
    assert seen == {1}


def test_too_many_runs_to_compare_are_refused_before_any_is_fitted(corpus, tmp_path, monkeypatch):
    monkeypatch.setattr(memory, "free_memory", lambda: 8e9)
    asked = spy_on_plans(monkeypatch)
    with pytest.raises(lp.InputError, match="Analysing 40,000 runs needs"):
        lp.analyse(corpus, 2, 40_000, out=tmp_path / "results")
    assert not asked
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "start", ["/home/me/xyzzy/", "C:\\xyzzy\\", "Xyzzy is the word that we see in "]
)
def test_paths_and_sentences_reach_no_file_as_a_column_or_as_ids(letters, start):
    letters.assign(origin=start + letters["id"]).to_csv("letters.csv", index=False)
    command = f"{FIT_LETTERS} --text text --excerpt 0"
    assert "The ids are" in run(f"{command} --id origin", status=1).stderr
    run(command)
    assert [name for name, data in contents(Path("results")).items() if b"yzzy" in data] == []
