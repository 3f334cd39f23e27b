"""Show how far long work has come."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from tqdm import tqdm


def progress_bar(label: str, total: int, shown: bool) -> Any:
    """A bar that appears after two seconds, with the time that is left."""
    form = "{desc}: {percentage:3.0f}%|{bar}| {elapsed} gone, {remaining} left"
    return tqdm(
        desc=label, total=total, delay=2, mininterval=1, smoothing=0.05, bar_format=form,
        disable=not shown,
    )  # fmt: skip


@contextmanager
def steps(total: int, shown: bool) -> Iterator[Callable[[str], None]]:
    """A line with the present step and a running clock. Call what it yields as each step begins."""
    form, done = "Step {n} of {total}, {desc}: {elapsed} gone", threading.Event()
    with tqdm(total=total, delay=2, miniters=0, bar_format=form, disable=not shown) as line:

        def begin(step: str) -> None:
            line.set_description_str(step, refresh=False)
            line.update()

        def tick() -> None:
            while not done.wait(1):
                line.update(0)

        (clock := threading.Thread(target=tick, daemon=True)).start()
        try:
            yield begin
        finally:
            done.set()
            clock.join()
