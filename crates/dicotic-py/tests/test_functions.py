import dicotic
import pytest
from dicotic import Function, Game, functions, star


def test_a_function_keeps_its_definitions_and_can_be_passed_back():
    f = Function("f(0) := base; f(n) := {0 | f(n-1)}", base=0)
    assert f(3) == Game("^^*")
    assert functions.map(f, [1, 2]) == dicotic.eval("[g(n) for n in [1..2]]", g=f) == [star, Game("^")]
    assert dicotic.eval("k = 2; [x -> x + k]")[0](star) == Game("2*")
    assert repr(f) == "<dicotic function f>"
    with pytest.raises(dicotic.DomainError):
        Function("1")


def test_built_in_functions_and_notation_are_functions_too():
    games = functions.games_born_by(2)
    assert len(functions.filter(functions.is_number, games)) == 7
    assert functions.count(games, "g -> g > 0") == 6
    assert functions.concat([1], [2], [3]) == [1, 2, 3]


def test_lines_are_printed_once_even_by_work_that_starts_again(capsys):
    assert dicotic.eval('print("start", *); sum(n % 2 for n in [1..10**6])') == 500_000
    assert capsys.readouterr().out == "start *\n"
