import itertools
import pickle
import runpy
from pathlib import Path

import dicotic
import networkx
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
        (lambda n, player: [0] * (player == "L"), "compare a player"),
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


def test_misere_play_uses_the_moves_and_not_the_values():
    kayles = dicotic.HeapGame("kayles")
    rows = Ruleset(
        lambda rows, _: [
            tuple(sorted(rows[:i] + left + rows[i + 1 :]))
            for i in range(len(rows))
            for left in Kayles().options(rows[i:], None)
        ]
    )
    quotient = kayles.misere_quotient(6)
    for heaps in [(1,), (2, 2), (4, 1), (5, 2)]:
        assert rows.misere_outcome(heaps) == kayles.misere_outcome(*heaps) == quotient.outcome(*heaps)
        assert quotient.winning_moves(*heaps) == kayles.misere_moves(*heaps)
    assert rows.form((5,)).misere_genus() == kayles.misere_genus(5) == [4, [1, 4, 6]]
    for size in (2, 2), (2, 3), (3, 3), (3, 4):
        assert (
            Ruleset(EXAMPLE["options"]).misere_outcome(EXAMPLE["board"](*size))
            == dicotic.domineering(*size).misere_outcome()
        )


def test_play_that_repeats_is_a_loopy_game():
    over = Ruleset(lambda alive, player: [player is Player.RIGHT] if alive else []).loopy(True)
    graph = networkx.DiGraph([("a", "end", {"player": "Left"}), ("a", "a", {"player": "Right"})])
    assert over == dicotic.Loopy.from_graph(graph, "a") == dicotic.eval("over") > dicotic.up
    assert (over - over).outcome() == ("draw", "draw")
    assert (1 + over - over).offside() == 1 - over


@Ruleset
def countdown(n, player):
    return [n - 1] if n and player == "Left" else []


def test_a_decorated_function_pickles_and_new_rules_are_not_answered_from_memory():
    assert pickle.loads(pickle.dumps(countdown)).value(3) == 3
    rules = Ruleset(countdown.options)
    assert rules.value(1) == 1
    rules.options = lambda n, _: range(n)
    assert rules.value(1) == dicotic.star


def test_an_outcome_needs_only_part_of_the_game():
    # Either player can end the game at once, or enter one that is too large for any value.
    rules = Ruleset(lambda n, _: [0, 2 * n, 2 * n + 1] if 0 < n < 2**36 else [])
    assert rules.outcome(1, timeout=60) == "N"


def test_a_failure_leaves_nothing_wrong_behind():
    broken = [True]
    rules = Ruleset(lambda n, _: [1 // 0] if n == 2 and broken else range(n))
    with pytest.raises(RulesetError, match="ZeroDivisionError"):
        rules.value(5)
    broken.clear()
    assert rules.value(5) == dicotic.Nimber(5)


def test_deep_games_are_split_and_played_out():
    rules = Ruleset(lambda n, _: [n - 1] if n else [], lambda n: [n] if n else [])
    assert (rules.value(20_001), rules.outcome(30_000), rules.misere_outcome(3001)) == (
        dicotic.star,
        "P",
        "P",
    )
    assert Ruleset(lambda n, _: [(n + 1) % 5000]).loopy(0) == dicotic.Loopy("dud")


def test_a_deep_game_with_branches_is_searched_a_few_times_at_most():
    rules = Ruleset(lambda n, _: [n - 1, -n] if n > 0 else [])
    assert rules.value(20_000, timeout=60) == dicotic.Nimber(2)
    assert rules.misere_outcome(20_000, timeout=60) == "N"


def test_a_loopy_position_keeps_its_moves_though_its_value_is_short():
    strip = dicotic.backsliding("T..F")
    assert (strip.value(), dicotic.functions.misere_outcome(strip)) == (dicotic.star, ["draw", "draw"])
    assert dicotic.functions.winning_moves(strip, "Left") == ["1-2"]


def test_a_hunt_and_a_proof_resume_from_their_checkpoints(tmp_path):
    settings = {"where": "G > 0", "seed": 3, "max_squares": 10, "starts": "xxo"}
    whole = dicotic.hunt("clobber", "birthday(G)", steps=1000, **settings)
    for steps in (500, 1000):
        resumed = dicotic.hunt("clobber", "birthday(G)", steps=steps, checkpoint=tmp_path / "h", **settings)
    assert resumed == whole and len(whole) > 5
    for score, board in whole.values():
        assert dicotic.clobber(board) > 0 and dicotic.clobber(board).birthday() == score

    assert dicotic.prove("domineering(6,6)", checkpoint=tmp_path / "p") == "N"
    with pytest.raises(dicotic.FileError, match="it is about domineering"):
        dicotic.prove("domineering(6,7)", checkpoint=tmp_path / "p")
