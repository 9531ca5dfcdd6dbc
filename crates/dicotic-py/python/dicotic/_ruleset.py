"""Rulesets that are written in Python."""

from __future__ import annotations

import sys
from collections.abc import Callable, Hashable, Iterable
from functools import cached_property
from pkgutil import resolve_name
from typing import Any, SupportsIndex

from . import _core
from ._errors import RulesetError
from ._form import Form
from ._game import Game, of_handle
from ._loopy import Loopy
from ._words import Outcome, Player

_PLAYERS = list(Player)
_Functions = tuple[Callable[..., object], Callable[..., object] | None, list[Player]]


class Ruleset:
    """The rules of a game. Give a function for the options, or subclass and override `options`.

    The ruleset remembers every position that it has evaluated, until one of its attributes is assigned.

    >>> @Ruleset
    ... def beans(heap, player):
    ...     take = 1 if player is Player.LEFT else 2
    ...     return [heap - take] if heap >= take else []
    >>> beans.value(2)
    Game("{1|0}")
    """

    def __init__(
        self,
        options: Callable[[Any, Player], Iterable[Hashable]] | None = None,
        components: Callable[[Any], Iterable[Hashable]] | None = None,
    ) -> None:
        vars(self).update(
            {name: rule for name, rule in [("options", options), ("components", components)] if rule}
        )

    def options(self, position: Any, player: Player) -> Iterable[Hashable]:
        """The positions that the player can move to."""
        raise NotImplementedError("a ruleset needs options(position, player)")

    def components(self, position: Any) -> Iterable[Hashable]:
        """Parts whose sum the position is. Each may be put in a standard form, and one worth 0 left out."""
        return [position]

    @cached_property
    def _memo(self) -> _core.Memo:
        return _core.Memo()

    def __setattr__(self, name: str, value: object) -> None:
        vars(self).pop("_memo", None)
        super().__setattr__(name, value)

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[Any, ...]:
        # As a decorator, the ruleset has taken the name by which its function would be pickled.
        module, name = (getattr(self.options, part, "") for part in ("__module__", "__qualname__"))
        if getattr(sys.modules.get(module), name, None) is self:
            return resolve_name, (f"{module}:{name}",)
        return super().__reduce_ex__(protocol)

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "_memo"}

    def _whole(self) -> _Functions:
        return self.options, None, _PLAYERS

    def _split(self) -> _Functions:
        splits = "components" in vars(self) or type(self).components is not Ruleset.components
        return self.options, self.components if splits else None, _PLAYERS

    def value(self, position: Hashable, *, timeout: float | None = None) -> Game:
        """The value of a position."""
        return of_handle(self._memo.value(self._split(), _hashable(position), timeout))

    def outcome(self, position: Hashable, *, timeout: float | None = None) -> Outcome:
        """Who wins a position. That is often within reach when its value is not."""
        return Outcome(self._memo.outcome(self._split(), _hashable(position), timeout))

    def form(self, position: Hashable, *, timeout: float | None = None) -> Form:
        """The whole game tree of a position, which is not split into components."""
        return Form(self._memo.form(self._whole(), _hashable(position), timeout))

    def misere_outcome(self, position: Hashable, *, timeout: float | None = None) -> Outcome:
        """Who wins if the last player to move loses. `options` must then leave out no move."""
        return self.form(position, timeout=timeout).misere_outcome(timeout=timeout)

    def loopy(self, position: Hashable, *, timeout: float | None = None) -> Loopy:
        """The game, where play may return to an earlier position. Only finitely many may be reachable."""
        return Loopy(self._memo.loopy(self._whole(), _hashable(position), timeout))


def _hashable(position: Hashable) -> Hashable:
    try:
        hash(position)
    except TypeError as error:
        raise RulesetError(f"a position must be hashable, as a tuple or a frozenset is: {error}") from None
    return position
