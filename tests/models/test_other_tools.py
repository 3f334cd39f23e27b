"""Models of other tools, tested against the real ones."""

import gzip
import json
import pickle
import shutil
import subprocess
from importlib.metadata import version
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from conftest import DATA
from sklearn.decomposition import NMF, LatentDirichletAllocation
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import parametrize_with_checks

import ldaproto as lp


@pytest.fixture(scope="module")
def tokens(corpus):
    return [np.repeat(corpus.vocabulary, row).tolist() for row in corpus.counts.toarray()]


@pytest.fixture(scope="module")
def ours(corpus):
    return lp.consensus(lp.fit_runs(corpus, 4, 8, n_sweeps=100))


def assert_counts_of_the_corpus(model, ours, tolerance=1e-6):
    """By word, the model holds each token once, with no prior; and it found the same topics."""
    theirs, ours = lp.Runs.from_models([model, ours])
    totals = [each.topic_word_counts.sum(axis=0) for each in (theirs, ours)]
    assert totals[0] == pytest.approx(totals[1], rel=1e-4, abs=tolerance)
    assert lp.agreement(theirs, ours).top_words > 0.5


def test_scikit_learn(tokens, ours):
    texts = [" ".join(document) for document in tokens]
    lda = make_pipeline(CountVectorizer(), LatentDirichletAllocation(4, random_state=0)).fit(texts)
    assert_counts_of_the_corpus(lda, ours)
    assert_counts_of_the_corpus((lda[1], lda[0].vocabulary_), ours)
    with pytest.raises(lp.InputError, match="does not know its words"):
        lp.Runs.from_models([lda[1]])
    with pytest.raises(lp.InputError, match="not a fitted model"):
        lp.Runs.from_models([NMF()])

    nmf = lp.Runs.from_models(
        [NMF(4, max_iter=999, random_state=0).fit(lda[0].transform(texts))], lda[0]
    )
    assert lp.agreement(nmf[0], ours).top_words > 0.5
    with pytest.raises(lp.InputError, match="probabilities"):
        lp.topic_similarity(nmf, lp.Jaccard(absolute=10))


def test_gensim(tokens, ours):
    gensim = pytest.importorskip("gensim")
    words = gensim.corpora.Dictionary(tokens)
    bags = [words.doc2bow(document) for document in tokens]
    model = gensim.models.LdaModel(bags, 4, words, passes=30, random_state=1)
    assert_counts_of_the_corpus(model, ours, tolerance=0.01)
    counts = gensim.matutils.corpus2csc(bags, len(words)).T
    theirs = model.inference(bags)[0].argmax(axis=1)
    for aligned, documents in [([model], counts), ([ours, model], tokens)]:
        converted = lp.Runs.from_models(aligned)[aligned.index(model)]
        assert (converted.transform(documents).argmax(axis=1) == theirs).mean() > 0.9

    in_order = [words[v] for v in range(len(words))]
    wordless = gensim.models.LdaModel(bags, 4)
    assert lp.Runs.from_models([wordless], words).vocabulary == in_order
    assert lp.Runs.from_models([wordless]).vocabulary[:2] == ["0", "1"]
    assert lp.Runs.from_arrays([model.get_topics()], words).vocabulary == in_order
    with pytest.raises(lp.InputError, match="not trained"):
        lp.Runs.from_models([gensim.models.LdaModel(id2word=words)])


def test_tomotopy(tokens, ours):
    model = pytest.importorskip("tomotopy").LDAModel(k=4, seed=1)
    for document in tokens:
        model.add_doc(document)
    model.train(100, workers=1)
    assert_counts_of_the_corpus(model, ours)
    assert lp.Runs.from_models([model])[0].topic_word_counts.sum(axis=1).tolist() == list(
        model.get_count_by_topics()
    )


def trained(kind, tokens, **options):
    model = getattr(pytest.importorskip("tomotopy"), kind)(seed=1, **options)
    for document in tokens:
        model.add_doc(document)
    model.train(10, workers=1)
    return model


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("PAModel", {"k1": 2, "k2": 5}),
        ("PAModel", {"k1": 5, "k2": 2}),
        ("HPAModel", {"k1": 2, "k2": 3}),
        ("MGLDAModel", {"k_g": 2, "k_l": 3}),
        ("HDPModel", {}),
        ("HLDAModel", {}),
        ("CTModel", {"k": 3}),
    ],
)
def test_tomotopys_other_models_keep_every_token(corpus, tokens, kind, options):
    model = lp.Runs.from_models([trained(kind, tokens, **options)])[0]
    found = dict(zip(model.vocabulary, model.topic_word_counts.sum(axis=0), strict=True))
    totals = zip(corpus.vocabulary, corpus.counts.sum(axis=0), strict=True)
    assert found == pytest.approx({word: n for word, n in totals if n}, abs=0.01)


def test_a_dynamic_model_is_refused(tokens):
    with pytest.raises(lp.InputError, match="other topics at each time"):
        lp.Runs.from_models([trained("DTModel", tokens, k=2)])


def test_mallets_files_under_any_name_and_with_spaces_in_words(tmp_path):
    state = "#doc source pos typeindex type topic\n#alpha : 0.5 0.5 \n#beta : 0.01\n"
    state += "0 my file 0 0 new york 1\n0 my file 1 1 route 66 0\n1 NA 0 0 new york 1\n"
    (tmp_path / "state").write_bytes(gzip.compress(state.encode()))
    (tmp_path / "counts.gz").write_text("0 new york 1:2\n1 route 66 0:1\n")
    for name in ("state", "counts.gz"):
        model = lp.read_mallet(tmp_path / name)
        assert list(model.vocabulary) == ["new york", "route 66"]
        assert model.topic_word_counts.tolist() == [[0, 1], [2, 0]]


@pytest.mark.skipif(not shutil.which("mallet"), reason="MALLET is not installed")
def test_mallet(tokens, ours, tmp_path):
    (tmp_path / "in.txt").write_text(
        "\n".join(f"d{i} x {' '.join(t)}" for i, t in enumerate(tokens))
    )
    for command in (
        r"import-file --input in.txt --output in.bin --keep-sequence --token-regex \S+",
        "train-topics --input in.bin --num-topics 4 --num-iterations 100 --random-seed 1 "
        "--optimize-interval 10 --optimize-burn-in 20 --output-doc-topics theta.txt "
        "--output-state state.gz --word-topic-counts-file counts.txt",
    ):
        subprocess.run(["mallet", *command.split()], cwd=tmp_path, check=True)
    state, counts = lp.Runs.from_models(
        lp.read_mallet(tmp_path / n) for n in ("state.gz", "counts.txt")
    )
    assert_counts_of_the_corpus(state, ours)
    assert (state.topic_word_counts == counts.topic_word_counts).all()
    assert lp.agreement(state, ours).documents > 0.8
    assert state.theta == pytest.approx(np.loadtxt(tmp_path / "theta.txt", usecols=range(2, 6)))


def test_a_file_that_is_not_mallets(tmp_path):
    (tmp_path / "keys.txt").write_text("0\t0.5\toven flour\n")
    with pytest.raises(lp.InputError, match="--output-state"):
        lp.read_mallet(tmp_path / "keys.txt")


def test_data_frames_are_aligned_by_word():
    first = pd.DataFrame([[3, 1, 0]], columns=["oven", "flour", "sail"])
    second = pd.DataFrame([[2, 5, 1]], columns=["flour", "oven", "cake"])
    runs = lp.Runs.from_arrays([first, second])
    assert runs.vocabulary == ["oven", "flour", "sail", "cake"]
    assert lp.topic_similarity(runs)[0, 1] == 2 / 3
    with pytest.raises(lp.InputError, match="DataFrames"):
        lp.Runs.from_arrays([[[1, 2]], [[1, 2, 3]]])


def test_tables_as_r_writes_them(runs, tmp_path):
    table = pd.DataFrame(runs[0].phi, range(1, 7), runs.vocabulary)
    table.to_csv(tmp_path / "phi.csv")
    model = lp.Runs.from_arrays([pd.read_csv(tmp_path / "phi.csv")])[0]
    assert model.vocabulary == runs.vocabulary
    assert model.phi == pytest.approx(runs[0].phi)
    assert np.isnan(model.topic_shares).all()

    unnamed = table.set_axis([f"V{v + 1}" for v in range(table.shape[1])], axis=1)
    assert lp.Runs.from_arrays([unnamed], runs.vocabulary).vocabulary == runs.vocabulary
    with pytest.warns(lp.ResultWarning, match="no word in common"):
        lp.Runs.from_arrays([table, unnamed])
    with pytest.raises(lp.InputError, match="Transpose"):
        lp.Runs.from_arrays([table.T])
    with pytest.raises(lp.InputError, match="in the order of the columns"):
        lp.Runs.from_arrays([unnamed], set(runs.vocabulary))


def test_a_grid_search_finds_the_planted_number_of_topics(corpus):
    counts = pd.DataFrame(corpus.counts.toarray(), columns=corpus.vocabulary)
    estimator, grid = (
        lp.PrototypeLDA(n_runs=3, max_iter=60, warm_up=0),
        {"n_components": [2, 4, 20]},
    )
    search = GridSearchCV(estimator, grid, cv=3).fit(counts)
    assert search.best_params_ == {"n_components": 4}
    assert search.best_estimator_.model_.vocabulary == corpus.vocabulary
    assert lp.agreement(search, search.best_estimator_.model_).top_words == 1


def test_pyldavis_keeps_our_order_of_topics(runs):
    pytest.importorskip("pyLDAvis")
    shown = lp.to_pyldavis(runs[0]).topic_coordinates
    assert shown["topics"].tolist() == [1, 2, 3, 4, 5, 6]
    assert shown["Freq"].to_numpy() / 100 == pytest.approx(runs[0].topic_shares, abs=0.01)


def test_pyldavis_takes_more_topics_than_documents():
    pytest.importorskip("pyLDAvis")
    model = lp.fit_runs(lp.read_corpus(DATA / "inputs/many-topics-40-docs.csv"), 50, 1)[0]
    assert len(json.loads(lp.to_pyldavis(model).to_json())["mdsDat"]["x"]) == 50


def test_the_estimator_is_the_prototype_and_pickles(corpus, runs):
    estimator = lp.PrototypeLDA(6, n_runs=12, max_iter=40).fit(corpus.counts)
    model, copy = lp.select_prototype(runs).model, pickle.loads(pickle.dumps(estimator))
    assert copy.components_ == pytest.approx(model.topic_word_counts + 1 / 6)
    assert (copy.transform(corpus.counts) == model.transform(corpus.counts)).all()
    assert copy.perplexity(corpus.counts) < copy.perplexity(corpus.shuffled().counts)


@pytest.mark.filterwarnings("ignore::ldaproto.ResultWarning")
@parametrize_with_checks([lp.PrototypeLDA(3, n_runs=3, max_iter=5)])
def test_estimator_checks(estimator, check):
    if "positive_only" in check.func.__name__ and version("scikit-learn").startswith("1.6."):
        pytest.skip("in that version, the check itself fails on whole numbers")
    check(estimator)


def test_the_score_does_not_depend_on_the_order_of_a_matrixs_indices(corpus):
    counts = corpus.counts.copy()
    estimator = lp.PrototypeLDA(4, n_runs=3, max_iter=20).fit(counts)
    before = estimator.score(counts)
    for start, end in zip(counts.indptr, counts.indptr[1:], strict=False):
        counts.indices[start:end] = counts.indices[start:end][::-1]
        counts.data[start:end] = counts.data[start:end][::-1]
    counts.has_sorted_indices = False
    assert estimator.score(counts) == before


@pytest.mark.browser
def test_in_pyldavis_a_word_lights_its_own_topic(browser, runs, tmp_path):
    import pyLDAvis
    from pyLDAvis import urls

    paths = {"d3": urls.D3_LOCAL, "ldavis": urls.LDAVIS_LOCAL, "ldavis_css": urls.LDAVIS_CSS_LOCAL}
    local = {f"{name}_url": Path(path).as_uri() for name, path in paths.items()}
    html = pyLDAvis.prepared_data_to_html(lp.to_pyldavis(runs[0]), **local)
    (tmp_path / "map.html").write_text(html, "utf-8")
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.goto((tmp_path / "map.html").as_uri())
        for term in page.locator("text.terms").all()[:4]:
            counts = runs[0].topic_word_counts[:, runs.vocabulary.index(term.text_content())]
            term.dispatch_event("mouseover")
            page.wait_for_timeout(600)  # the circles take a moment to change
            radii = page.locator("circle.dot").evaluate_all(
                "all => all.map(c => c.r.baseVal.value)"
            )
            assert counts[np.argmax(radii)] == counts.max()
