import pandas as pd
import pytest

import ldaproto as lp
from ldaproto.findings.verdict import Grounds, verdict


def grounds(corpus, n_holding, same, model="consensus"):
    halves = pd.DataFrame({"documents": {"consensus": same, "prototype": 0.6}})
    return Grounds(corpus, 100, 12, 0, n_holding, halves, model)


@pytest.mark.parametrize(
    ("is_weak", "n_holding", "same", "word"),
    [
        (False, 11, 0.95, "Good"),
        (False, 6, 0.95, "Fair"),
        (False, 11, 0.7, "Unsettled"),
        (False, 4, 0.95, "Poor"),
        (True, 1, 0.95, "Weak"),
        (True, 12, 0.95, "Good"),  # with few words, noise scores a high S-CLOP too
    ],
)
def test_each_verdict(corpus, is_weak, n_holding, same, word):
    assert verdict(is_weak, grounds(corpus, n_holding, same)).startswith(f"{word}:")


def test_it_says_what_more_runs_would_bring(corpus):
    assert "with 400 about" in verdict(False, grounds(corpus, 11, 0.8))
    assert "would change little" in verdict(False, grounds(corpus, 11, 0.99))
    of_prototype = verdict(False, grounds(corpus, 11, 0.9, "prototype"))
    assert of_prototype.startswith("Unsettled")
    assert "60% of the documents" in of_prototype
    assert "agree on 90%" in of_prototype


def test_three_articles_are_too_little_text():
    runs = lp.fit_runs(lp.datasets.news().subset(range(3)), 3, 8, n_sweeps=30)
    for stability in (lp.stability_with_baseline(runs), lp.Analysis(runs).stability):
        assert stability.verdict.startswith("Too little text")


def test_a_clear_corpus_is_good_in_every_interface(corpus, tmp_path):
    analysis = lp.analyse(corpus, 4, 12, n_sweeps=100, out=tmp_path, progress=False)
    said = analysis.stability.verdict
    assert said.startswith("Good: 4 of 4 topics hold")
    assert lp.open_analysis(tmp_path).stability.verdict == said
    assert lp.stability_with_baseline(analysis.runs).verdict == said
    assert said.partition(":")[2] in analysis.view.partition("</header>")[0]
