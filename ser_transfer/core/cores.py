"""Spreads work over the processor's cores."""

import gc
import multiprocessing
import os
import sys
import threading
import warnings
from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from typing import Any, TypeVar

from threadpoolctl import threadpool_limits

from ser_transfer.core.errors import UserError

MAX_WORKERS = 16

Item = TypeVar("Item")
Result = TypeVar("Result")


def cores() -> int:
    """Those that this process may use: 1 in a worker, or in a launcher's job."""
    own = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    asked = (os.environ.get(name, "") for name in ("OMP_NUM_THREADS", "NUMBA_NUM_THREADS"))
    return min([own, *(int(count) or own for count in asked if count.isdigit())])


@contextmanager
def one_core() -> Iterator[None]:
    """For torch and BLAS, whose rounding can depend on the number of threads."""
    import torch

    threads = torch.get_num_threads()
    try:
        with threadpool_limits(1) if cores() > 1 else nullcontext():
            torch.set_num_threads(1)
            yield
    finally:
        torch.set_num_threads(threads)


def in_threads(work: Callable[[Item], Result], items: Collection[Item]) -> list[Result]:
    """`map` for compiled work that releases the interpreter."""
    if (threads := min(cores(), len(items))) < 2:
        return list(map(work, items))
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(work, items))


def in_workers(
    work: Callable[[Item], Result], items: Sequence[Item], most: int = MAX_WORKERS
) -> Iterator[Result]:
    """`map` in up to `most` forked workers, since threads that run much Python stall each other.

    `work` must not touch a GPU, and only its result comes back.
    """
    workers = min(cores(), MAX_WORKERS, most, len(items)) if _can_fork() else 1
    if workers < 2:
        yield from map(work, items)
        return

    import torch

    def attempt(index: Any) -> Result | Exception:
        try:
            return work(items[index])
        except (UserError, OSError) as error:  # the loader would bury a message for the user
            return error

    # torch's loader keeps the order, bounds the work ahead, and notices a dead worker.
    loader: Any = torch.utils.data.DataLoader(
        range(len(items)),  # type: ignore[arg-type]
        batch_size=None,
        collate_fn=attempt,
        num_workers=workers,
        worker_init_fn=_start_worker,
        multiprocessing_context="fork",
        generator=torch.Generator(),
    )
    # A worker must not collect our garbage: freeing FFmpeg's would wait for threads that it lacks.
    gc.freeze()
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # about fork
        results = iter(loader)
    gc.unfreeze()
    try:
        for result in results:
            if isinstance(result, Exception):
                raise result
            yield result
    except RuntimeError as error:
        if not str(error).startswith("DataLoader worker (pid"):
            raise
        raise UserError(
            "A worker was killed, perhaps for lack of memory. OMP_NUM_THREADS=1 does without"
            " workers, and the same command goes on from what was finished."
        ) from error
    finally:
        del results  # ends the workers, which a traceback would keep alive


def _can_fork() -> bool:
    """A worker would inherit, locked for ever, any lock that another caller's thread holds."""
    busy = [thread for thread in threading.enumerate() if not thread.daemon]
    is_alone = busy == [threading.current_thread()]
    return sys.platform == "linux" and is_alone and not multiprocessing.current_process().daemon


def _start_worker(number: int) -> None:
    def end_with_parent() -> None:
        multiprocessing.parent_process().join()  # type: ignore[union-attr]
        os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()
    os.environ["OMP_NUM_THREADS"] = "1"
    threadpool_limits(1)
