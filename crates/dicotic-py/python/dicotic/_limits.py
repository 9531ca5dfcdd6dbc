"""Limits that hold for every call in a block."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace

from . import _core
from ._errors import DomainError

if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_core.before_fork,
        after_in_parent=_core.after_fork_in_parent,
        after_in_child=_core.after_fork_in_child,
    )

Progress = Callable[[str, int, int | None], object]


@dataclass(frozen=True)
class Limits:
    timeout: float | None = None
    max_memory: int | None = None
    threads: int | None = None
    progress: Progress | None = None

    def __post_init__(self) -> None:
        for name in ("timeout", "max_memory", "threads"):
            amount = getattr(self, name)
            if amount is not None and not amount > 0:
                raise DomainError(f"{name} must be positive, not {amount!r}")


_NONE = Limits()
_current = ContextVar("dicotic.limits", default=_NONE)


def of_call(timeout: float | None) -> Limits:
    """The limits on a call, whose own `timeout` goes before that of the block."""
    return _current.get() if timeout is None else replace(_current.get(), timeout=timeout)


@contextmanager
def limits(
    *,
    timeout: float | None = None,
    max_memory: int | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Iterator[None]:
    """Limit each call in a `with` block, operators included.

    `timeout` is in seconds, and `max_memory` in bytes held by the whole process. While a call runs,
    `progress(unit, done, total)` is called about twenty times a second.

    >>> with limits(timeout=5, threads=1):
    ...     dicotic.domineering(3, 3).value()
    Game("+-1")
    """
    outer = _current.get()
    token = _current.set(
        Limits(
            outer.timeout if timeout is None else timeout,
            outer.max_memory if max_memory is None else int(max_memory),
            outer.threads if threads is None else threads,
            progress or outer.progress,
        )
    )
    opened = int(max_memory is not None)
    _core.count_memory_blocks(opened)
    try:
        yield
    finally:
        _core.count_memory_blocks(-opened)
        _current.reset(token)
