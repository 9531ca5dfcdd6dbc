"""Short games: the questions that they answer, and their values."""

from __future__ import annotations

import operator
import reprlib
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

from . import _core, functions
from ._errors import DomainError
from ._figure import Drawn, Pictured
from ._language import WRAPPERS, Printed, read
from ._words import Outcome, Relation, Unknown, is_left

Number: TypeAlias = int | Fraction
GameLike: TypeAlias = "Playable | int | Fraction | str"


def options_of(side: object) -> Iterable[GameLike]:
    if isinstance(side, str) or not isinstance(side, Iterable):
        raise TypeError(f"each player's options are a list, not {type(side).__name__}")
    return side


class Ordered:
    """A value that compares with every other in the partial order of games."""

    __slots__ = ()

    def _holds(self, sign: str, other: object) -> bool:
        if not isinstance(other, Ordered | int | Fraction):
            return NotImplemented  # type: ignore[no-any-return]
        return _core.holds(self, sign, int(other) if isinstance(other, bool) else other) is True

    def __eq__(self, other: object) -> bool:
        return self._holds("==", other)

    def __le__(self, other: Ordered | Number) -> bool:
        return self._holds("<=", other)

    def __lt__(self, other: Ordered | Number) -> bool:
        return self._holds("<", other)

    def __ge__(self, other: Ordered | Number) -> bool:
        return self._holds(">=", other)

    def __gt__(self, other: Ordered | Number) -> bool:
        return self._holds(">", other)

    def __bool__(self) -> bool:
        return self != 0


class Playable(Ordered):
    """Anything with the value of a short game: a `Game`, a `Nimber` or a position."""

    __slots__ = ()

    def value(self, *, timeout: float | None = None) -> Game:
        """The value, in canonical form."""
        return Game(self, timeout=timeout)

    def outcome(self, *, timeout: float | None = None) -> Outcome:
        """Who wins. A position is searched only as far as that needs."""
        return functions.outcome(self, timeout=timeout)

    def compare(self, other: GameLike, *, timeout: float | None = None) -> Relation:
        """How this game stands to another."""
        return functions.compare(self, other, timeout=timeout)

    def far_below(self, other: GameLike, *, timeout: float | None = None) -> bool | Unknown:
        """Whether every multiple of this game is less than the other, if that can be proved."""
        return _core.holds(self, "<<", other, timeout)

    def left_options(self, *, timeout: float | None = None) -> list[Game]:
        """Left's options in the canonical form."""
        return functions.left_options(self, timeout=timeout)

    def right_options(self, *, timeout: float | None = None) -> list[Game]:
        """Right's options in the canonical form."""
        return functions.right_options(self, timeout=timeout)

    def left_stop(self, *, timeout: float | None = None) -> Number:
        """The number that best play reaches when Left starts."""
        return functions.left_stop(self, timeout=timeout)

    def right_stop(self, *, timeout: float | None = None) -> Number:
        """The number that best play reaches when Right starts."""
        return functions.right_stop(self, timeout=timeout)

    def birthday(self, *, timeout: float | None = None) -> int:
        """The height of the canonical form."""
        return functions.birthday(self, timeout=timeout)

    def incentives(self, *, timeout: float | None = None) -> list[Game]:
        """The greatest gains that a move can make."""
        return functions.incentives(self, timeout=timeout)

    def is_number(self, *, timeout: float | None = None) -> bool:
        """Whether the game equals a number."""
        return functions.is_number(self, timeout=timeout)

    def is_integer(self, *, timeout: float | None = None) -> bool:
        """Whether the game equals an integer."""
        return functions.is_integer(self, timeout=timeout)

    def is_nimber(self, *, timeout: float | None = None) -> bool:
        """Whether the game equals a nimber."""
        return functions.is_nimber(self, timeout=timeout)

    def is_infinitesimal(self, *, timeout: float | None = None) -> bool:
        """Whether the game lies between every negative and every positive number."""
        return functions.is_infinitesimal(self, timeout=timeout)

    def is_dicotic(self, *, timeout: float | None = None) -> bool:
        """Whether at every subposition both players can move, or neither can."""
        return functions.is_dicotic(self, timeout=timeout)

    def atomic_weight(self, *, timeout: float | None = None) -> Game:
        """The number of ups that an infinitesimal acts like beside a remote star."""
        return functions.atomic_weight(self, timeout=timeout)

    def uptimal_expansion(self, *, timeout: float | None = None) -> str:
        """The digits of an uptimal."""
        return functions.uptimal_expansion(self, timeout=timeout)

    def companion(self, *, timeout: float | None = None) -> Game:
        """The companions of the options, with 0 added for Left if the game is >= 0, and for Right if <= 0."""
        return functions.companion(self, timeout=timeout)

    def ordinal_sum(self, top: GameLike, *, timeout: float | None = None) -> Game:
        """G:H, in which a move in G discards H. G is taken in canonical form; a `Form` keeps its own."""
        return Game(functions.ordinal_sum(self, top, timeout=timeout))

    def reduced(self, *, timeout: float | None = None) -> Game:
        """The simplest game that differs from this one by an infinitesimal."""
        return functions.reduced(self, timeout=timeout)

    def norton_product(self, unit: GameLike, *, timeout: float | None = None) -> Game:
        """So many copies of a positive unit."""
        return functions.norton(self, unit, timeout=timeout)

    def mean(self, *, timeout: float | None = None) -> Number:
        """What the game is worth, on average, in a sum of many copies."""
        return functions.mean(self, timeout=timeout)

    def temperature(self, *, timeout: float | None = None) -> Number:
        """The least tax on moves that makes the game a number plus an infinitesimal."""
        return functions.temperature(self, timeout=timeout)

    def cool(self, t: GameLike, *, timeout: float | None = None) -> Game:
        """The game with a tax of t on each move, for a number t > -1."""
        return functions.cool(self, t, timeout=timeout)

    def freeze(self, *, timeout: float | None = None) -> Game:
        """The game cooled by its own temperature."""
        return functions.freeze(self, timeout=timeout)

    def heat(self, t: GameLike, *, timeout: float | None = None) -> Game:
        """The game with a reward of t for each move in a position that is not a number."""
        return functions.heat(self, t, timeout=timeout)

    def overheat(self, s: GameLike, t: GameLike, *, timeout: float | None = None) -> Game:
        """The game with each integer n made n copies of s, and a reward of t for any other move."""
        return functions.overheat(self, s, t, timeout=timeout)

    def chill(self, *, timeout: float | None = None) -> Game:
        """The game cooled by 1, as in Go endgames."""
        return functions.chill(self, timeout=timeout)

    def warm(self, *, timeout: float | None = None) -> Game:
        """The game overheated from 1* to 1, which undoes the chilling of a Go endgame."""
        return functions.warm(self, timeout=timeout)

    def thermograph(self, *, timeout: float | None = None) -> Thermograph:
        """The stops of the game at every tax. A notebook draws it."""
        return functions.thermograph(self, timeout=timeout)

    def wins_first(self, player: str, *, timeout: float | None = None) -> bool:
        """Whether the player wins by moving first."""
        return _core.handle(self).wins_first(is_left(player), timeout)

    def winning_moves(self, player: str, *, timeout: float | None = None) -> list[str]:
        """The names of the player's winning first moves."""
        return functions.winning_moves(self, str(player), timeout=timeout)


class Game(Playable, Printed, Drawn):
    """The value of a short game, in canonical form.

    Give notation, a number, anything with a value, or the lists of Left's and Right's options.
    Confused games are neither `<=` nor `>=`.

    >>> Game([0], [star]) + Game("{1|*}") - Fraction(1, 2) > -1
    True
    >>> 2 * up + star
    Game("^^*")
    """

    __slots__ = ("_handle",)
    _handle: _core.Value

    def __init__(
        self, game: object = 0, right: Iterable[GameLike] | None = None, /, *, timeout: float | None = None
    ) -> None:
        if right is not None:
            sides = [[Game(option)._handle for option in options_of(side)] for side in (game, right)]
            self._handle = _core.braces(sides[0], sides[1], timeout)
            return
        if isinstance(game, list | tuple | set):
            raise TypeError("give Right's options too, as in Game([0], [])")
        if type(game) is Game:
            self._handle = game._handle
            return
        value = (read(game, None, timeout) if isinstance(game, str) else _core.handle(game)).evaluate(timeout)
        if not isinstance(value, Game):
            raise DomainError(f"{reprlib.repr(value)} is not a short game")
        self._handle = value._handle

    def __add__(self, other: Game | Number) -> Game:
        if type(other) is Game:
            total = _new(Game)
            total._handle = self._handle.add(other._handle)
            return total
        return _operate(self, "+", other) if isinstance(other, int | Fraction) else NotImplemented

    __radd__ = __add__

    def __neg__(self) -> Game:
        return of_handle(self._handle.negative())

    def __pos__(self) -> Game:
        return self

    def __sub__(self, other: Game | Number) -> Game:
        return self + -other if isinstance(other, Game | int | Fraction) else NotImplemented

    def __rsub__(self, other: Number) -> Game:
        return (-self).__add__(other)

    def __mul__(self, other: Game | Number) -> Game:
        """So many copies of a game, or the product of two numbers."""
        return _operate(self, "*", other) if isinstance(other, Game | int | Fraction) else NotImplemented

    __rmul__ = __mul__

    def __truediv__(self, other: Game | Number) -> Game:
        """The quotient of two numbers. One that is not dyadic is a `Surreal`."""
        return _operate(self, "/", other) if isinstance(other, Game | int | Fraction) else NotImplemented

    def __rtruediv__(self, other: Number) -> Game:
        return _operate(other, "/", self) if isinstance(other, int | Fraction) else NotImplemented

    def __pow__(self, exponent: int) -> Game:
        """A power of a number."""
        return _operate(self, "**", exponent)

    def __abs__(self) -> Game:
        """The size of a number."""
        return Game(abs(self.to_fraction()))

    def __eq__(self, other: object) -> bool:
        return self._handle.equals(other._handle) if type(other) is Game else self._holds("==", other)

    def __le__(self, other: Ordered | Number) -> bool:
        return self._handle.at_most(other._handle) if type(other) is Game else self._holds("<=", other)

    def __ge__(self, other: Ordered | Number) -> bool:
        return other._handle.at_most(self._handle) if type(other) is Game else self._holds(">=", other)

    def __lt__(self, other: Ordered | Number) -> bool:
        return self != other and self <= other if type(other) is Game else self._holds("<", other)

    def __gt__(self, other: Ordered | Number) -> bool:
        return self != other and self >= other if type(other) is Game else self._holds(">", other)

    def __hash__(self) -> int:
        return hash(self._handle.key())

    def to_fraction(self) -> Fraction:
        """The number that the game equals."""
        number = self._handle.evaluate(as_numbers=True)
        if isinstance(number, Game):
            raise DomainError("this game is not a number")
        return Fraction(number)

    def __int__(self) -> int:
        return int(self.to_fraction())

    def __float__(self) -> float:
        return float(self.to_fraction())

    def to_text(self, style: str = "ascii", *, timeout: float | None = None) -> str:
        """The value in the style "ascii", "unicode", "latex" or "braces". Each reads back."""
        return self._handle.text(style, timeout)


_new = object.__new__


def of_handle(handle: _core.Value) -> Game:
    game = _new(Game)
    game._handle = handle
    return game


def _operate(a: object, sign: str, b: object) -> Game:
    result: Game = _core.operate(a, sign, b).evaluate()
    return result


def whole(n: object, what: str, least: int | None = None, most: int | None = None) -> int:
    """An argument that must be an integer, perhaps within bounds."""
    number = int(n) if isinstance(n, Game) and n.is_number() and n == int(n) else operator.index(n)  # type: ignore[arg-type]
    if least is not None and number < least:
        raise DomainError(f"{what} must be at least {least}")
    if most is not None and number > most:
        raise DomainError(f"{what} may be at most {most}")
    return number


@dataclass(frozen=True)
class Thermograph(Pictured):
    """The corners (t, x) of a game's two walls, from t = -1 up to the foot of the mast."""

    game: Game
    left: tuple[tuple[Number, Number], ...]
    right: tuple[tuple[Number, Number], ...]

    def _figure(self) -> _core.Value:
        return read("thermograph(G)", {"G": self.game})


def _thermograph(walls: _core.Value, _: str, arguments: _core.Value) -> Thermograph:
    left, right = (tuple(map(tuple, wall)) for wall in walls.evaluate(as_numbers=True))
    return Thermograph(arguments.evaluate()[0], left, right)


WRAPPERS.update(game=of_handle, thermograph=_thermograph)


def tiny(game: GameLike) -> Game:
    """{0 || 0 | -G}."""
    return functions.tiny(game)


def miny(game: GameLike) -> Game:
    """{G | 0 || 0}."""
    return functions.miny(game)


zero, star, up, down = map(Game, ["0", "*", "^", "v"])
