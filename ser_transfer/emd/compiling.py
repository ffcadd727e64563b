"""How the loops of this package are compiled."""

from collections.abc import Callable
from typing import Any

import numba
from numba.extending import register_jitable

from ser_transfer.core.code import versioned

# Without numba's runtime, views cost no reference counts and nothing can allocate.
OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}

# A part is plain Python when Python calls it, and compiled into each kernel that uses it.
part = register_jitable(fastmath={"contract"}, **OPTIONS)
# Sums vectorise only where their order may change.
summing_part = register_jitable(fastmath={"contract", "reassoc"}, **OPTIONS)


def kernel(function: Callable[..., Any], *parts: Callable[..., Any]) -> Callable[..., Any]:
    """Return the function as one that compiles on first use, and releases the GIL.

    The machine code is kept on disk for later processes.
    """
    return numba.njit(cache=True, nogil=True, **OPTIONS)(versioned(function, *parts))
