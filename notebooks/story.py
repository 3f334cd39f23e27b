# %% [markdown]
# # The generative story
#
# **What is a topic, and how does it lead to a document?** This chapter assumes that you can
# multiply probabilities and read a little Python. At its end you can work out, by hand, how likely
# LDA finds any word in any document.

# %% tags=["parameters"]
seed = 1
length = 12  # the number of words in a document

# %%
import numpy as np
import pandas as pd

from ldaproto.notebook import axes, say, show, table

random = np.random.default_rng(seed)

# %% [markdown]
# ## A topic is a loaded die
#
# Think of a village newsletter that writes about two things only, baking and sailing, and knows
# just five words. When it writes about baking, it often says *flour* and never *sail*. Picture a
# die with a word on each face, weighted so that some faces come up more often. That die is all
# that LDA means by a **topic**: a probability for every word.

# %%
phi = pd.DataFrame(
    [[0.5, 0.3, 0.2, 0.0, 0.0], [0.0, 0.0, 0.1, 0.4, 0.5]],
    index=["baking", "sailing"],
    columns=["flour", "oven", "salt", "wind", "sail"],
)
table(phi, digits=1)

# %% [markdown]
# Each row adds up to one. The table is called $\varphi$ (phi). Note that *salt* belongs to both
# topics: it goes into bread, and it is in the sea. The names "baking" and "sailing" are ours. The
# model has only the numbers.
#
# ## A document is a mixture
#
# An article about the cook on a yacht is partly about each topic. Its **topic shares** are called
# $\theta$ (theta), and they add up to one as well.

# %%
theta = pd.Series({"baking": 0.75, "sailing": 0.25})

# %% [markdown]
# LDA pretends that the article was written like this. For each word slot:
#
# 1. Pick a topic, with the probabilities $\theta$.
# 2. Roll that topic's die, and write down the word.
#
# We can play the author.

# %%
topics = random.choice(theta.index, size=length, p=theta)
words = [random.choice(phi.columns, p=phi.loc[topic]) for topic in topics]
table(pd.DataFrame({"topic": topics, "word": words}).T)

# %% [markdown]
# Nobody writes like that. The story ignores grammar and word order, so a document is just a *bag
# of words*. Each filled slot is called a **token**: *flour flour salt* has three tokens of two
# words. The story is useful because it keeps one true thing: words on one subject turn up together.
#
# ## How likely is a word?
#
# Before you read on: in this article, is the next word more likely to be *salt* or *sail*?
#
# There are two roads to *salt*. Pick baking and roll *salt*, or pick sailing and roll *salt*.
# Multiply along each road, and add the roads.

# %% tags=["prose"]
for word in ("salt", "sail"):
    roads = " + ".join(rf"{theta[k]:g} \times {phi.loc[k, word]:g}" for k in phi.index)
    say(rf"$$p(\text{{{word}}}) = {roads} = {theta @ phi[word]:g}$$")

# %% [markdown]
# With $K$ topics there are $K$ roads. The probability of word $w$ in document $d$ is
#
# $$p(w \mid d) = \sum_{k} \theta_{dk} \, \varphi_{kw}.$$
#
# That is a row times a matrix, so Python does all words at once.

# %%
mixture = theta @ phi
table(mixture.to_frame("p(w | d)").T)

# %% tags=["plot"]
figure, ax = axes()
from_baking, from_sailing = phi.mul(theta, axis=0).to_numpy()
ax.bar(phi.columns, from_baking, label="through baking")
ax.bar(phi.columns, from_sailing, bottom=from_baking, label="through sailing", hatch="//")
ax.set(ylabel="probability in the article")
ax.legend()
show(
    figure,
    "Two topics mixed into one document. Only salt can be reached through both.",
    "Stacked bars: flour and oven come from baking, wind and sail from sailing, salt from both.",
)

# %% [markdown]
# ## Running the story backwards
#
# In a real **corpus**, a collection of documents, we see only the words. The dice, the shares and
# the topic behind each token are hidden, or *latent*. **Fitting** LDA means finding values for them
# that make the words we see plausible. The library uses these names:
#
# | symbol | meaning | in the library |
# |---|---|---|
# | $K$ | the number of topics, which you choose | `n_topics` |
# | $V$ | the number of distinct words | `len(corpus.vocabulary)` |
# | $\varphi_{kw}$ | the probability of word $w$ in topic $k$ | `model.phi[k, w]` |
# | $\theta_{dk}$ | the share of topic $k$ in document $d$ | `model.theta[d, k]` |
#
# The story still has a gap: where do $\theta$ and $\varphi$ come from? That is
# [the next chapter](dirichlet.ipynb).
#
# ## Exercises
#
# **1.** A report on a regatta is one tenth baking and nine tenths sailing. Work out
# $p(\text{salt})$ by hand, then check it.

# %% tags=["solution"]
regatta = pd.Series({"baking": 0.1, "sailing": 0.9})
print(f"0.1 * 0.2 + 0.9 * 0.1 = {regatta @ phi['salt']:.2f}")

# %% [markdown]
# **2.** You see *salt* in the article about the cook. How likely is it that this token came from
# baking? Hint: what share of $p(\text{salt})$ does that road carry?

# %% tags=["solution"]
roads = theta * phi["salt"]
print((roads / roads.sum()).round(3).to_string())

# %% [markdown]
# **3.** Write an article of ten thousand tokens by the two steps above. How close do its word
# frequencies come to `mixture`?

# %% tags=["solution"]
picked = random.choice(theta.index, size=10_000, p=theta)
article = pd.Series([random.choice(phi.columns, p=phi.loc[topic]) for topic in picked])
table(pd.DataFrame({"observed": article.value_counts(normalize=True), "expected": mixture}))
