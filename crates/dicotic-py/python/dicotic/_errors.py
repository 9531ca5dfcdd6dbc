"""The exceptions, and the one warning."""

import reprlib
from typing import Any


class Error(Exception):
    """Any refusal. `help` may say what to do instead, and `column` is the place in the text, from 1."""

    help: str | None = None
    column: int | None = None
    _offset: int | None = None

    def __str__(self) -> str:
        place = f" (column {self.column})" if self.column else ""
        return super().__str__() + place + (f"; {self.help}" if self.help else "")

    def _place_in(self, text: str) -> None:
        if self._offset is not None:
            self.column = len(text.encode()[: self._offset].decode(errors="ignore")) + 1


class ParseError(Error, ValueError):
    """The text is not well formed."""


class DomainError(Error, ValueError):
    """The question has no answer for this input."""


class LimitError(Error):
    """An answer exists, but a limit on time, memory or size was reached first."""


class Timeout(LimitError, TimeoutError):
    """The time allowed has passed."""


class FileError(Error, OSError):
    """A file could not be read or written, or failed a check."""


class RulesetError(Error):
    """A move generator raised, gave the wrong thing, or led back to an earlier position."""


class AmbiguityWarning(UserWarning):
    """A spelling has two readings, and the likelier was taken."""


def build(name: str, message: str, advice: str | None, offset: int | None) -> Error:
    """The exception for an error of the native code."""
    error: Error = globals()[name](message)
    error.help, error._offset = advice, offset
    return error


def in_ruleset(kind: str, detail: Any, position: object, function: str) -> RulesetError:
    """The exception for a fault in a ruleset's `function`, met at `position`."""
    brief = reprlib.Repr()
    brief.maxstring = brief.maxother = 80
    call = f"{function}({brief.repr(position)})"
    if kind == "cycle":
        loop = [*map(brief.repr, detail[:6]), *["..."] * (len(detail) > 6), brief.repr(position)]
        return RulesetError(f"play leads back to an earlier position: {' -> '.join(loop)}; use Ruleset.loopy")
    error = RulesetError(
        {
            "raised": f"{call} raised {detail!r}" if kind == "raised" else "",
            "returned": f"{call} must yield positions or return a list of them, not {brief.repr(detail)}",
            "unhashable": f"{call} gave {brief.repr(detail)}, which is not hashable, as a tuple is",
            "endless": f"{call} gave millions of positions and had not ended",
        }[kind]
    )
    error.__cause__ = detail if kind == "raised" else None
    return error
