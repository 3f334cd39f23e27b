"""Share runs out in batches, and fit them on threads or on a dask cluster."""

import threading
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from typing import Any

import numpy as np

from ldaproto.chains import Layout, fit_batch, lanes_for
from ldaproto.checks import free_memory, need_memory
from ldaproto.model import RunCounts, Settings

Finished = Generator[tuple[int, RunCounts], None, None]
Progress = Callable[[int], Any]


def batch_size(n_topics: int) -> int:
    """The most runs whose tables for one word stay in the fastest cache."""
    width = lanes_for(64)
    return width * int(np.clip(1300 // (width * n_topics), 1, 32 // width))


def plan(ids: Sequence[int], n_workers: int, size: int) -> list[list[int]]:
    """Batches of at most ``size`` runs, largest first, such that all workers end together."""
    width, batches = lanes_for(size), []
    for share in np.array_split(ids, n_workers):
        n_groups = len(share) // width
        groups = share[: n_groups * width].reshape(n_groups, width)
        parts = np.array_split(groups, max(1, -(-n_groups * width // size)))
        batches += [part.ravel().tolist() for part in (*parts, share[n_groups * width :])]
    return sorted(filter(None, batches), key=len, reverse=True)


def within_memory(layout: Layout, n_topics: int, n_runs: int, n_threads: int) -> tuple[int, int]:
    """The threads and the batch size that fit in memory, beside the finished runs."""
    lane = layout.bytes_a_run(n_topics)
    # A document or word of n tokens seldom uses more than sqrt(n) topics.
    used = (
        np.minimum(np.sqrt(n), n_topics).sum() for n in (layout.doc_lengths, layout.word_counts)
    )
    results = n_runs * (6 * sum(used) + 4 * len(layout.doc_lengths))
    need_memory(results + lane, "This fit", "Ask for fewer runs or topics, or raise min_count.")
    room = max(1, int((0.8 * free_memory() - results) // lane))
    n_threads, size = min(n_threads, room), batch_size(n_topics)
    if room // n_threads < size:
        size = 1 << (room // n_threads).bit_length() - 1
    return n_threads, size


def on_threads(
    layout: Layout, settings: Settings, ids: list[int], n_threads: int, progress: Progress
) -> Finished:
    """Yield runs as they finish. An interrupt or an error stops every thread within a word."""
    n_threads, size = within_memory(layout, settings.n_topics, len(ids), n_threads)
    stop, lock = np.zeros(1, bool), threading.Lock()

    def on_sweep(n_runs: int) -> None:
        with lock:
            progress(n_runs)

    with ThreadPoolExecutor(n_threads) as pool:
        try:
            pending = {
                pool.submit(fit_batch, layout, settings, batch, stop, on_sweep): batch
                for batch in plan(ids, n_threads, size)
            }
            while pending:  # the timeout lets Ctrl-C through on Windows
                for future in wait(pending, 0.2, FIRST_COMPLETED).done:
                    yield from zip(pending.pop(future), future.result(), strict=True)
        finally:
            stop[0] = True
            pool.shutdown(cancel_futures=True)


def on_cluster(
    layout: Layout, settings: Settings, ids: list[int], client: Any, progress: Progress
) -> Finished:
    """Yield runs as a dask cluster finishes them."""
    from dask import delayed
    from distributed import as_completed

    # As a task, not scattered data, the corpus stays with the scheduler and outlives any worker.
    shared = client.persist(delayed(layout, traverse=False))
    n_workers = max(1, sum(client.nthreads().values()))
    batches = plan(ids, n_workers, batch_size(settings.n_topics))
    tasks = [delayed(fit_batch, pure=False)(shared, settings, batch) for batch in batches]
    pending = dict(zip(client.compute(tasks), batches, strict=True))
    try:
        for future in as_completed(list(pending), loop=client.loop):
            batch, fitted = pending.pop(future), future.result()
            future.release()
            progress(len(batch) * settings.n_sweeps)
            yield from zip(batch, fitted, strict=True)
    finally:
        client.cancel(list(pending))
