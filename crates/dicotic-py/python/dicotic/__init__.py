"""An exact, fast toolkit for combinatorial game theory.

>>> Game("{1|*}") + star > 0
False
>>> dicotic.eval("{*|*}:1"), domineering(4, 4).outcome()
(Game("^"), Outcome.N)
"""

from importlib.metadata import version as _version

from . import functions
from ._errors import (
    AmbiguityWarning,
    DomainError,
    Error,
    FileError,
    LimitError,
    ParseError,
    RulesetError,
    Timeout,
)
from ._figure import Figure, draw
from ._form import Form
from ._function import Function
from ._game import Game, Thermograph, down, miny, star, tiny, up, zero
from ._hackenbush import Garden, Hackenbush
from ._hydra import Hydra
from ._impartial import HeapGame, Nimber
from ._language import eval as eval
from ._limits import limits
from ._loopy import Loopy, Prospect, backsliding, loopy_outcomes
from ._misere import MisereQuotient
from ._positions import (
    Position,
    amazons,
    clobber,
    col,
    cram,
    cutcake,
    domineering,
    fission,
    konane,
    maundy_cake,
    ski_jumps,
    snort,
    toads_and_frogs,
    toppling_dominoes,
)
from ._quests import hunt, prove
from ._rules import Rules, ruleset
from ._ruleset import Ruleset
from ._surreal import Ordinal, Surreal, contorted, omega
from ._sylver import Semigroup, Sylver, Verdict
from ._words import Outcome, Player, Relation, Unknown, unknown
from ._working import Step, Working, explain, working

__version__ = _version("dicotic")

# `eval` is left out, so that `from dicotic import *` does not hide Python's own.
__all__ = [
    "AmbiguityWarning",
    "DomainError",
    "Error",
    "Figure",
    "FileError",
    "Form",
    "Function",
    "Game",
    "Garden",
    "Hackenbush",
    "HeapGame",
    "Hydra",
    "LimitError",
    "Loopy",
    "MisereQuotient",
    "Nimber",
    "Ordinal",
    "Outcome",
    "ParseError",
    "Player",
    "Position",
    "Prospect",
    "Relation",
    "Rules",
    "Ruleset",
    "RulesetError",
    "Semigroup",
    "Step",
    "Surreal",
    "Sylver",
    "Thermograph",
    "Timeout",
    "Unknown",
    "Verdict",
    "Working",
    "amazons",
    "backsliding",
    "clobber",
    "col",
    "contorted",
    "cram",
    "cutcake",
    "domineering",
    "down",
    "draw",
    "explain",
    "fission",
    "functions",
    "hunt",
    "konane",
    "limits",
    "loopy_outcomes",
    "maundy_cake",
    "miny",
    "omega",
    "prove",
    "ruleset",
    "ski_jumps",
    "snort",
    "star",
    "tiny",
    "toads_and_frogs",
    "toppling_dominoes",
    "unknown",
    "up",
    "working",
    "zero",
]

# Pickles and tracebacks then name the package, and not the file that a class lives in.
for _name in __all__:
    if isinstance(globals()[_name], type):
        globals()[_name].__module__ = __name__
