"""How the process gets memory for its arrays."""

from functools import cache


@cache
def reuse_freed_memory() -> None:
    """Make glibc reuse the memory of freed arrays, which halves the time of code that makes many.

    It does so for all arrays under the size of the largest block that it has freed. The pages of
    this block are never touched.
    """
    bytes(30 << 20)
