"""The Python rows of `cargo xtask bench`."""

import time
import timeit

from dicotic import Game, Player, Rules, Ruleset, domineering, functions
from domineering import Squares, board, components, options


def addition() -> None:
    games = {"g": Game("{3||2|1}"), "h": Game("{1|*}")}
    seconds = min(timeit.repeat("g + h", globals=games, number=100_000, repeat=9)) / 100_000
    print(f"| Python: adding two cached values | {seconds * 1e9:.0f} ns | | | |")


def small_call() -> None:
    names = {"left_stop": functions.left_stop, "g": Game("{3||2|1}")}
    seconds = min(timeit.repeat("left_stop(g)", globals=names, number=100_000, repeat=9)) / 100_000
    print(f"| Python: a call of `left_stop` | {seconds * 1e9:.0f} ns | | | |")


def ruleset() -> None:
    moved: list[tuple[Squares, Player]] = []
    split: list[Squares] = []

    class Recorded(Ruleset):
        def options(self, position: Squares, player: Player) -> list[Squares]:
            moved.append((position, player))
            return options(position, player)

        def components(self, position: Squares) -> list[Squares]:
            split.append(position)
            return components(position)

    # This run comes first, so that the engine's caches are cold.
    started = time.perf_counter()
    value = Ruleset(options, components).value(board(4, 5))
    whole = time.perf_counter() - started
    if not value == Recorded().value(board(4, 5)) == domineering(4, 5):
        raise SystemExit("the values differ")
    started = time.perf_counter()
    for position, player in moved:
        options(position, player)
    for position in split:
        components(position)
    own = time.perf_counter() - started
    baseline = f"its move generator: {own * 1e3:.0f} ms"
    print(f"| Python: Domineering 4x5 | {whole * 1e3:.0f} ms | | {baseline} | {own / whole:.2f}x |")


Cakes = tuple[tuple[int, int], ...]


def cuts(cakes: Cakes, player: Player) -> list[Cakes]:
    ((rows, columns),) = cakes
    if player == Player.LEFT:
        return [((rows, cut), (rows, columns - cut)) for cut in range(1, columns)]
    return [((cut, columns), (rows - cut, columns)) for cut in range(1, rows)]


def as_functions() -> None:
    cutcake = Rules(
        """ruleset(p -> [parts([p[1],i], [p[1],p[2]-i]) for i in [1..p[2]-1]],
                   p -> [parts([i,p[2]], [p[1]-i,p[2]]) for i in [1..p[1]-1]])"""
    )
    started = time.perf_counter()
    value = Game(cutcake([120, 100]))
    own = time.perf_counter() - started
    started = time.perf_counter()
    same = Ruleset(cuts, lambda cakes: [(cake,) for cake in cakes]).value(((120, 100),))
    python = time.perf_counter() - started
    if value != same:
        raise SystemExit("the values differ")
    baseline = f"a `Ruleset`: {python * 1e3:.0f} ms | {python / own:.2f}x"
    print(f"| Python: Cutcake 120x100 as functions of the language | {own * 1e3:.0f} ms | | {baseline} |")


if __name__ == "__main__":
    addition()
    small_call()
    ruleset()
    as_functions()
