"""Notes and progress on standard error: bars on a terminal, plain lines elsewhere."""

import time
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from operator import length_hint
from typing import TypeVar

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

SECONDS_BETWEEN_LINES = 10
T = TypeVar("T")

console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
_bars = Progress(
    TextColumn("{task.description}", markup=False),
    BarColumn(),
    MofNCompleteColumn(),
    TimeRemainingColumn(),
    console=console,
    transient=True,
    redirect_stdout=False,
)


def say(message: str) -> None:
    """Print a note for the user on standard error."""
    console.print(message)


@cache
def say_once(message: str) -> None:
    """Print a note, unless this process has printed the same one before."""
    say(message)


def progress(
    items: Iterable[T], description: str, total: int = 0, size: Callable[[T], int] = lambda _: 1
) -> Iterator[T]:
    """Yield the items, and show how far the caller has got with them.

    Each counts by its `size` once the caller is done with it. Bars nest.
    """
    total, done, last_line = total or length_hint(items), 0, time.monotonic()
    task = _bars.add_task(description, total=total)
    if console.is_terminal:
        _bars.start()
    try:
        for item in items:
            yield item
            _bars.update(task, completed=(done := done + size(item)))
            if not console.is_terminal and time.monotonic() - last_line >= SECONDS_BETWEEN_LINES:
                last_line = time.monotonic()
                say(f"{description}: {done}/{total}")
    finally:
        _bars.remove_task(task)
        if not _bars.tasks and console.is_terminal:
            _bars.stop()
