"""Long proofs of who wins, and hunts for positions."""

from __future__ import annotations

from collections.abc import Iterable
from os import PathLike

from . import _core
from ._game import Number, whole
from ._language import placed_in
from ._rules import Rules
from ._words import Outcome

_MOST = 2**63


def _each(words: str | Iterable[str]) -> list[str]:
    return [words] if isinstance(words, str) else list(words)


def prove(
    expression: str,
    *,
    checkpoint: str | PathLike[str] | None = None,
    without: str | Iterable[str] = (),
    timeout: float | None = None,
) -> Outcome:
    """Who wins a position or a sum, as `dicotic prove` finds it.

    It resumes from a `checkpoint`, and saves there.
    `without` names shortcuts to switch off, such as "bounds" or "symmetry".

    >>> prove("domineering(5,5) - 1/2", without=["bounds"])
    Outcome.R
    """
    with placed_in(expression):
        return Outcome(_core.prove(expression, checkpoint, _each(without), timeout))


def hunt(
    game: str | Rules,
    maximize: str,
    *,
    where: str | None = None,
    steps: int | None = None,
    seconds: float | None = None,
    seed: int = 0,
    starts: str | Iterable[str] = (),
    max_squares: int = 30,
    max_rows: int = 12,
    max_moves: int = 32,
    checkpoint: str | PathLike[str] | None = None,
    timeout: float | None = None,
) -> dict[int, tuple[Number, str]]:
    """For each number of squares, the best score that a guided search finds, and its board G.

    It proves nothing about the boards that it misses. The arguments are those of `dicotic hunt`.

    >>> hunt("domineering", "temperature(G)", steps=1000)[4]
    (1, '..|..')
    """
    if steps is None:
        steps = 20_000 if seconds is None else _MOST
    counts = {
        "steps": steps,
        "seed": seed,
        "max_squares": max_squares,
        "max_rows": max_rows,
        "max_moves": max_moves,
    }
    settings = {
        "game": str(game),
        "maximize": maximize,
        "condition": where,
        "seconds": seconds,
        "starts": _each(starts),
        "checkpoint": checkpoint,
        **{name: whole(count, name, 0, _MOST) for name, count in counts.items()},
    }
    return {squares: (score, board) for squares, score, board in _core.hunt(settings, timeout)}
