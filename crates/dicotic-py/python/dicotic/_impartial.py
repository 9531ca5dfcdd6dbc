"""Nimbers and heap games."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import cast, overload

from . import _core, functions
from ._errors import DomainError
from ._game import Game, Number, Playable, whole
from ._language import Printed
from ._misere import MisereQuotient
from ._words import Outcome

_WORD = 1 << 64


class Nimber(Playable, Printed):
    """The value *n of a Nim heap, in the field of nimbers. An int beside one is a number, not a nimber.

    >>> Nimber(5) + Nimber(6), Nimber(5) * Nimber(6), Nimber(2) ** -1, Nimber(2) + 1
    (Nimber(3), Nimber(8), Nimber(3), Game("1+*2"))
    """

    __slots__ = ("_size",)
    _size: int

    def __init__(self, size: int | str | Playable = 0, /) -> None:
        if isinstance(size, str | Playable):
            game = Game(size)
            if not game.is_nimber():
                raise DomainError(f"{game} is not a nimber")
            size = cast("tuple[str, int]", game._handle.key())[1] if game else 0
        self._size = whole(size, "the size of a nimber", 0)

    @property
    def size(self) -> int:
        """The n of *n."""
        return self._size

    @property
    def _handle(self) -> _core.Value:
        return _core.nimber(self._size)

    @overload
    def __add__(self, other: Nimber) -> Nimber: ...
    @overload
    def __add__(self, other: Game | Number) -> Game: ...
    def __add__(self, other: Nimber | Game | Number) -> Nimber | Game:
        if isinstance(other, Nimber):
            return Nimber(_core.nim_sum(self._size, other._size))
        return self.value().__add__(other)

    @overload
    def __sub__(self, other: Nimber) -> Nimber: ...
    @overload
    def __sub__(self, other: Game | Number) -> Game: ...
    def __sub__(self, other: Nimber | Game | Number) -> Nimber | Game:
        return self + other if isinstance(other, Nimber) else self.value().__sub__(other)

    def __radd__(self, other: Game | Number) -> Nimber | Game:
        # `sum` starts from 0.
        return self if type(other) is int and other == 0 else self.value().__add__(other)

    __rsub__ = __radd__

    def __neg__(self) -> Nimber:
        return self

    def __mul__(self, other: Nimber | int) -> Nimber:
        """The nim product, or so many copies."""
        if not isinstance(other, Nimber):
            return Nimber(self.value() * other) if isinstance(other, int) else NotImplemented
        if self._size < _WORD and other._size < _WORD:
            return Nimber(_core.nim_product(self._size, other._size))
        return Nimber(functions.nim_mul(self._size, other._size))

    __rmul__ = __mul__

    def __truediv__(self, other: Nimber) -> Nimber:
        return (
            Nimber(functions.nim_div(self._size, other._size))
            if isinstance(other, Nimber)
            else NotImplemented
        )

    def __pow__(self, exponent: int) -> Nimber:
        return Nimber(functions.nim_pow(self._size, exponent))

    def inverse(self, *, timeout: float | None = None) -> Nimber:
        """The nimber whose product with this one is *1."""
        return Nimber(functions.nim_inv(self._size, timeout=timeout))

    def sqrt(self, *, timeout: float | None = None) -> Nimber:
        """The one nimber whose square this is."""
        return Nimber(functions.nim_sqrt(self._size, timeout=timeout))

    def __eq__(self, other: object) -> bool:
        return self._size == other._size if isinstance(other, Nimber) else self._holds("==", other)

    def __hash__(self) -> int:
        return hash(("*", self._size)) if self._size else 0

    def __repr__(self) -> str:
        # Python refuses to write very long decimals.
        return f"Nimber({self._size if self._size.bit_length() < 4096 else hex(self._size)})"

    def __reduce__(self) -> tuple[object, ...]:
        return Nimber, (self._size,)


@dataclass(frozen=True)
class HeapGame:
    """A take-and-break game: an octal code, a name such as "kayles" or "grundy", or a subtraction set.

    >>> kayles = HeapGame("0.77")
    >>> kayles.nim_values(6), kayles.period(), kayles.value(10**30, 3)
    ([0, 1, 2, 3, 1, 4], (71, 12), Nimber(2))
    """

    code: str | tuple[int, ...]

    def __init__(self, code: str | Iterable[int]) -> None:
        if isinstance(code, float):
            raise TypeError(f'a code is written in quotes, as "{code}"')
        object.__setattr__(
            self, "code", code if isinstance(code, str) else tuple(sorted({whole(n, "a move") for n in code}))
        )
        self.nim_values(0)

    @property
    def _handle(self) -> object:
        return self.code

    def nim_values(self, count: int, *, timeout: float | None = None) -> list[int]:
        """The nim values of the heaps from 0 to count - 1."""
        return functions.nim_values(self.code, count, timeout=timeout)

    def period(self, heaps: int | None = None, *, timeout: float | None = None) -> tuple[int, int]:
        """The proved preperiod and period. It is a `LimitError` if so many heaps prove none."""
        preperiod, period = functions.period(self.code, heaps, timeout=timeout)
        return preperiod, period

    def value(self, *heaps: int, timeout: float | None = None) -> Nimber:
        """The value of some heaps, which may be of any size once a period is proved."""
        sizes = (functions.nim_value(self.code, heap, timeout=timeout) for heap in heaps)
        return sum(map(Nimber, sizes), Nimber(0))

    def outcome(self, *heaps: int, timeout: float | None = None) -> Outcome:
        """Who wins some heaps."""
        return self.value(*heaps, timeout=timeout).outcome()

    def winning_moves(self, *heaps: int, timeout: float | None = None) -> list[list[int]]:
        """The first thousand positions to which a winning move leads."""
        return functions.heap_moves(self.code, heaps, timeout=timeout)

    def misere_outcome(self, *heaps: int, timeout: float | None = None) -> Outcome:
        """Who wins some heaps if the last player to move loses."""
        return functions.misere_outcome(self.code, heaps, timeout=timeout)

    def misere_moves(self, *heaps: int, timeout: float | None = None) -> list[list[int]]:
        """The first thousand positions to which a winning move leads in misère play."""
        return functions.misere_moves(self.code, heaps, timeout=timeout)

    def misere_genus(self, heap: int, *, timeout: float | None = None) -> list[int | list[int]]:
        """A heap's nim value, and its misère nim values beside ever more copies of *2."""
        return functions.misere_genus(self.code, heap, timeout=timeout)

    def misere_form(self, heap: int, *, timeout: float | None = None) -> str:
        """A heap's misère canonical form, as text."""
        return functions.misere_form(self.code, heap, timeout=timeout)

    def is_tame(self, heap: int, *, timeout: float | None = None) -> bool:
        """Whether a heap can be played as Nim is in misère play."""
        return functions.is_tame(self.code, heap, timeout=timeout)

    def misere_quotient(self, to_heap: int | None = None, *, timeout: float | None = None) -> MisereQuotient:
        """The misère quotient to a heap, or proved for all heaps."""
        return MisereQuotient(
            self.code if isinstance(self.code, str) else str(list(self.code)), to_heap, timeout=timeout
        )
