"""`make bench`: speed and memory, each beside its peer in the same run.

Every module here has `measure(data_dir)`, which yields `Figure`s. `data_dir` holds EMO-DB,
RAVDESS and nEMO, or is None; a module then measures on generated inputs.
"""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

SER = [sys.executable, "-m", "ser_transfer"]


@dataclass
class Figure:
    work: str
    ours: str
    peer: str = ""
    result: str = ""
    target: str = ""
    met: bool | None = None


def speed_up(work: str, ours: float, peer: float, target: float, sound: bool = True) -> Figure:
    """`sound` says whether our answer was as good as the peer's, without which speed is void."""
    ratio = peer / ours
    result = f"{ratio:.1f}x" if sound else f"{ratio:.1f}x, at a worse objective"
    return Figure(
        work, f"{ours:.3g} s", f"{peer:.3g} s", result, f"{target:g}x", sound and ratio >= target
    )


def under(work: str, value: float, limit: float, unit: str) -> Figure:
    return Figure(work, f"{value:.3g} {unit}", target=f"under {limit:g} {unit}", met=value < limit)


def best_seconds(work: Callable[[], object], repeats: int = 3) -> float:
    seconds = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - start)
    return min(seconds)


def seconds_and_gigabytes(command: Sequence[str], status: int = 0) -> tuple[float, float]:
    """Wall time and peak resident memory of a command, which must exit with `status`."""
    start = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, ending, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(ending)
    if child.returncode != status:
        raise subprocess.CalledProcessError(child.returncode, command)
    return time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e9
