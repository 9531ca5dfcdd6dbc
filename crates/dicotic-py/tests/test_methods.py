"""Every public method gives what the theory says, and the functions of the language take typed arguments."""

import ast
import doctest
import inspect
import pickle
import sys
from fractions import Fraction
from pathlib import Path

import dicotic
import pytest
from dicotic import functions

NAMES = {name: getattr(dicotic, name) for name in dicotic.__all__} | {"Fraction": Fraction}

SESSION = """
>>> hot = Game("{4|1}")
>>> hot.value(), hot.outcome(), hot.compare(2), hot.wins_first("R"), hot.winning_moves("Left")
(Game("{4|1}"), Outcome.L, Relation.CONFUSED, False, ['to 4'])
>>> hot.left_options(), hot.right_options(), hot.left_stop(), hot.right_stop(), hot.birthday()
([Game("4")], [Game("1")], 4, 1, 5)
>>> hot.mean(), hot.temperature(), hot.cool(1), hot.freeze(), hot.incentives()
(Fraction(5, 2), Fraction(3, 2), Game("{3|2}"), Game("5/2*"), [Game("{3|0}")])
>>> star.heat(1), Game("1/2").overheat("1*", 1), hot.chill(), star.warm(), Game("{2*|v}").reduced()
(Game("+-1"), Game("{1|*}"), Game("{3|2}"), Game("+-1"), Game("{2|0}"))
>>> [(g.is_number(), g.is_integer(), g.is_nimber()) for g in map(Game, ["2", "1/2", "*"])]
[(True, True, False), (True, False, False), (False, False, True)]
>>> tiny(1).is_infinitesimal(), tiny(1).is_dicotic(), miny(1).far_below(up), up.far_below(tiny(1))
(True, False, True, False)
>>> (2 * up + star).atomic_weight(), up.companion(), star.ordinal_sum(1), up.uptimal_expansion()
(Game("2"), Game("^*"), Game("^*"), '0.1')
>>> Game(2).norton_product(up), Game("3/4").to_fraction(), up.to_text("unicode"), Nimber(3).to_text()
(Game("^^"), Fraction(3, 4), '↑', '*3')
>>> walls = Game("{2|0}").thermograph()
>>> walls.left, walls.right, walls.to_svg()[:4]
(((-1, 3), (1, 1)), ((-1, -1), (1, 1)), '<svg')

>>> ruleset(".|. -> #|#", ".. -> ##")(2, 5).impartial().value()
Game("*")

>>> form = Form("{-1|1}")
>>> form.value(), form.is_canonical(), form.left_options(), form.right_options(), form.birthday()
(Game("0"), False, [Form("-1")], [Form("1")], 2)
>>> form.ordinal_sum(1).value(), form.to_text(), Form(4).conjunctive_sum(2).value()
(Game("1/2"), '{-1|1}', Game("2"))
>>> Form("*").selective_sum("*2").value(), Form("*2").conway_product("*2")
(Game("*3"), Game("*3"))
>>> twos = Form("*2") + "*2"
>>> twos.misere_outcome(), twos.misere_genus(), twos.is_tame(), Form("*+*").misere_canonical()
(Outcome.P, [0, [0, 2]], True, Form("0"))

>>> board = domineering(2, 2)
>>> board, list(board.moves("Left")), board.misere_outcome(), board.game_tree(), board.to_svg()[:4]
(Position('domineering(2,2)'), ['a1-a2', 'b1-b2'], Outcome.P, Form("+-1"), '<svg')
>>> [game.value() for game in (cram(2, 3), clobber("xxo"), amazons("o..x"), konane(".ox."), fission(".x."))]
[Game("*"), Game("^"), Game("+-1"), Game("*"), Game("-1")]
>>> [game.value() for game in (toads_and_frogs("T.TFF"), ski_jumps("L.."), toppling_dominoes("lrl"))]
[Game("^"), Game("3"), Game("1/2")]
>>> [game.value() for game in (snort(".-."), col(".-L"), cutcake(2, 4), maundy_cake(1, 4))]
[Game("+-1"), Game("-1/2"), Game("1"), Game("3")]

>>> stalk = Hackenbush("LR")
>>> stalk.edges, stalk.cut(1).value(), stalk.winning_cuts("Left"), list(stalk.moves("Right"))
([(0, 1, 'blue'), (1, 2, 'red')], Game("1"), [0], ['2'])
>>> garden = Garden([(1, 1)])
>>> garden.flowers, garden.weight(), garden.to_hackenbush().value(), garden.to_svg()[:4]
(((1, 1),), 1, Game("^*"), '<svg')

>>> Nimber(5).size, Nimber(2).inverse(), Nimber(3).sqrt()
(5, Nimber(3), Nimber(2))
>>> kayles = HeapGame("kayles")
>>> kayles.nim_values(5), kayles.period(), kayles.value(4, 1), kayles.outcome(4, 1), kayles.winning_moves(3)
([0, 1, 2, 3, 1], (71, 12), Nimber(0), Outcome.P, [[1, 1]])
>>> kayles.misere_outcome(1), kayles.misere_moves(2), kayles.misere_genus(5), kayles.is_tame(5)
(Outcome.P, [[1]], [4, [1, 4, 6]], False)
>>> quotient = HeapGame("nim").misere_quotient(2)
>>> kayles.misere_form(3), quotient.order, quotient.growth, quotient.last_heap, quotient.period
('*3', 6, [(0, 1), (1, 2), (2, 6)], 2, None)
>>> quotient.presentation, quotient.p_portion
((['a', 'b'], [('a^2', '1'), ('b^3', 'b')]), ['a', 'b^2'])
>>> quotient.image(2), quotient.outcome(2, 2), quotient.winning_moves(2)
('b', Outcome.P, [[1]])

>>> over, dud = Loopy.from_graph([(0, 1, "Left"), (0, 0, "Right")], 0), Loopy("dud")
>>> over.value(), over.outcome(), dud.outcome(), over.compare(up), over.is_stopper(), dud.is_stopper()
(Loopy("over"), Outcome.L, ('draw', 'draw'), Relation.GREATER, True, False)
>>> over.left_options(), over.right_options(), dud.onside(), dud.offside(), over.degree()
([Game("0")], [Loopy("over")], Loopy("on"), Loopy("off"), Loopy("over"))
>>> over.upsum("under"), over.downsum("under"), Loopy("{1|off}").left_stop(), Loopy("{1|off}").right_stop()
(Loopy("over"), Loopy("under"), Loopy("1"), Loopy("off"))
>>> backsliding("T."), loopy_outcomes([(0, 1, "Left")])[0][Player.LEFT], Player.LEFT.opponent
(Loopy("on"), Prospect(fate='win', move=1, remoteness=1), Player.RIGHT)

>>> (4 * omega**2).sqrt(), (1 / (omega - 1)).series(2), (omega / 2).birthday(), (omega - 5).signs()
(Surreal("omega*2"), Surreal("1/omega+1/omega^2"), Ordinal("omega*2"), [Surreal("omega"), -5])
>>> Surreal("1/3").to_fraction(), contorted(Fraction(2, 5)), contorted(2)
(Fraction(1, 3), Fraction(3, 8), 2)
>>> Ordinal("omega").nim_add(Ordinal("omega+1")), Ordinal(2).nim_mul(2)
(Ordinal("1"), Ordinal("3"))
>>> hydra = Hydra("((()))")
>>> hydra.ordinal(), hydra.heads(), hydra.chop(1, turn=2), hydra.length(), hydra.to_svg()[:4]
(Ordinal("omega"), 1, Hydra("(()()())"), 3, '<svg')

>>> s = Semigroup.from_gaps([1, 2, 4])
>>> s, s.frobenius(), s.conductor(), s.genus(), s.gaps(), s.multiplicity(), s.apery(), s.pseudo_frobenius()
(Semigroup(3, 5, 7), 4, 5, 3, [1, 2, 4], 3, [0, 7, 5], [2, 4])
>>> s.is_symmetric(), s.is_pseudo_symmetric(), s.wilf_number(), s.betti_elements(), s.catenary_degree()
(False, True, 1, [10, 12, 14], 4)
>>> sorted(s.factorisations(10)), Semigroup.count(4), s.to_svg()[:4]
([[0, 2, 0], [1, 0, 1]], 7, '<svg')
>>> named = Sylver(5, 7)
>>> named.outcome(), named.winning_moves(), named.play(8).solve().outcome, named.play(8).grundy_value()
(Outcome.N, [8], Outcome.P, 0)
>>> Sylver(6, 16).least_odd_winner(), Sylver(4, 6).least_odd_winner(), named.to_svg()[:4]
(7, None, '<svg')

>>> beans = Ruleset(lambda heap, player: range(heap))
>>> beans.value(2), beans.outcome(2), beans.form(2), beans.misere_outcome(1), beans.loopy(1)
(Game("*2"), Outcome.N, Form("*2"), Outcome.P, Loopy("*"))
>>> Ruleset().components(3)
[3]
>>> Ruleset().options(3, Player.LEFT)
Traceback (most recent call last):
NotImplementedError: a ruleset needs options(position, player)
>>> prove("domineering(4,4)"), hunt("domineering", "temperature", steps=500, max_squares=4)[4]
(Outcome.N, (1, '..|..'))
>>> with limits(timeout=60):
...     "Left" in explain("^ > 0")
True
>>> walls = working("temperature(g)", g=Game("{4|1}"), style="latex")
>>> walls.steps[-2].rule, r"t = \\frac{3}{2}" in str(walls), walls.steps[-1].claims
('walls', True, ('temperature({4|1}) == 3/2', 'mean({4|1}) == 5/2'))
>>> Form("{0,1|}").to_svg().count("dominated"), Form("{0,1|}").to_svg(legend=False).count("dominated")
(1, 0)
>>> draw(board + board).to_tikz(standalone=True)[:14], "cgt print," in up.to_tikz(monochrome=True)
('\\\\documentclass', True)
>>> functions.tree("{0,*|0}", 1), draw(hydra), draw("A == B", A=board, B=board)._repr_svg_()[:4]
(<dicotic figure "A game tree of 4 nodes">, <dicotic figure "A hydra">, '<svg')
"""


def public_code():
    """The code of each public function, method and property, by name."""
    for name, item in NAMES.items():
        members = [(name, item)]
        if inspect.isclass(item):
            members = [(f"{name}.{member}", inspect.getattr_static(item, member)) for member in dir(item)]
        for name, member in members:
            function = getattr(member, "fget", None) or inspect.unwrap(member)
            if (
                inspect.isfunction(function)
                and "._" not in name
                and function.__module__.startswith("dicotic")
            ):
                yield name, function.__code__


def test_every_public_method_gives_its_answer():
    called, runner = set(), doctest.DocTestRunner()
    sys.setprofile(lambda frame, *_: called.add(frame.f_code))
    try:
        runner.run(doctest.DocTestParser().get_doctest(SESSION, NAMES, "session", None, 0))
    finally:
        sys.setprofile(None)
    assert runner.failures == 0
    assert [name for name, code in public_code() if code not in called] == []


def test_the_stubs_name_just_the_functions_of_the_registry():
    stubs = ast.parse(Path(functions.__file__).with_suffix(".pyi").read_text())
    declared = {node.name for node in stubs.body if isinstance(node, ast.FunctionDef)}
    assert declared == {name for name in vars(functions) if not name.startswith("_")}


@pytest.mark.parametrize(
    ("function", "arguments", "answer"),
    [
        (functions.sum, (["^", dicotic.up, Fraction(1, 2)],), dicotic.Game("1/2^^")),
        (functions.nim_mul, (8, 8), 13),
        (functions.nim_mul, (dicotic.Nimber(8), "*8"), dicotic.Game("*13")),
        (functions.birthday, (dicotic.omega,), dicotic.Surreal("omega")),
        (functions.left_stop, ("{1over|0}",), dicotic.Loopy("1over")),
        (functions.game_tree, ("*+*",), dicotic.Form("{*|*}")),
        (functions.semigroup_type, (dicotic.Semigroup(3, 5, 7),), 2),
        (functions.misere_outcome, ("kayles", [11, 11]), dicotic.Outcome.P),
        (functions.misere_outcome, (dicotic.Form("*2+*2"),), dicotic.Outcome.P),
        (functions.sylver_odd_winner, ([4, 6],), None),
        (functions.stalk, ("LRL",), dicotic.Position('stalk("LRL")')),
        (functions.is_unknown, (dicotic.unknown,), True),
        (functions.period, ("0.77", None), [71, 12]),
        (functions.repeat, ("xo", 2), "xoxo"),
    ],
)
def test_arguments_and_answers_have_their_types(function, arguments, answer):
    given = function(*arguments)
    assert (type(given), given) == (type(answer), answer)
    assert pickle.loads(pickle.dumps(function)) is function


def test_a_wrong_call_is_refused():
    with pytest.raises(dicotic.DomainError, match=r"cool\(G, t\) takes 2 arguments, not 1"):
        functions.cool(1)
    with pytest.raises(dicotic.DomainError, match="expected an integer, but found 1/2"):
        functions.born_by(Fraction(1, 2))
    with pytest.raises(TypeError, match="not float"):
        functions.mean(0.5)
    with pytest.raises(dicotic.Timeout):
        functions.mean(functions.domineering(9, 9), timeout=0.05)


RULESETS = [name for name, function in vars(functions).items() if getattr(function, "area", "") == "Rulesets"]


QUESTIONS = {"winning_moves", "hunt", "impartial", "shortest_play", "longest_play", "termination"}
NO_POSITIONS = QUESTIONS | {"ruleset", "parts", "_function"}


@pytest.mark.parametrize("name", [*sorted(set(RULESETS) - NO_POSITIONS), "nim"])
def test_every_ruleset_is_played_as_its_moves_say(name):
    function = getattr(functions, name)
    example = "brussels_sprouts(1)" if name == "brussels_sprouts" else function.example
    arguments = ast.literal_eval(example.removeprefix(name)[:-1] + ",)")
    position = function(*(min(n, 3) if type(n) is int else n for n in arguments))
    if isinstance(position, dicotic.Loopy):
        assert position == dicotic.eval(function.example)
        return

    def tree(position):
        return dicotic.Form(*([tree(option) for option in position.moves(side).values()] for side in "LR"))

    plain = tree(position)
    assert position.value() == plain.value()
    if name == "go":
        with pytest.raises(dicotic.Error, match="misère"):
            position.misere_outcome()
    else:
        assert position.misere_outcome() == plain.misere_outcome()
    assert pickle.loads(pickle.dumps(position)).to_svg() == position.to_svg()
