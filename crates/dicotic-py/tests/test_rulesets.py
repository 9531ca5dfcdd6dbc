import itertools
import pickle
import runpy
from pathlib import Path

import dicotic
import pytest
from dicotic import Player, Ruleset, RulesetError

EXAMPLE = runpy.run_path(str(Path(__file__).parents[1] / "examples/domineering.py"))


class Kayles(Ruleset):
    def options(self, rows, player):
        return [(left, rows[0] - take - left) for take in (1, 2) for left in range(rows[0] - take + 1)]

    def components(self, rows):
        return [(row,) for row in rows if row]


@pytest.mark.parametrize("size", [(1, 4), (2, 5), (3, 3), (3, 4)])
def test_domineering_agrees_with_the_built_in_one(size):
    board, plain = EXAMPLE["board"](*size), Ruleset(EXAMPLE["options"])
    split = Ruleset(EXAMPLE["options"], EXAMPLE["components"])
    assert plain.value(board) == split.value(board) == plain.form(board).value() == dicotic.domineering(*size)


def test_a_subclass_works_and_pickles():
    rules = Kayles()
    assert [rules.value((n,)) for n in range(30)] == list(
        map(dicotic.Nimber, dicotic.HeapGame("0.77").nim_values(30))
    )
    assert pickle.loads(pickle.dumps(rules)).outcome((5, 5)) == "P"


def test_depth_is_no_limit():
    assert Ruleset(lambda n, player: [n - 1] if n and player is Player.LEFT else []).value(100_000) == 100_000


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (lambda n, _: None, r"options\(3\) must yield positions .* not None"),
        (lambda n, _: "12", "must yield positions"),
        (lambda n, _: ([1], [2]), r"gave \[1\], which is not hashable"),
        (lambda n, _: (1 // (n - 3) for _ in "x"), "raised ZeroDivisionError"),
        (lambda n: [], "raised TypeError"),
        (lambda n, _: [(n + 1) % 2], "leads back to an earlier position: 0 -> 1 -> 0"),
        (lambda n, _: itertools.repeat(0), "had not ended"),
    ],
)
def test_a_faulty_generator_is_named(options, words):
    rules = Ruleset(options)
    for _ in range(2):
        with pytest.raises(RulesetError, match=words):
            rules.value(3)
