"""Every function of the language, called with Python's values and a `timeout` in seconds.

A `str` is notation wherever the function wants a game or a number and takes no text.
A number comes back as an `int` or a `Fraction`.

>>> from dicotic import functions
>>> functions.heat("^", 2), functions.temperature("{4|1}"), functions.gaps([3, 5])
(Game("{2||0|-4}"), Fraction(3, 2), [1, 2, 4, 7])
"""

from . import _core

for _function in _core.functions():
    vars(_function).update(__doc__=_function.summary, __module__=__name__)
    globals()[_function.__name__] = _function
