"""Spreads work over the machine's cores, and stops at once and quietly on Ctrl-C."""

import os
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import active_children, get_context
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

_NUMBERS_IN_ALL = 120_000_000
"""Each process keeps its own solved hack, so a large one gets fewer processes."""


def affordable(size: int, cores: int | None = None) -> int:
    """How many workers may each hold a guide of this size, beside the one in this process."""
    return min(cores or os.cpu_count() or 1, _NUMBERS_IN_ALL // (size + 1) - 1)


def spread(work: Callable[[T], R], tasks: Sequence[T], workers: int) -> Iterator[R]:
    """`map`, in so many processes. With fewer than two, it stays in this one."""
    if min(workers, len(tasks)) < 2:
        yield from map(work, tasks)
        return
    others = set(active_children())
    # Forking is unsafe beside the threads of a progress bar, and is not on every system.
    deaf = (signal.SIGINT, signal.SIG_IGN)
    with ProcessPoolExecutor(workers, get_context("spawn"), signal.signal, deaf) as pool:
        try:
            with _interrupts_held():
                futures = [pool.submit(work, task) for task in tasks[:workers]]
            futures += [pool.submit(work, task) for task in tasks[workers:]]
            for future in futures:
                yield future.result()
        except BaseException:
            for worker in set(active_children()) - others:
                worker.terminate()
            raise


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Puts off Ctrl-C while workers start. They inherit the mask, which covers their imports."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    held = []
    # The mask alone would not do here, since another thread can take the signal.
    usual = signal.signal(signal.SIGINT, lambda *_: held.append(True))
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        signal.signal(signal.SIGINT, usual)
    if held:
        signal.raise_signal(signal.SIGINT)
