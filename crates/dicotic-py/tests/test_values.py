import copy
import itertools
import multiprocessing
import pickle
from fractions import Fraction

import dicotic
import networkx
import pytest
from dicotic import (
    Form,
    Game,
    Garden,
    Hackenbush,
    HeapGame,
    Hydra,
    Nimber,
    Ordinal,
    Semigroup,
    Surreal,
    Sylver,
    omega,
    star,
    up,
)

NAMES = {**vars(dicotic), "Fraction": Fraction}
VALUES = [
    0, 1, Fraction(1, 2), Fraction(1, 3), 2**200,
    Game(0), Game("1/2"), Game(2**200), Game("*3"), Game("{1|*}"), up, dicotic.domineering(2, 9).value(),
    Nimber(0), Nimber(3), Nimber(2**70),
    Surreal(1), Surreal("1/3"), omega, 1 / (omega + 1), Ordinal(1), Ordinal("omega"), Ordinal("omega^2+3"),
    Hackenbush("LR"), Hackenbush([(0, "top", "green"), ("top", "top", "blue")]), Garden([(3, 0)]),
    dicotic.domineering(2, 2), dicotic.clobber("xxo") - 1, dicotic.domineering(2, 3).moves("Left")["a1-a2"],
    Form("{-1|1}"), Form("*+*"), Semigroup(5, 7), Sylver(4, 6), HeapGame("0.77"), HeapGame([1, 3]),
    Hydra("((()))"), dicotic.Outcome.N, dicotic.unknown, dicotic.MisereQuotient("0.75"),
    dicotic.Loopy("over"), dicotic.Loopy("over+^"), dicotic.Loopy("{0|on}"), dicotic.Loopy("^ & v*"),
]  # fmt: skip


@pytest.mark.parametrize("value", VALUES, ids=lambda value: repr(value)[:30])
def test_a_repr_and_a_pickle_read_back(value):
    for read in eval(repr(value), NAMES), pickle.loads(pickle.dumps(value)):
        assert read == value
        assert type(read) is type(value)


def test_values_hash_as_they_compare():
    equal = [(a, b) for a, b in itertools.combinations(VALUES, 2) if a == b]
    assert len(equal) == 20
    assert all(b == a and hash(a) == hash(b) for a, b in equal)


def describe(value):
    return repr(value), dicotic.domineering(4, 5).value()


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_values_cross_processes(method):
    dicotic.domineering(4, 6).value()
    with multiprocessing.get_context(method).Pool(1) as pool:
        assert pool.map_async(describe, VALUES).get(60) == [(repr(value), 1) for value in VALUES]


def test_arithmetic_mixes_with_python():
    assert Game([0], [star]) == up
    assert 1 - Game([Fraction(1, 2), "*"], []) + Fraction(1, 4) == Fraction(1, 4)
    assert sum([up, up, star]) == 2 * up + Nimber(1) == Game("^^*")
    assert not (up <= star or up >= star) and 0 < up < Fraction(1, 3) < omega
    assert sum([Nimber(3), Nimber(5)]) == Nimber(6) == Nimber("*6")
    assert Nimber(2**64) * Nimber(2**64) == Nimber(2**64 + 2**63)
    assert omega - 1 + Game(1) == Ordinal("omega") == 5 + Ordinal("omega") != Ordinal("omega") + omega
    assert Ordinal("(1+omega+1)*2") == Ordinal("omega") * 2 + 1
    long_sum = sum(dicotic.domineering(1, 2) for _ in range(400))
    assert eval(repr(long_sum), NAMES) == pickle.loads(pickle.dumps(long_sum)) == -400
    assert Form("*") + Form("*") == Form([star], [star]) != Form(0)
    assert (Game("{4|1}").mean(), Game("{4|1}").cool(1)) == (Fraction(5, 2), Game("{3|2}"))


def test_networkx_graphs_keep_their_lone_vertices():
    graph = networkx.path_graph(3)
    graph.add_node("lone")
    assert dicotic.snort(graph) == Game("+-2") + star
    assert dicotic.col(networkx.grid_2d_graph(1, 2), {(0, 1): "Left"}) == dicotic.col(".-L")
    picture = networkx.MultiGraph([("soil", 0, {"color": "blue"}), ("soil", 0, {"colour": "red"})])
    assert Hackenbush(picture, ground="soil") == star - star


@pytest.mark.parametrize(
    ("mistake", "error", "words"),
    [
        (lambda: Game("↑ + {1|"), dicotic.ParseError, "never closed .column 5"),
        (lambda: Game(Fraction(1, 3)), dicotic.DomainError, "not a short game"),
        (lambda: dicotic.eval("v + 1", v=3), dicotic.DomainError, "cannot name"),
        (lambda: Game(0.5), TypeError, "float"),
        (lambda: Game("0", "1"), TypeError, "list"),
        (lambda: up + 0.5, TypeError, "unsupported"),
        (lambda: Nimber(1) / Nimber(0), dicotic.DomainError, "zero|0"),
        (lambda: Semigroup(4, 6), dicotic.DomainError, "gcd"),
        (lambda: Hackenbush([(1, 2, "blue")]), dicotic.DomainError, "ground"),
        (lambda: Hackenbush("LR").cut(2), dicotic.DomainError, "no edge 2"),
        (lambda: Sylver(5, 7).play(12), dicotic.DomainError, "sum"),
        (lambda: bool(dicotic.unknown), dicotic.DomainError, "unknown"),
        (lambda: up.outcome(timeout=-1), dicotic.DomainError, "positive"),
    ],
)
def test_a_mistake_is_named(mistake, error, words):
    with pytest.raises(error, match=words) as raised:
        mistake()
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)


def test_an_ambiguous_spelling_warns():
    with pytest.warns(dicotic.AmbiguityWarning):
        assert Game("2*3") == 2 + Nimber(3)


@pytest.mark.parametrize("old", [0, "0", "ground"])
def test_a_picture_on_another_ground_survives_copying(old):
    picture = dicotic.Hackenbush([(2, old, "blue"), (old, 1, "red")], ground=2)
    copies = [
        copy.copy(picture),
        pickle.loads(pickle.dumps(picture)),
        eval(repr(picture), vars(dicotic)),
        dicotic.Hackenbush(picture.edges),
    ]
    assert [other.value() for other in [picture, *copies]] == [Fraction(1, 2)] * 5


def test_arcs_both_ways_are_refused():
    graph = networkx.DiGraph([(0, 1, {"colour": "blue"})])
    assert dicotic.Hackenbush(graph) == 1
    graph.add_edge(1, 0, colour="blue")
    with pytest.raises(dicotic.DomainError, match="both ways"):
        dicotic.Hackenbush(graph)
    assert dicotic.Hackenbush(graph.to_undirected()) == 1


def test_a_position_has_its_own_tree_and_says_when_that_is_not_used():
    picture = dicotic.Hackenbush("l;r")
    assert picture.game_tree().ordinal_sum(1).value() == Fraction(1, 2)
    with pytest.warns(dicotic.AmbiguityWarning, match="game_tree"):
        assert dicotic.Form(picture).ordinal_sum(1).value() == 1
    with pytest.warns(dicotic.AmbiguityWarning, match="TTF") as caught:
        dicotic.toads_and_frogs("t tf")
    assert len(caught) == 1


def test_semigroups_are_variables_as_semigroups():
    assert dicotic.eval("[s <= t, s == <3,5,8>]", s=dicotic.Semigroup(3, 5), t=dicotic.Semigroup(4, 7)) == [
        False,
        True,
    ]
