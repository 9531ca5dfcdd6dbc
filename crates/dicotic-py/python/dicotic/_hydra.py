"""The Kirby-Paris hydra."""

from __future__ import annotations

from dataclasses import dataclass

from . import _core, functions
from ._figure import Pictured
from ._game import whole
from ._language import quoted
from ._surreal import Ordinal


@dataclass(frozen=True)
class Hydra(Pictured):
    """A hydra, given as brackets or by its ordinal.

    >>> hydra = Hydra("((()))")
    >>> hydra.ordinal(), hydra.chop(1, turn=1), hydra.length()
    (Ordinal("omega"), Hydra("(()())"), 3)
    """

    tree: str

    def __init__(self, tree: str | Ordinal) -> None:
        object.__setattr__(self, "tree", _core.hydra(str(tree)))

    @property
    def _handle(self) -> object:
        return self.tree

    def ordinal(self) -> Ordinal:
        """The ordinal, which every chop lowers."""
        return Ordinal(functions.hydra_ordinal(self.tree))

    def heads(self) -> int:
        """How many heads there are that differ in what a chop does."""
        return _core.hydra_heads(self.tree)

    def chop(self, head: int, *, turn: int) -> Hydra:
        """The hydra after a head, from 1 to `heads()`, is chopped on this turn."""
        return Hydra(_core.hydra_chop(self.tree, whole(head, "a head", 1, 2**31), whole(turn, "a turn", 1)))

    def length(
        self, strategy: str = "deepest smallest", *, rule: str = "kirby-paris", timeout: float | None = None
    ) -> int:
        """The chops in a fight. The strategy says deepest or shallowest, and smallest or largest.

        The rule says what grows: "kirby-paris", "copies 2" or "heads".
        """
        return functions.hydra_length(self.tree, strategy, rule, timeout=timeout)

    def __repr__(self) -> str:
        return f"Hydra({quoted(self.tree)})"

    def _figure(self) -> _core.Value:
        return _core.hydra_figure(self.tree)
