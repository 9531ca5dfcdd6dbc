"""The answers that are words."""

from enum import Enum

from ._errors import DomainError


class _Word(str, Enum):
    def __str__(self) -> str:
        return str(self.value)

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"


class Player(_Word):
    """Left or Right. Wherever one is wanted, "Left", "L" and their like will do."""

    LEFT = "Left"
    RIGHT = "Right"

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
    if word not in ("l", "left", "r", "right"):
        raise DomainError(f'expected "Left" or "Right", not {player!r}')
    return word[0] == "l"
