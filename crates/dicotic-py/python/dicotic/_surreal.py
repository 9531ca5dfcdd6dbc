"""Surreal numbers and ordinals."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import Any, TypeAlias

from . import _core, functions
from ._errors import DomainError
from ._game import Game, Number, Ordered
from ._language import WRAPPERS, Printed

SurrealLike: TypeAlias = "Surreal | Game | int | Fraction"


class _Number(Ordered, Printed):
    __slots__ = ("_handle",)
    _handle: _core.Value

    def __hash__(self) -> int:
        number = self._handle.evaluate(as_numbers=True)
        return hash(self.to_text() if isinstance(number, _Number) else number)

    def to_fraction(self) -> Fraction:
        """The fraction that the number equals."""
        number = self._handle.evaluate(as_numbers=True)
        if isinstance(number, _Number):
            raise DomainError(f"{self} is not a fraction")
        return Fraction(number)

    def __int__(self) -> int:
        return int(self.to_fraction())

    def __float__(self) -> float:
        return float(self.to_fraction())


class Surreal(_Number):
    """A number with a finite Conway normal form over the rationals, or a quotient of two.

    >>> (omega + 1) * (omega - 1) / omega, omega.sqrt() > 10**100
    (Surreal("omega-1/omega"), True)
    """

    __slots__ = ()

    def __init__(
        self, number: SurrealLike | Ordinal | str | _core.Value = 0, /, *, timeout: float | None = None
    ) -> None:
        self._handle = _core.handle(number, is_game=True).surreal(timeout)

    def __add__(self, other: SurrealLike | Ordinal) -> Surreal:
        return _in_the_field(self, "+", other)

    def __radd__(self, other: SurrealLike | Ordinal) -> Surreal:
        return _in_the_field(other, "+", self)

    def __sub__(self, other: SurrealLike | Ordinal) -> Surreal:
        return _in_the_field(self, "-", other)

    def __rsub__(self, other: SurrealLike | Ordinal) -> Surreal:
        return _in_the_field(other, "-", self)

    def __mul__(self, other: SurrealLike | Ordinal) -> Surreal:
        return _in_the_field(self, "*", other)

    def __rmul__(self, other: SurrealLike | Ordinal) -> Surreal:
        return _in_the_field(other, "*", self)

    def __truediv__(self, other: SurrealLike | Ordinal) -> Surreal:
        return _in_the_field(self, "/", other)

    def __rtruediv__(self, other: SurrealLike | Ordinal) -> Surreal:
        return _in_the_field(other, "/", self)

    def __pow__(self, other: SurrealLike | Ordinal) -> Surreal:
        return _in_the_field(self, "**", other)

    def __rpow__(self, other: SurrealLike | Ordinal) -> Surreal:
        return _in_the_field(other, "**", self)

    def __neg__(self) -> Surreal:
        return Surreal(self._handle.negative())

    def __abs__(self) -> Surreal:
        return -self if self < 0 else self

    def sqrt(self, *, timeout: float | None = None) -> Surreal:
        """The square root, if it is a normal form or a quotient of two."""
        return Surreal(functions.sqrt(self, timeout=timeout))

    def series(self, terms: int, *, timeout: float | None = None) -> Surreal:
        """The first terms of the normal form."""
        return Surreal(functions.series(self, terms, timeout=timeout))

    def birthday(self, *, timeout: float | None = None) -> Ordinal:
        """The day on which the number is born."""
        return Ordinal(functions.birthday(self, timeout=timeout))

    def signs(self, *, timeout: float | None = None) -> list[Any]:
        """The sign expansion, as signed run lengths. An inner list repeats omega times."""
        return functions.signs(self, timeout=timeout)


class Ordinal(_Number):
    """An ordinal below epsilon-0, with Cantor's arithmetic, which does not commute.

    >>> 1 + Ordinal("omega"), Ordinal("omega") + 1, 2 ** Ordinal("omega")
    (Ordinal("omega"), Ordinal("omega+1"), Ordinal("omega"))
    """

    __slots__ = ()

    def __init__(self, ordinal: Ordinal | SurrealLike | str = 0, /) -> None:
        is_text = isinstance(ordinal, str)
        self._handle = (
            _core.ordinal(str(ordinal)) if is_text else _core.handle(functions.ordinal_add(ordinal, 0))
        )

    def __add__(self, other: Ordinal | int) -> Ordinal:
        return _as_ordinals(functions.ordinal_add, self, other)

    def __radd__(self, other: int) -> Ordinal:
        return _as_ordinals(functions.ordinal_add, other, self)

    def __mul__(self, other: Ordinal | int) -> Ordinal:
        return _as_ordinals(functions.ordinal_mul, self, other)

    def __rmul__(self, other: int) -> Ordinal:
        return _as_ordinals(functions.ordinal_mul, other, self)

    def __pow__(self, other: Ordinal | int) -> Ordinal:
        return _as_ordinals(functions.ordinal_pow, self, other)

    def __rpow__(self, other: int) -> Ordinal:
        return _as_ordinals(functions.ordinal_pow, other, self)

    def nim_add(self, other: Ordinal | int) -> Ordinal:
        """The nim sum."""
        return Ordinal(functions.nim_add(self, other))

    def nim_mul(self, other: Ordinal | int, *, timeout: float | None = None) -> Ordinal:
        """The nim product, below omega^(omega^omega)."""
        return Ordinal(functions.nim_mul(self, other, timeout=timeout))


def _in_the_field(a: Any, sign: str, b: Any) -> Surreal:
    if not all(isinstance(operand, _Number | Game | int | Fraction) for operand in (a, b)):
        return NotImplemented  # type: ignore[no-any-return]
    return Surreal(_core.operate(Surreal(a), sign, Surreal(b)))


def _as_ordinals(operation: Callable[[Any, Any], SurrealLike], a: object, b: object) -> Ordinal:
    if not all(isinstance(operand, Ordinal | int) for operand in (a, b)):
        return NotImplemented  # type: ignore[no-any-return]
    return Ordinal(operation(a, b))


def contorted(*fractions: Number, timeout: float | None = None) -> Number:
    """The value of some fractions in Contorted Fractions."""
    value: Number = functions.contorted(fractions)._handle.evaluate(timeout, as_numbers=True)
    return value


WRAPPERS["surreal"] = Surreal
omega = Surreal("omega")
