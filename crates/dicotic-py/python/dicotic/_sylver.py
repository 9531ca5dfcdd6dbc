"""Numerical semigroups and Sylver Coinage."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from . import _core, functions
from ._errors import DomainError
from ._figure import Drawn, Pictured
from ._game import whole
from ._language import WRAPPERS
from ._words import Outcome, Unknown, unknown


def _listed(numbers: tuple[int | Iterable[int], ...]) -> list[int]:
    """The numbers, which may come one by one or in a list."""
    parts = (part if isinstance(part, Iterable) else [part] for part in numbers)
    return [whole(n, "a generator") for part in parts for n in part]


@dataclass(frozen=True)
class Semigroup(Drawn):
    """The sums of some positive integers with gcd 1. `generators` are the minimal ones.

    >>> semigroup = Semigroup(6, 9, 20, 26)
    >>> semigroup, semigroup.frobenius(), 43 in semigroup
    (Semigroup(6, 9, 20), 43, False)
    """

    generators: tuple[int, ...]

    def __init__(self, *generators: int | Iterable[int], timeout: float | None = None) -> None:
        self._keep(_core.semigroup(_listed(generators), timeout))

    def _keep(self, handle: _core.Value) -> Semigroup:
        vars(self).update(_handle=handle, generators=tuple(handle.evaluate(as_numbers=True)))
        return self

    @cached_property
    def _handle(self) -> _core.Value:
        """It holds the Apéry set. A pickle has only the generators, so it is made again when first needed."""
        return _core.semigroup(self.generators, None)

    def __getstate__(self) -> dict[str, object]:
        return {"generators": self.generators}

    @staticmethod
    def from_gaps(gaps: Iterable[int]) -> Semigroup:
        """The semigroup with exactly these gaps."""
        return functions.semigroup_from_gaps(list(gaps))

    @staticmethod
    def count(genus: int, *, timeout: float | None = None) -> int:
        """The number of semigroups with so many gaps."""
        return functions.count_semigroups(genus, timeout=timeout)

    def frobenius(self, *, timeout: float | None = None) -> int:
        """The greatest integer that is not an element."""
        return functions.frobenius(self, timeout=timeout)

    def conductor(self, *, timeout: float | None = None) -> int:
        """The least number from which on all are elements."""
        return functions.conductor(self, timeout=timeout)

    def genus(self, *, timeout: float | None = None) -> int:
        """The number of gaps."""
        return functions.genus(self, timeout=timeout)

    def gaps(self, *, timeout: float | None = None) -> list[int]:
        """The natural numbers that are not elements."""
        return functions.gaps(self, timeout=timeout)

    def multiplicity(self, *, timeout: float | None = None) -> int:
        """The least positive element."""
        return functions.multiplicity(self, timeout=timeout)

    def apery(self, *, timeout: float | None = None) -> list[int]:
        """The least element in each class modulo the multiplicity."""
        return functions.apery(self, timeout=timeout)

    def pseudo_frobenius(self, *, timeout: float | None = None) -> list[int]:
        """The non-elements that each positive element carries into the semigroup."""
        return functions.pseudo_frobenius(self, timeout=timeout)

    def is_symmetric(self, *, timeout: float | None = None) -> bool:
        """Whether exactly one of n and F - n is an element, for each n."""
        return functions.is_symmetric(self, timeout=timeout)

    def is_pseudo_symmetric(self, *, timeout: float | None = None) -> bool:
        """Whether F is even and the semigroup is symmetric but for F/2."""
        return functions.is_pseudo_symmetric(self, timeout=timeout)

    def wilf_number(self, *, timeout: float | None = None) -> int:
        """What Wilf's conjecture says is never negative."""
        return functions.wilf_number(self, timeout=timeout)

    def betti_elements(self, *, timeout: float | None = None) -> list[int]:
        """The elements at which a minimal presentation has its relations."""
        return functions.betti_elements(self, timeout=timeout)

    def catenary_degree(self, *, timeout: float | None = None) -> int:
        """The most generators that a step between factorisations must exchange."""
        return functions.catenary_degree(self, timeout=timeout)

    def factorisations(self, n: int, *, timeout: float | None = None) -> list[list[int]]:
        """The ways to write n, as a count of each generator."""
        return functions.factorisations(self, n, timeout=timeout)

    def __contains__(self, n: int) -> bool:
        return functions.contains(self, n)

    def __repr__(self) -> str:
        return f"Semigroup({', '.join(map(str, self.generators))})"

    def _repr_latex_(self) -> str:
        return rf"$\langle {', '.join(map(str, self.generators))} \rangle$"


WRAPPERS["semigroup"] = lambda handle, *_: object.__new__(Semigroup)._keep(handle)


@dataclass(frozen=True)
class Verdict:
    """What is proved of a position: who wins, a winning move if it is N, and by what argument."""

    outcome: Outcome | Unknown
    move: int | None
    reason: str


@dataclass(frozen=True)
class Sylver(Pictured):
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
        return functions.sylver_outcome(self.generators, timeout=timeout)

    def winning_moves(self, *, timeout: float | None = None) -> list[int]:
        """All winning moves. The gcd must be 1."""
        return functions.sylver_moves(self.generators, timeout=timeout)

    def grundy_value(self, *, timeout: float | None = None) -> int:
        """The Grundy value when 1 may not be named. The gcd must be 1."""
        return functions.sylver_grundy(self.generators, timeout=timeout)

    def least_odd_winner(self, *, timeout: float | None = None) -> int | None:
        """The least odd winning move, if there is one. The gcd must be 1 or 2."""
        return functions.sylver_odd_winner(self.generators, timeout=timeout)

    def __repr__(self) -> str:
        return f"Sylver({', '.join(map(str, self.generators))})"

    def _figure(self) -> _core.Value:
        return Semigroup(self.generators)._handle
