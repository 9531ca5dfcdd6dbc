"""Literal game trees."""

from __future__ import annotations

from collections.abc import Iterable

from . import _core, functions
from ._figure import Drawn
from ._game import Game, GameLike, of_handle, options_of
from ._language import WRAPPERS, Printed, warn
from ._words import Outcome


class Form(Printed, Drawn):
    """A game as it is written, with no simplification. Forms are equal when their trees are.

    >>> Form("{-1|1}").value(), Form("{-1|1}").ordinal_sum(1).value()
    (Game("0"), Game("1/2"))
    """

    __slots__ = ("_form",)
    _form: _core.Form

    def __init__(
        self,
        form: object = 0,
        right: Iterable[Form | GameLike] | None = None,
        /,
        *,
        timeout: float | None = None,
    ) -> None:
        if right is not None:
            sides = [[Form(option)._form for option in options_of(side)] for side in (form, right)]
            self._form = _core.Form.braces(sides[0], sides[1], timeout)
        elif isinstance(form, Form | _core.Form):
            self._form = form._form if isinstance(form, Form) else form
        else:
            self._form, notes = _core.handle(form, is_game=True).form(timeout)
            for note in notes:
                warn(note)

    @property
    def _handle(self) -> _core.Value:
        return self._form.literal()

    def value(self) -> Game:
        """The value, in canonical form."""
        return of_handle(self._form.value())

    def is_canonical(self) -> bool:
        """Whether nothing in the form can be simplified."""
        return self._form.is_canonical()

    def left_options(self) -> list[Form]:
        """Left's options, as they are written."""
        return [Form(option) for option in self._form.options(True)]

    def right_options(self) -> list[Form]:
        """Right's options, as they are written."""
        return [Form(option) for option in self._form.options(False)]

    def birthday(self, *, timeout: float | None = None) -> int:
        """The height of the tree."""
        return functions.formal_birthday(self, timeout=timeout)

    def ordinal_sum(self, top: Form | GameLike, *, timeout: float | None = None) -> Form:
        """G:H, in which a move in G discards H."""
        return Form(_core.operate(self, ":", top), timeout=timeout)

    def conjunctive_sum(self, other: Form | GameLike, *, timeout: float | None = None) -> Form:
        """The sum in which a player moves in both."""
        return Form(self._form.conjunctive_sum(Form(other)._form, timeout))

    def selective_sum(self, other: Form | GameLike, *, timeout: float | None = None) -> Form:
        """The sum in which a player moves in either or in both."""
        return Form(self._form.selective_sum(Form(other)._form, timeout))

    def conway_product(self, other: Form | GameLike, *, timeout: float | None = None) -> Game:
        """The value of Conway's product."""
        return functions.conway_product(self, other, timeout=timeout)

    def misere_outcome(self, *, timeout: float | None = None) -> Outcome:
        """Who wins if the last player to move loses."""
        return functions.misere_outcome(self, timeout=timeout)

    def misere_genus(self, *, timeout: float | None = None) -> list[int | list[int]]:
        """The genus of an impartial form."""
        return functions.misere_genus(self, timeout=timeout)

    def is_tame(self, *, timeout: float | None = None) -> bool:
        """Whether an impartial form can be played as Nim is in misère play."""
        return functions.is_tame(self, timeout=timeout)

    def misere_canonical(self, *, timeout: float | None = None) -> Form:
        """The simplest form that acts as this impartial one does in every misère sum."""
        return Form(functions.misere_form(self, timeout=timeout), timeout=timeout)

    def to_text(self, style: str = "ascii", *, timeout: float | None = None) -> str:
        """The form in the style "ascii", "unicode", "latex" or "braces". Each reads back."""
        return self._form.text(style, timeout)

    def __add__(self, other: Form | GameLike) -> Form:
        return Form(_core.operate(self, "+", other))

    __radd__ = __add__

    def __sub__(self, other: Form | GameLike) -> Form:
        return Form(_core.operate(self, "-", other))

    def __rsub__(self, other: GameLike) -> Form:
        return Form(_core.operate(other, "-", self))

    def __neg__(self) -> Form:
        return Form(self._handle.negative())

    def __eq__(self, other: object) -> bool:
        return self._form == other._form if isinstance(other, Form) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._form)


WRAPPERS["form"] = lambda tree, *_: Form(tree)
