"""Numerical semigroups and Sylver Coinage."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import cast

from . import _core
from ._errors import DomainError
from ._game import whole
from ._language import ask, picture
from ._words import Outcome, Unknown, unknown


def _listed(numbers: tuple[int | Iterable[int], ...]) -> list[int]:
    """The numbers, which may come one by one or in a list."""
    parts = (part if isinstance(part, Iterable) else [part] for part in numbers)
    return [whole(n, "a generator") for part in parts for n in part]


@dataclass(frozen=True)
class Semigroup:
    """The sums of some positive integers with gcd 1. `generators` are the minimal ones.

    >>> semigroup = Semigroup(6, 9, 20, 26)
    >>> semigroup, semigroup.frobenius(), 43 in semigroup
    (Semigroup(6, 9, 20), 43, False)
    """

    generators: tuple[int, ...]

    def __init__(self, *generators: int | Iterable[int], timeout: float | None = None) -> None:
        minimal = ask("minimal_generators(a)", _listed(generators), timeout=timeout, depth="number")
        object.__setattr__(self, "generators", tuple(minimal))

    @property
    def _handle(self) -> object:
        return _core.semigroup(self.generators)

    @staticmethod
    def from_gaps(gaps: Iterable[int]) -> Semigroup:
        """The semigroup with exactly these gaps."""
        return Semigroup(ask("semigroup_from_gaps(a)", list(gaps), depth="number"))

    @staticmethod
    def count(genus: int, *, timeout: float | None = None) -> int:
        """The number of semigroups with so many gaps."""
        return cast("int", ask("count_semigroups(a)", genus, timeout=timeout, depth="number"))

    def frobenius(self, *, timeout: float | None = None) -> int:
        """The greatest integer that is not an element."""
        return cast("int", ask("frobenius(a)", self.generators, timeout=timeout, depth="number"))

    def conductor(self, *, timeout: float | None = None) -> int:
        """The least number from which on all are elements."""
        return cast("int", ask("conductor(a)", self.generators, timeout=timeout, depth="number"))

    def genus(self, *, timeout: float | None = None) -> int:
        """The number of gaps."""
        return cast("int", ask("genus(a)", self.generators, timeout=timeout, depth="number"))

    def gaps(self, *, timeout: float | None = None) -> list[int]:
        """The natural numbers that are not elements."""
        return cast("list[int]", ask("gaps(a)", self.generators, timeout=timeout, depth="number"))

    def multiplicity(self, *, timeout: float | None = None) -> int:
        """The least positive element."""
        return cast("int", ask("multiplicity(a)", self.generators, timeout=timeout, depth="number"))

    def apery(self, *, timeout: float | None = None) -> list[int]:
        """The least element in each class modulo the multiplicity."""
        return cast("list[int]", ask("apery(a)", self.generators, timeout=timeout, depth="number"))

    def pseudo_frobenius(self, *, timeout: float | None = None) -> list[int]:
        """The non-elements that each positive element carries into the semigroup."""
        return cast("list[int]", ask("pseudo_frobenius(a)", self.generators, timeout=timeout, depth="number"))

    def is_symmetric(self, *, timeout: float | None = None) -> bool:
        """Whether exactly one of n and F - n is an element, for each n."""
        return cast("bool", ask("is_symmetric(a)", self.generators, timeout=timeout, depth="number"))

    def is_pseudo_symmetric(self, *, timeout: float | None = None) -> bool:
        """Whether F is even and the semigroup is symmetric but for F/2."""
        return cast("bool", ask("is_pseudo_symmetric(a)", self.generators, timeout=timeout, depth="number"))

    def wilf_number(self, *, timeout: float | None = None) -> int:
        """What Wilf's conjecture says is never negative."""
        return cast("int", ask("wilf_number(a)", self.generators, timeout=timeout, depth="number"))

    def betti_elements(self, *, timeout: float | None = None) -> list[int]:
        """The elements at which a minimal presentation has its relations."""
        return cast("list[int]", ask("betti_elements(a)", self.generators, timeout=timeout, depth="number"))

    def catenary_degree(self, *, timeout: float | None = None) -> int:
        """The most generators that a step between factorisations must exchange."""
        return cast("int", ask("catenary_degree(a)", self.generators, timeout=timeout, depth="number"))

    def factorisations(self, n: int, *, timeout: float | None = None) -> list[list[int]]:
        """The ways to write n, as a count of each generator."""
        return cast(
            "list[list[int]]", ask("factorisations(a,b)", self.generators, n, timeout=timeout, depth="number")
        )

    def __contains__(self, n: int) -> bool:
        return cast("bool", ask("contains(a,b)", self.generators, n))

    def __repr__(self) -> str:
        return f"Semigroup({', '.join(map(str, self.generators))})"

    def to_svg(self) -> str:
        """The grid of gaps."""
        return _core.sylver_svg(self.generators)

    def _repr_latex_(self) -> str:
        return rf"$\langle {', '.join(map(str, self.generators))} \rangle$"


@dataclass(frozen=True)
class Verdict:
    """What is proved of a position: who wins, a winning move if it is N, and by what argument."""

    outcome: Outcome | Unknown
    move: int | None
    reason: str


@dataclass(frozen=True)
class Sylver:
    """A position of Sylver Coinage, given by the numbers named. Whoever names 1 loses.

    >>> Sylver(5, 7).winning_moves(), Sylver(5, 7).play(8).outcome()
    ([8], Outcome.P)
    """

    generators: tuple[int, ...]

    def __init__(self, *named: int | Iterable[int]) -> None:
        object.__setattr__(self, "generators", tuple(_core.sylver_generators(_listed(named))))

    @property
    def _handle(self) -> object:
        return self.generators

    def play(self, n: int) -> Sylver:
        """The position after n is named."""
        after = Sylver(self.generators, n)
        if after == self:
            raise DomainError(f"{n} is a sum of numbers that have been named")
        return after

    def solve(self, *, patience: float = 5, timeout: float | None = None) -> Verdict:
        """Who wins, and why. With a gcd above 2 the answer may be unknown after `patience` seconds."""
        word, move, reason = _core.sylver_solve(self.generators, patience, timeout)
        return Verdict(unknown if word == "unknown" else Outcome(word), move, reason)

    def outcome(self, *, timeout: float | None = None) -> Outcome | Unknown:
        """Who wins. With a gcd above 2 that may be unknown."""
        return cast(
            "Outcome | Unknown", ask("sylver_outcome(a)", self.generators, timeout=timeout, depth="number")
        )

    def winning_moves(self, *, timeout: float | None = None) -> list[int]:
        """All winning moves. The gcd must be 1."""
        return cast("list[int]", ask("sylver_moves(a)", self.generators, timeout=timeout, depth="number"))

    def grundy_value(self, *, timeout: float | None = None) -> int:
        """The Grundy value when 1 may not be named. The gcd must be 1."""
        return cast("int", ask("sylver_grundy(a)", self.generators, timeout=timeout, depth="number"))

    def least_odd_winner(self, *, timeout: float | None = None) -> int | None:
        """The least odd winning move, if there is one. The gcd must be 1 or 2."""
        return cast(
            "int | None", ask("sylver_odd_winner(a)", self.generators, timeout=timeout, depth="number")
        )

    def __repr__(self) -> str:
        return f"Sylver({', '.join(map(str, self.generators))})"

    def to_svg(self) -> str:
        """The grid of legal moves. The gcd must be 1."""
        return _core.sylver_svg(self.generators)

    def _repr_svg_(self) -> str | None:
        return picture(self.to_svg)
