"""Explanations, as text and as steps."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Any

from . import _core
from ._language import placed_in


@dataclass(frozen=True)
class Step:
    """One rule applied. Each claim is an expression that `dicotic.eval` finds true."""

    rule: str
    text: str
    claims: tuple[str, ...]
    steps: tuple[Step, ...]


@dataclass(frozen=True)
class Working:
    """An explanation: its whole text, and its steps."""

    text: str
    steps: tuple[Step, ...]

    def __str__(self) -> str:
        return self.text

    def _repr_pretty_(self, printer: Any, _: bool) -> None:
        printer.text(self.text)


def _steps(listed: list[dict[str, Any]]) -> tuple[Step, ...]:
    return tuple(Step(own["rule"], own["text"], tuple(own["claims"]), _steps(own["steps"])) for own in listed)


def explain(text: str, /, *, timeout: float | None = None, **variables: object) -> str:
    """The working for an expression: how a form simplifies, a game is won, or a function finds its answer."""
    with placed_in(text):
        return _core.explain(text, variables, "ascii", False, timeout)[0]


def working(
    text: str, /, *, style: str = "ascii", timeout: float | None = None, **variables: object
) -> Working:
    """The same as steps, in the style "ascii", "unicode", "latex" or "braces".

    >>> step = working("{1/4|1}").steps[-1]
    >>> step.rule, step.claims
    ('simplicity rule', ('{1/4 | 1} == 1/2',))
    """
    with placed_in(text):
        whole, steps = _core.explain(text, variables, style, True, timeout)
    return Working(whole, _steps(json.loads(steps or "[]")))
