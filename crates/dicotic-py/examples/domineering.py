"""Domineering as a ruleset of your own. A position is the set of free squares."""

from dicotic import Player, Ruleset

Squares = frozenset[tuple[int, int]]


def options(free: Squares, player: Player) -> list[Squares]:
    down, across = (1, 0) if player is Player.LEFT else (0, 1)
    return [free - {(r, c), (r + down, c + across)} for r, c in free if (r + down, c + across) in free]


def components(free: Squares) -> list[Squares]:
    regions, left = [], set(free)
    while left:
        region = [left.pop()]
        for r, c in region:
            near = left & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}
            left -= near
            region += near
        regions.append(frozenset(region))
    return regions


def board(rows: int, columns: int) -> Squares:
    return frozenset((r, c) for r in range(rows) for c in range(columns))


if __name__ == "__main__":
    print(Ruleset(options, components).value(board(4, 5)))
