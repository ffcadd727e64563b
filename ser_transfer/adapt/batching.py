"""Runs many adapters' plans in step, so that their requests can be solved together."""

from collections.abc import Generator, Iterator, Sequence
from typing import Any, Self, TypeVar

from ser_transfer.core.storage import Cache

T = TypeVar("T")


class Request:
    """A piece of work that an adapter hands over. Requests with one key are solved once."""

    @property
    def key(self) -> str:
        """A string that is the same for requests with the same solution."""
        raise NotImplementedError

    @classmethod
    def solve_all(cls, requests: Sequence[Self], cache: Cache | None) -> list[Any]:
        """Return the solution of each request, in order."""
        raise NotImplementedError


def run_plans(
    plans: Sequence[Generator[Sequence[Request], Any, T]], cache: Cache | None
) -> Iterator[tuple[int, T]]:
    """Run the plans in step, and yield each one's index and result as soon as it ends.

    The results of a grid then need not all be held at once.
    """
    replies: dict[int, list[Any] | None] = dict.fromkeys(range(len(plans)))
    while replies:
        waiting = {}
        for index, reply in replies.items():
            try:
                waiting[index] = plans[index].send(reply)
            except StopIteration as finished:
                yield index, finished.value
        solved = _solve([request for asked in waiting.values() for request in asked], cache)
        replies = {i: [solved[request.key] for request in asked] for i, asked in waiting.items()}


def _solve(requests: list[Request], cache: Cache | None) -> dict[str, Any]:
    solutions: dict[str, Any] = {}
    for kind in dict.fromkeys(type(request) for request in requests):
        distinct = {request.key: request for request in requests if type(request) is kind}
        solved = kind.solve_all(list(distinct.values()), cache)
        solutions.update(zip(distinct, solved, strict=True))
    return solutions
