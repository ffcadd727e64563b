"""The processes that run a sweep's cells on this machine, and how they share its GPUs."""

import os
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import count
from pathlib import Path


@dataclass(frozen=True)
class Workers:
    """`size` children of the process `parent`, which number themselves by files in `folder`."""

    parent: int
    size: int
    folder: Path

    @cache  # noqa: B019 - once in each worker
    def join(self, device: str) -> None:
        """Make this process end with the sweep, and take its turn's card and share of memory."""
        if os.getpid() == self.parent:
            return
        threading.Thread(target=self._end_with_parent, daemon=True).start()

        from ser_transfer.core.device import share_gpus

        share_gpus(self._number(), self.size, spread=":" not in device)

    def _number(self) -> int:
        numbers = count()
        while True:
            with suppress(FileExistsError):
                (self.folder / f"worker {(number := next(numbers))}").mkdir()
                return number

    def _end_with_parent(self) -> None:
        while os.getppid() == self.parent:
            time.sleep(0.5)
        os._exit(1)
