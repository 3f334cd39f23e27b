# %% [markdown]
# # The Dirichlet prior
#
# **Where do a document's topic shares come from?** This chapter assumes
# [the generative story](story.ipynb). At its end you can predict what the two settings $\alpha$
# (alpha) and $\beta$ (beta) do to a model.

# %% tags=["parameters"]
seed = 1
alphas = [0.1, 1, 10]
n_documents = 1000

# %%
import numpy as np
import pandas as pd

from ldaproto import widgets
from ldaproto.notebook import axes, say, show, table

random = np.random.default_rng(seed)

# %% [markdown]
# ## Every mixture is a point in a triangle
#
# The newsletter has gained a gardening column, so a document now has three shares. They add up to
# one, which lets us draw them in a triangle. A corner is a document about one topic alone. The
# middle of a side mixes two topics equally, and the centre mixes all three.
#
# Where in the triangle would you expect real articles to lie? Most are about one or two things, so
# near the corners and sides. A belief like this, held before we see any words, is a **prior**.
# LDA states it with the **Dirichlet distribution**, a way of scattering points over the triangle
# that has one dial, $\alpha$.

# %%
topics = ["baking", "sailing", "garden"]
draws = {f"α = {alpha}": random.dirichlet([alpha] * 3, n_documents) for alpha in alphas}

# %% tags=["plot"]
show(
    widgets.triangles(draws, topics),
    "Each point is one document's topic shares, drawn from a Dirichlet distribution.",
    "Three triangles. Points crowd the corners, spread evenly, and gather in the centre.",
)

# %% tags=["prose"]
largest = [f"{shares.max(axis=1).mean():.0%} at {title}" for title, shares in draws.items()]
say(f"On average, a document's largest topic takes {', '.join(largest[:-1])} and {largest[-1]}.")

# %% [markdown]
# A small $\alpha$ gives specialised documents. At $\alpha = 1$ every mixture is equally likely. A
# large $\alpha$ makes all documents alike. No topic is favoured: averaged over documents, each has
# a third at any $\alpha$.
#
# ## Try it
#
# Drag the orange point, or select it and use the arrow keys. The twelve word slots below the
# triangle follow the story with your shares. Then set $\alpha$, and draw shares from the grey
# cloud. Can you get a document with all three topics at the smallest $\alpha$?

# %% tags=["prose"]
phi = pd.DataFrame(
    [[0.5, 0.3, 0.2, 0, 0, 0, 0], [0, 0, 0.1, 0.4, 0.5, 0, 0], [0, 0, 0, 0.1, 0, 0.5, 0.4]],
    index=topics,
    columns=["flour", "oven", "salt", "wind", "sail", "seed", "soil"],
)
widgets.dirichlet_triangle(phi)

# %% [markdown]
# ## The prior as imaginary tokens
#
# Suppose we knew the topic of each token in a short note: three baking, one sailing, no garden. Is
# its share of garden exactly zero? Four tokens are thin evidence. The Dirichlet prior has a simple
# effect here: it adds $\alpha$ imaginary tokens to every topic before we divide.

# %% tags=["prose"]
counts = pd.Series([3, 1, 0], index=topics)
total = counts.sum() + len(counts)
parts = ", ".join(f"({n} + 1) / {total} = {(n + 1) / total:.2f} for {k}" for k, n in counts.items())
say(rf"With $\alpha = 1$ there are {total} tokens, real and imaginary. The shares are {parts}.")

# %% [markdown]
# In general, if $n_{dk}$ of the $n_d$ tokens of document $d$ have topic $k$,
#
# $$\theta_{dk} = \frac{n_{dk} + \alpha}{n_d + K\alpha}.$$

# %%
counts = pd.Series([3, 1, 0], index=topics)
shares = {f"α = {alpha}": (counts + alpha) / (counts.sum() + 3 * alpha) for alpha in alphas}
table(pd.DataFrame(shares), digits=2)

# %% [markdown]
# ## The same for words
#
# A topic is also a list of shares that add up to one, with a share for each of the $V$ words. It
# has a Dirichlet prior too, whose dial is $\beta$. If $n_{kw}$ of the $n_k$ tokens of topic $k$
# are the word $w$,
#
# $$\varphi_{kw} = \frac{n_{kw} + \beta}{n_k + V\beta}.$$

# %% tags=["plot"]
figure, panels = axes(3, sharex=True, sharey=True, figsize=(5.4, 4))
for ax, beta in zip(panels, [0.02, 1, 10], strict=True):
    ax.bar(range(50), random.dirichlet([beta] * 50))
    ax.set_title(f"β = {beta}", loc="right", y=0.6)
panels[1].set(ylabel="probability")
panels[2].set(xlabel="word")
show(
    figure,
    "One topic over fifty words, drawn at three values of β. A small β gives a few strong words.",
    "Three bar charts: a few tall bars, many uneven low bars, and nearly equal low bars.",
)

# %% [markdown]
# The story is now whole. Draw each topic's $\varphi$ with $\beta$. Draw each document's $\theta$
# with $\alpha$. Fill each slot by picking a topic, and then a word.
#
# In the library, $\alpha$ and $\beta$ are the arguments `alpha` and `beta` of `lp.fit_runs`. Both
# default to $1/K$, as in the paper: documents have few topics, and topics have few strong words.
# Next we [run the story backwards](gibbs.ipynb).
#
# ## Exercises
#
# **1.** A document has three hundred baking tokens, one hundred sailing tokens and no garden.
# Predict whether $\alpha$ matters more or less than for the short note. Then compute its shares.

# %% tags=["solution"]
long = 100 * counts
table(pd.DataFrame({f"α = {a}": (long + a) / (long.sum() + 3 * a) for a in alphas}), digits=2)
print("Less: the real tokens outnumber the imaginary ones.")

# %% [markdown]
# **2.** With $K = 50$ and $\alpha = 1/50$, how many topics have a share above five percent in a
# typical document? Guess, then simulate.

# %% tags=["solution"]
shares = random.dirichlet([1 / 50] * 50, n_documents)
print("The median number of such topics is", np.median((shares > 0.05).sum(axis=1)))

# %% [markdown]
# **3.** A colleague says that a small $\alpha$ makes some topics rare in the corpus. Test this:
# compare each topic's mean share over all documents, for each $\alpha$.

# %% tags=["solution"]
table(pd.DataFrame({title: shares.mean(axis=0) for title, shares in draws.items()}, topics), 2)
print("No: alpha decides how a single document mixes, not which topics are common.")
