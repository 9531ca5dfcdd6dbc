"""Misère quotients."""

from __future__ import annotations

from . import _core
from ._game import whole
from ._words import Outcome


class MisereQuotient:
    """The sums of heaps of one game, up to indistinguishability in misère play.

    With no `to_heap` it must be proved for all heaps, or a `LimitError` says how far it is known.

    >>> quotient = MisereQuotient("0.123")
    >>> quotient.order, quotient.period, quotient.image(10**30), quotient.outcome(10**30, 2, 7)
    (20, (5, 5), 'a', Outcome.P)
    """

    def __init__(self, code: str, to_heap: int | None = None, *, timeout: float | None = None) -> None:
        self._key = code, None if to_heap is None else whole(to_heap, "the last heap", 0, 2**31)
        self._quotient = _core.Quotient(*self._key, timeout)

    @property
    def order(self) -> int:
        """The number of elements."""
        return self.growth[-1][1]

    @property
    def growth(self) -> list[tuple[int, int]]:
        """Each heap that made the quotient grow, with the new order."""
        return self._quotient.growth()

    @property
    def last_heap(self) -> int:
        """The heap up to which the quotient holds if it has no period."""
        return self._quotient.last_heap()

    @property
    def period(self) -> tuple[int, int] | None:
        """The proved preperiod and period of the heaps' images, with which the quotient is complete."""
        return self._quotient.period()

    @property
    def presentation(self) -> tuple[list[str], list[tuple[str, str]]]:
        """The generators, and the relations as pairs of words."""
        return self._quotient.presentation()

    @property
    def p_portion(self) -> list[str]:
        """The elements that the previous player wins."""
        return self._quotient.p_portion()

    def image(self, heap: int) -> str:
        """The element that a heap maps to."""
        return self._quotient.image(whole(heap, "a heap", 0))

    def outcome(self, *heaps: int) -> Outcome:
        """Who wins some heaps."""
        return Outcome.P if self._quotient.is_p([whole(heap, "a heap", 0) for heap in heaps]) else Outcome.N

    def winning_moves(self, *heaps: int) -> list[list[int]]:
        """The first thousand positions to which a winning move leads."""
        sizes = [whole(heap, "a heap", 0) for heap in heaps]
        return [
            sizes[:i] + leaves + sizes[i + 1 :] for i, leaves in self._quotient.winning_moves(sizes, 1000)
        ]

    def __eq__(self, other: object) -> bool:
        return self._key == other._key if isinstance(other, MisereQuotient) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key)

    def __repr__(self) -> str:
        return f"MisereQuotient{self._key!r}"

    def __reduce__(self) -> tuple[object, ...]:
        return MisereQuotient, self._key
