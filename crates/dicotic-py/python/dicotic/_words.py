"""The answers that are words."""

from enum import Enum

from ._errors import DomainError

_SPELLINGS = ("l", "left", "r", "right")


class _Word(str, Enum):
    def __str__(self) -> str:
        return str(self.value)

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"


class Player(_Word):
    """Left or Right. Each equals its name, and as an argument its initial will do too."""

    LEFT = "Left"
    RIGHT = "Right"

    def __eq__(self, other: object) -> bool:
        # A ruleset that tested for "L" would otherwise give a wrong value in silence.
        if type(other) is str and other not in ("Left", "Right") and other.lower() in _SPELLINGS:
            raise DomainError(f'compare a player with Player.LEFT or "Left", not {other!r}')
        return str.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__

    @property
    def opponent(self) -> "Player":
        """The other player."""
        return Player.RIGHT if self is Player.LEFT else Player.LEFT


class Outcome(_Word):
    """Who wins: Left, Right, the next player or the previous one. Each equals its letter."""

    L = "L"
    R = "R"
    N = "N"
    P = "P"


class Relation(_Word):
    """How one game stands to another. Each equals its sign."""

    LESS = "<"
    EQUAL = "="
    GREATER = ">"
    CONFUSED = "||"


class Unknown(Enum):
    """The type of `unknown`, which is neither proved nor refuted, and so is neither true nor false."""

    UNKNOWN = "unknown"

    def __bool__(self) -> bool:
        raise DomainError("the answer is unknown: test for that with `is dicotic.unknown`")

    def __repr__(self) -> str:
        return "unknown"

    def __str__(self) -> str:
        return "unknown"


unknown = Unknown.UNKNOWN


def is_left(player: str) -> bool:
    """Whether the word names Left rather than Right."""
    word = str(player).lower()
    if word not in _SPELLINGS:
        raise DomainError(f'expected "Left" or "Right", not {player!r}')
    return word[0] == "l"
