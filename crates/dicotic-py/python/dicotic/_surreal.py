"""Surreal numbers and ordinals."""

from __future__ import annotations

from fractions import Fraction
from typing import Any, TypeAlias, cast

from . import _core
from ._errors import DomainError
from ._game import Game, Number, Ordered, operand
from ._language import WRAPPERS, Printed, ask

SurrealLike: TypeAlias = "Surreal | Game | int | Fraction"


class _Number(Ordered, Printed):
    __slots__ = ("_handle",)
    _handle: _core.Value

    def __hash__(self) -> int:
        number = ask("a", self, depth="number")
        return hash(self.to_text() if isinstance(number, _Number) else number)

    def to_fraction(self) -> Fraction:
        """The fraction that the number equals."""
        number = ask("a", self, depth="number")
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

    def __init__(self, number: SurrealLike | Ordinal | str = 0, /, *, timeout: float | None = None) -> None:
        self._handle = ask("div(a,1)", operand(number), timeout=timeout, depth="form")

    def _operate(self, text: str, other: object) -> Surreal:
        if not isinstance(other, _Number | Game | int | Fraction):
            return NotImplemented  # type: ignore[no-any-return]
        return Surreal(ask(text, self, Surreal(cast("SurrealLike", other)), depth="form"))

    def __add__(self, other: SurrealLike | Ordinal) -> Surreal:
        return self._operate("a + b", other)

    def __radd__(self, other: SurrealLike | Ordinal) -> Surreal:
        return self._operate("b + a", other)

    def __sub__(self, other: SurrealLike | Ordinal) -> Surreal:
        return self._operate("a - b", other)

    def __rsub__(self, other: SurrealLike | Ordinal) -> Surreal:
        return self._operate("b - a", other)

    def __mul__(self, other: SurrealLike | Ordinal) -> Surreal:
        return self._operate("a * b", other)

    def __rmul__(self, other: SurrealLike | Ordinal) -> Surreal:
        return self._operate("b * a", other)

    def __truediv__(self, other: SurrealLike | Ordinal) -> Surreal:
        return self._operate("a / b", other)

    def __rtruediv__(self, other: SurrealLike | Ordinal) -> Surreal:
        return self._operate("b / a", other)

    def __pow__(self, other: SurrealLike | Ordinal) -> Surreal:
        return self._operate("a ** b", other)

    def __rpow__(self, other: SurrealLike | Ordinal) -> Surreal:
        return self._operate("b ** a", other)

    def __neg__(self) -> Surreal:
        return self._operate("-a", 0)

    def __abs__(self) -> Surreal:
        return -self if self < 0 else self

    def sqrt(self, *, timeout: float | None = None) -> Surreal:
        """The square root, if it is a normal form or a quotient of two."""
        return Surreal(ask("sqrt(a)", self, timeout=timeout, depth="form"))

    def series(self, terms: int, *, timeout: float | None = None) -> Surreal:
        """The first terms of the normal form."""
        return Surreal(ask("series(a,b)", self, terms, timeout=timeout, depth="form"))

    def birthday(self, *, timeout: float | None = None) -> Ordinal:
        """The day on which the number is born."""
        return Ordinal(ask("birthday(a)", self, timeout=timeout, depth="form"))

    def signs(self, *, timeout: float | None = None) -> list[Any]:
        """The sign expansion, as signed run lengths. An inner list repeats omega times."""
        return cast("list[Any]", ask("signs(a)", self, timeout=timeout, depth="number"))


class Ordinal(_Number):
    """An ordinal below epsilon-0, with Cantor's arithmetic, which does not commute.

    >>> 1 + Ordinal("omega"), Ordinal("omega") + 1, 2 ** Ordinal("omega")
    (Ordinal("omega"), Ordinal("omega+1"), Ordinal("omega"))
    """

    __slots__ = ()

    def __init__(self, ordinal: Ordinal | SurrealLike | str = 0, /) -> None:
        self._handle = (
            _core.ordinal(ordinal)
            if isinstance(ordinal, str)
            else ask("ordinal_add(a,0)", ordinal, depth="form")
        )

    def _operate(self, text: str, other: object) -> Ordinal:
        if not isinstance(other, Ordinal | int):
            return NotImplemented  # type: ignore[no-any-return]
        return Ordinal(ask(text, self, other, depth="form"))

    def __add__(self, other: Ordinal | int) -> Ordinal:
        return self._operate("ordinal_add(a,b)", other)

    def __radd__(self, other: int) -> Ordinal:
        return self._operate("ordinal_add(b,a)", other)

    def __mul__(self, other: Ordinal | int) -> Ordinal:
        return self._operate("ordinal_mul(a,b)", other)

    def __rmul__(self, other: int) -> Ordinal:
        return self._operate("ordinal_mul(b,a)", other)

    def __pow__(self, other: Ordinal | int) -> Ordinal:
        return self._operate("ordinal_pow(a,b)", other)

    def __rpow__(self, other: int) -> Ordinal:
        return self._operate("ordinal_pow(b,a)", other)

    def nim_add(self, other: Ordinal | int) -> Ordinal:
        """The nim sum."""
        return Ordinal(ask("nim_add(a,b)", self, other, depth="form"))

    def nim_mul(self, other: Ordinal | int, *, timeout: float | None = None) -> Ordinal:
        """The nim product, below omega^(omega^omega)."""
        return Ordinal(ask("nim_mul(a,b)", self, other, timeout=timeout, depth="form"))


def contorted(*fractions: Number, timeout: float | None = None) -> Number:
    """The value of some fractions in Contorted Fractions."""
    return cast("Number", ask("contorted(a)", fractions, timeout=timeout, depth="number"))


WRAPPERS["surreal"] = lambda handle: Surreal(cast("Surreal", handle))
omega = Surreal("omega")
