# %% [markdown]
# # Your own corpus
#
# **How do you get from a file of texts to results that you can publish?** With one command. This
# chapter assumes that you can open a terminal, and nothing else; the
# [glossary](../book/glossary.md) explains *run*, *sweep* and *seed*. It runs each step on an
# example: State of the Union addresses, one paragraph a row.

# %% tags=["parameters"]
n_runs = 48
n_sweeps = 500

# %% tags=["prose"]
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pandas as pd

import ldaproto as lp
from ldaproto.notebook import quote, table

scratch = tempfile.TemporaryDirectory()
folder = Path(scratch.name)
shutil.copy(lp.datasets.state_of_the_union_file(), folder / "speeches.csv")


def terminal(command):
    """Run a command in the example's folder, and print it with what it says."""
    arguments = [sys.executable, "-X", "utf8", "-m", *shlex.split(command)]
    done = subprocess.run(arguments, cwd=folder, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    notes = [line for line in done.stderr.splitlines() if line and "%|" not in line]
    print(f"$ {command}", *notes, done.stdout, sep="\n")


# %% [markdown]
# ## 1. Install
#
# You need Python 3.11 or later. Download this project, open a terminal in its folder, and type:
#
# ```text
# python3 -m venv .venv
# source .venv/bin/activate
# pip install ".[book]"
# ```
#
# On Windows, the first two lines are `py -m venv .venv` and `.venv\Scripts\activate`. Type the
# second line again whenever you open a new terminal.
#
# ## 2. Prepare the file
#
# Put one document in each row of a spreadsheet, under a row of column names. Other columns stay
# with their documents. A column named `id` names them. Excel files, CSV, a folder of text files and
# [other forms](../book/input.md) all work. Our `speeches.csv` is a copy of the project's
# `data/state-of-the-union.csv`.

# %% tags=["prose"]
rows = pd.read_csv(folder / "speeches.csv").iloc[3:6]
table(rows.assign(text=rows["text"].str[:70] + " …"), index=False)

# %% [markdown]
# ## 3. Run the command
#
# ```text
# ldaproto book --corpus speeches.csv --topics 15 --out results
# ```
#
# It says how long it will take. If you stop it, the same command carries on. At the end, open
# `results/_build/html/index.html`. That is a small book about your corpus, with the chapters
# [The corpus and the runs](corpus.ipynb), [Four runs](four_runs.ipynb),
# [The prototype](prototype.ipynb), [Does it help?](does_it_help.ipynb) and
# [Which findings hold?](findings.ipynb)
#
# | if | add |
# |---|---|
# | the language is not recognized | `--language de` |
# | several columns hold text | `--text body` |
# | you want to remove more words | `--stop-words my-words.txt` |
# | *houses* and *house* should be one word | `--lemmas`, after `pip install simplemma` |
# | you want topic shares by party, or by month | `--by party`, or `--by date` |
# | you are unsure about the number of topics | `--compare-topics 10,15,20,30` |
# | the texts are licensed, and may not be quoted | `--excerpt 0` |
#
# `ldaproto fit` does the same without the pages. Here it is, with fewer runs and sweeps than the
# default, to keep this book quick to build.

# %% tags=["prose"]
command = f"ldaproto fit speeches.csv --topics 15 --out results --runs {n_runs} --sweeps {n_sweeps}"
terminal(command)

# %% [markdown]
# The small table compares your runs with runs on the same words shuffled at random. S-CLOP, the
# share of topics that pair off between two runs, can be as high on that noise as on your texts. The
# second column then tells them apart: how many words the paired topics share. The sentence below
# the table weighs both.
#
# ## 4. Read the results
#
# | file in `results` | holds |
# |---|---|
# | `tables.xlsx` | the main tables in one workbook: start here if you use Excel |
# | `topics.csv` | each topic of the **prototype**: share, words, and how many runs find it |
# | `documents.csv` | each document's main topic, topic shares, and how certain the main topic is |
# | `consensus-topics.csv`, `consensus-documents.csv` | the same for the **consensus** |
# | `runs.csv` | the runs, from the most to the least typical |
# | `dropped.csv` | each document that was left out, and why |
# | `methods.md` | a paragraph to paste, its references, and the command that repeats the analysis |
# | `intrusion-sheet.csv`, `intrusion-key.csv` | a test of the topics for your coders |
# | `figures` | with `ldaproto book`: every figure, as PDF and PNG |
#
# The prototype is the most typical single run, by the published method. The consensus averages all
# runs, and a colleague is much more likely to get the same one. Their topic numbers differ, so do
# not mix their tables.
#
# Here is a part of `topics.csv`. A topic's *support* is the share of the other runs that find it
# too. Its *firm words* are the top words that most runs agree on. Build on the topics that have
# both.

# %% tags=["prose"]
topics = pd.read_csv(folder / "results/topics.csv")
table(topics[["topic", "share", "support", "firm_words"]].head(6), digits=2, index=False)

# %% [markdown]
# Expect to go round twice. The first result usually shows words that you want to remove, or
# boilerplate. Mend that, and run again with a new `--out` folder. Other settings in the same folder
# are refused, so that results never get mixed.
#
# ## 5. Name the topics
#
# Open `results/topic-names.csv`, fill in the column `name`, save it, and run the same command
# again. Nothing is fitted again, and the tables and figures now carry your names. The other tables
# are written anew each time. If you have typed into one, your version goes to a folder `edited-1`.
#
# ## 6. Check that people see what you see
#
# Stability shows that a topic is no accident of the seed. It does not show that the topic means
# anything. In a **word-intrusion test** (Chang et al. 2009), coders see five top words of a topic
# and one word from another, and pick the one that does not belong. If they can, the topic hangs
# together. Give them the sheet, and keep the key. Guessing gets one in six right.

# %% tags=["prose"]
table(pd.read_csv(folder / "results/intrusion-sheet.csv").head(3).iloc[:, :7], index=False)

# %% [markdown]
# ## 7. Apply the model to new documents
#
# New texts go through the stored preprocessing. A document with no known word gets no topic.

# %% tags=["prose"]
new = {"id": ["a", "b"], "text": ["Good teachers help our students finish college.", "Xylophones!"]}
pd.DataFrame(new).to_csv(folder / "new.csv", index=False)
table(pd.DataFrame(new), index=False)
terminal("ldaproto apply results new.csv --out new-topics.csv")
applied = pd.read_csv(folder / "new-topics.csv")
table(applied[["id", "top_topic", "known_words", "note"]], digits=0, index=False)

# %% [markdown]
# ## The same from Python

# %%
runs = lp.open_runs(folder / "results")
model = lp.select_prototype(runs).model
shares = model.transform(["Good teachers help our students finish college."])[0]
model.top_words(5)[shares.argmax()]

# %% [markdown]
# [The examples](examples.ipynb) show the rest of the library.
#
# ## Exercises
#
# **1.** The addresses are transcripts, with notes such as *applause* and *audience members*. Remove
# those words, and see how many tokens go.

# %% tags=["solution"]
cleaner = lp.read_corpus(folder / "speeches.csv", stop_words=["applause", "audience", "members"])
print(runs.corpus.n_tokens - cleaner.n_tokens, "tokens fewer")

# %% [markdown]
# **2.** Name topic 0, and check that the name arrives in `topics.csv`.

# %% tags=["solution"]
names = pd.read_csv(folder / "results/topic-names.csv", dtype=str)
names.loc[0, "name"] = "My first topic"
names.to_csv(folder / "results/topic-names.csv", index=False)
terminal(command)
quote(pd.read_csv(folder / "results/topics.csv")["name"][0])

# %% [markdown]
# **3.** On which topics do the two parties differ most, and do all runs agree on the direction?

# %% tags=["solution"]
gaps = lp.evidence(model, runs).difference("party", "Democratic", "Republican")
table(gaps.join(model.summary(4)["words"]).sort_values("difference").iloc[[0, 1, -2, -1]])
print("A positive difference means a larger share in Democratic addresses.")
