"""Run the paper's study on the news corpus. It takes hours, and goes on from the stored sets."""

from pathlib import Path

import ldaproto as lp

if __name__ == "__main__":
    folder = Path(__file__).resolve().parent / "news-study"
    print(lp.run_study(lp.datasets.news(), 50, n_sets=100, n_runs=100, n_sweeps=270, store=folder))
