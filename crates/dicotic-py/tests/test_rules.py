import pickle
import threading
import time

import dicotic
import pytest
from dicotic import DomainError, Function, Game, Hydra, Loopy, Outcome, Rules, domineering, functions, ruleset


def test_rewrite_rules_give_positions():
    dominoes = ruleset(".|. -> #|#", [".. -> ##"])
    assert dominoes(3, 4) == domineering(3, 4)
    assert list(dominoes("..|.#").moves("Left")) == ["a1-a2"]
    assert dominoes(2, 5).impartial() == dicotic.cram(2, 5)
    assert ruleset(".. -> ##", symmetry="turned")(2, 5) == dicotic.star
    assert "<svg" in dominoes("..#").to_svg()
    assert ruleset("x. -> .x", "o. -> .o", "mirrored")("x.#o.") == Loopy("dud")


def test_rules_and_their_positions_pickle():
    takes = Function("n -> [n - k for k in amounts where k <= n]", amounts=[1, 2])
    by_cases = Rules("f(0) := []; f(n) := [n - step]; step = 1; ruleset(f)")
    for rules, start in [
        (ruleset("xo -> .x", "ox -> .o", "turned"), "xxo"),
        (ruleset(takes), 5),
        (by_cases, 3),
    ]:
        position = rules(start)
        assert pickle.loads(pickle.dumps(rules))(start) == position != 0
        assert pickle.loads(pickle.dumps(position)) == position
        assert eval(repr(rules))(start) == position


def test_a_search_lets_other_threads_run():
    board = ruleset(".|. -> #|#", ".. -> ##")(7, 7)
    worker = threading.Thread(target=lambda: pytest.raises(dicotic.Timeout, board.value, timeout=1))
    worker.start()
    turns = 0
    while worker.is_alive():
        time.sleep(0.01)
        turns += 1
    assert turns > 5


def test_what_is_no_ruleset_is_refused():
    with pytest.raises(DomainError, match="Right's rule 1"):
        ruleset("x -> .", "o -> ..")
    with pytest.raises(DomainError, match="expected a ruleset"):
        Rules("1")


def test_the_further_classics():
    assert functions.nim(1, 1).misere_outcome() == Outcome.N
    assert functions.heap("0.77")(11) == functions.kayles(11) == Game("*6")
    assert functions.check_periodicity(functions.heap("0.77"), 200) == [71, 12]
    assert Hydra("(((())))").length("deepest", rule="heads") == 9
