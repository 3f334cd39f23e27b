# %% [markdown]
# # Too little text
#
# **What does LDA do when there is not enough to go on?** This chapter assumes that you know what
# [a run and a seed](gibbs.ipynb) are. At its end you can recognise a corpus that is too small.

# %% tags=["parameters"]
seed = 1  # each seed gives other runs
n_seeds = 20
n_sweeps = 500

# %%
import numpy as np
import pandas as pd

import ldaproto as lp
from ldaproto.notebook import axes, say, show, table

# %% [markdown]
# ## Eleven sentences
#
# You can sort these at a glance: five on baking, five on sailing, and one on both.

# %%
sentences = [
    "Knead the dough and let the yeast work.",
    "A hot oven gives the loaf its crust.",
    "Sift the flour into the dough.",
    "The baker sells a warm loaf.",
    "Butter and sugar make the cake rich.",
    "The wind filled the sail.",
    "Our boat left the harbour at dawn.",
    "The crew lowered the anchor.",
    "A storm broke the mast of the boat.",
    "The tide and the wind turned.",
    "The crew ate cake in the harbour.",
]
corpus = lp.Corpus.from_texts(sentences, language="en", min_count=1)
corpus

# %% [markdown]
# `from_texts` has dropped little words such as *the*. We ask for two topics, many times. Each run
# has its own random start.

# %%
runs = lp.fit_runs(corpus, n_topics=2, n_runs=n_seeds, seed=seed, n_sweeps=n_sweeps, warm_up=0)
tops = [[" ".join(words) for words in model.top_words(4)] for model in runs[:4]]
table(pd.DataFrame(tops, columns=["topic 0", "topic 1"]).rename_axis(columns="run"))

# %% [markdown]
# Every run answers, and none warns you. To see all runs at once, we colour each sentence by its
# main topic. Topic numbers are arbitrary, so in each run we call the topic that fits the baking
# sentences better "blue".

# %%
is_baking = np.arange(10) < 5


def sorted_as_baking(model):
    """For each sentence: does it have the main topic that goes best with baking?"""
    main = model.theta[:11].argmax(axis=1) == 0
    return main if (main[:10] == is_baking).mean() >= 0.5 else ~main


def n_right(runs):
    return sum((sorted_as_baking(model)[:10] == is_baking).all() for model in runs)


# %% tags=["plot"]
from matplotlib.colors import ListedColormap

figure, ax = axes(figsize=(5.8, 3.4))
grid = np.transpose([sorted_as_baking(model) for model in runs])
ax.pcolor(grid, cmap=ListedColormap(["#F5C766", "#0072B2"]), edgecolors="white", linewidths=1)
ax.set_yticks(np.arange(11) + 0.5, [" ".join(s.split()[:4]) + " …" for s in sentences], size=10)
ax.set(xlabel="run", xticks=[], ylim=(11, 0))
show(
    figure,
    "A column for each run. A right answer has five dark cells above five pale ones.",
    "A patchy grid: the runs sort the sentences in many different ways.",
)
once = (corpus.counts.sum(axis=0) == 1).sum()
say(f"Runs that sort the ten clear sentences as you would: {n_right(runs)} of {n_seeds}.")

# %% [markdown]
# ## Why it fails
#
# You know that an oven has to do with flour. LDA does not. Its only evidence is that words occur
# in the same documents. Try it by hand: which other sentence shares a word with "The crew lowered
# the anchor"? Only the last, which also shares *cake* with a baking sentence. Nothing ties the
# anchor to the wind.

# %% tags=["prose"]
linked = np.triu((corpus.counts @ corpus.counts.T).toarray() > 0, 1)
say(
    f"Of the {len(corpus.vocabulary)} words, {once} occur just once, and so link nothing. Only "
    f"{linked.sum()} of the {len(corpus) * (len(corpus) - 1) // 2} pairs of sentences share a word."
)

# %% [markdown]
# The sampler is not broken. Many different sortings really are about equally plausible, and each
# run draws one of them.
#
# ## More text cures it
#
# We add notes of six words each, picked at random from the baking sentences or from the sailing
# sentences. There is no new word, only more evidence about which words go together.

# %%
random = np.random.default_rng(1)
pools = [" ".join(sentences[:5]).split(), " ".join(sentences[5:10]).split()]
notes = [" ".join(random.choice(pools[i % 2], 6)) for i in range(320)]

right = {}
for n in (0, 20, 40, 80, 160, 320):
    larger = lp.Corpus.from_texts(sentences + notes[:n], language="en", min_count=1)
    right[n] = n_right(lp.fit_runs(larger, 2, n_seeds, seed, n_sweeps=n_sweeps, warm_up=0))
table(pd.DataFrame({"added notes": list(right), "right runs": right.values()}), index=False)

# %% [markdown]
# There is no fixed number of documents that is enough. The warning signs are these: most words are
# rare, documents are short, and above all *runs disagree*. One run cannot show you the last sign.
#
# ## Exercises
#
# **1.** Would more sweeps help the eleven sentences? Try ten times as many.

# %% tags=["solution"]
longer = lp.fit_runs(corpus, 2, n_seeds, seed, n_sweeps=10 * n_sweeps, warm_up=0)
print(f"{n_right(longer)} of {n_seeds} are right. Sweeps cannot add evidence.")

# %% [markdown]
# **2.** Would it help to paste in every sentence twenty times? (Pass `keep_duplicates=True`.)

# %% tags=["solution"]
copies = lp.Corpus.from_texts(sentences * 20, "en", min_count=1, keep_duplicates=True)
copied = lp.fit_runs(copies, 2, n_seeds, seed, n_sweeps, warm_up=0)
print(f"{n_right(copied)} of {n_seeds} are right.")
print("A copy links no words that were not linked before.")

# %% [markdown]
# **3.** By default, a word must occur six times to be counted. What happens to the eleven sentences
# without `min_count=1`?

# %% tags=["solution"]
try:
    lp.Corpus.from_texts(sentences, language="en")
except lp.InputError as error:
    print(error)
