"""Long computations on a Dask cluster. It needs the extra `dicotic[dask]`.

Each function cuts its work into shards, and leaves their scheduling and retries to Dask. A finished
shard is saved under `directory` by the calling process, so workers need no shared disk, and a rerun
does only what is missing. With no `client`, the current one is used, or a cluster is started on
loopback. As with any use of `multiprocessing`, a script then needs `if __name__ == "__main__":`.
"""

from __future__ import annotations

import hashlib
import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, Literal

try:
    from distributed import Client, LocalCluster, as_completed
except ImportError as missing:
    raise ImportError("dicotic.distributed needs Dask: pip install 'dicotic[dask]'") from missing

from . import _aside, _core
from ._errors import DomainError, FileError
from ._form import Form
from ._game import Game, whole
from ._language import eval as evaluate
from ._loopy import Loopy
from ._positions import Position
from ._rules import Rules
from ._sylver import Semigroup, Sylver
from ._words import Outcome, Unknown, unknown

__all__ = ["census", "frobenius_census", "prove", "search", "sylver", "table"]

_DIRECTORY = "dicotic-shards"


@contextmanager
def _connected(client: Client | None) -> Iterator[Client]:
    try:
        client = client or Client.current()
    except ValueError:
        client = None
    if client is not None:
        yield client
        return
    # Without an address of its own, the scheduler's status page would listen on every interface.
    local = LocalCluster(
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        threads_per_worker=1,
    )
    with local, Client(local, set_as_default=False) as own:
        yield own


def _complete(todo: Mapping[Path, _aside.Task], client: Client | None) -> None:
    """Run each task, and save what it gives. One failure loses no other result."""
    if not todo:
        return
    folder = next(iter(todo)).parent
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(f"could not make the directory {folder}: {error.strerror}") from None
    failures = []
    with _connected(client) as connected:
        futures = connected.map(_aside.run, list(todo.values()), pure=False, retries=1)
        paths = dict(zip(futures, todo, strict=True))
        try:
            for future in as_completed(futures, loop=connected.loop):
                path = paths.pop(future)
                try:
                    text = future.result()
                except Exception as failure:
                    failures.append(failure)
                    continue
                finally:
                    # Dask computes a wanted result again if the worker that holds it dies.
                    future.release()
                if text is not None:
                    _core.save(path, text)
        finally:
            connected.cancel(list(paths))
    if failures:
        raise failures[0]


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:24]


def _sharded(work: Callable[[int, int], str], folder: Path, shards: int, client: Client | None) -> list[Path]:
    count = whole(shards, "shards", 1, 10**6)
    tasks = {
        folder / f"{index}-of-{count}.json": partial(work, index, count) for index in range(1, count + 1)
    }
    _complete({path: task for path, task in tasks.items() if not path.exists()}, client)
    return list(tasks)


def census(
    genus: int, *, shards: int = 64, directory: str | PathLike[str] = _DIRECTORY, client: Client | None = None
) -> list[int]:
    """The number of numerical semigroups of each genus from 0 to `genus`.

    The shards are those of `dicotic sylver count --shard`.
    """
    work = partial(_core.census_shard, whole(genus, "the genus", 0, 2**31))
    return _core.census_merge(_sharded(work, Path(directory, f"census-{genus}"), shards, client))


def frobenius_census(
    first: int,
    last: int,
    *,
    shards: int = 64,
    directory: str | PathLike[str] = _DIRECTORY,
    client: Client | None = None,
) -> dict[int, tuple[int, int]]:
    """For each Frobenius number from `first` to `last`, the count of semigroups and of irreducible ones.

    The shards are those of `dicotic sylver count --frobenius --shard`.
    """
    first, last = (whole(end, "a Frobenius number", 1, 2**31) for end in (first, last))
    folder = Path(directory, f"frobenius-{first}-{last}")
    counts = _core.frobenius_merge(
        _sharded(partial(_core.frobenius_shard, first, last), folder, shards, client)
    )
    return dict(enumerate(zip(*counts, strict=True), first))


def search(
    game: str | Rules,
    rows: int,
    columns: int,
    where: str,
    *,
    shards: int = 64,
    directory: str | PathLike[str] = _DIRECTORY,
    client: Client | None = None,
) -> dict[str, Game | Loopy | Unknown]:
    """The boards of a size whose value G meets a condition, such as "temperature(G) >= 2".

    A board on which the condition is unknown has `unknown` for its value. The shards are those of
    `dicotic search --shard`.
    """
    game = str(game)
    size = whole(rows, "rows", 1, 2**31), whole(columns, "columns", 1, 2**31)
    folder = Path(directory, f"search-{_digest(repr((game, size, where)))}")
    paths = _sharded(partial(_core.search_shard, game, size, where), folder, shards, client)
    return {
        board: unknown if value is None else evaluate(value) for board, value in _core.search_merge(paths)
    }


def prove(
    expression: str,
    *,
    shards: int = 64,
    directory: str | PathLike[str] = _DIRECTORY,
    client: Client | None = None,
) -> Outcome:
    """Who wins a position or a sum, such as "domineering(9,9)", in the shards of `dicotic prove --shard`."""
    paths: list[Path] = []
    for number in itertools.count(1):
        outcome, so_far = _core.proof_merge(expression, paths)
        if outcome is not None:
            break
        folder = Path(directory, f"proof-{_digest(expression)}", f"round-{number}")
        paths += _sharded(partial(_core.proof_shard, so_far), folder, shards, client)
    return Outcome(outcome)


def _is_settled(value: object) -> bool:
    return all(map(_is_settled, value)) if isinstance(value, list) else value is not unknown


def _answers(
    texts: list[str],
    as_numbers: bool,
    timeout: float | None,
    directory: str | PathLike[str],
    client: Client | None,
) -> list[Any]:
    paths = {text: Path(directory, "answers", f"{_digest(text)}.json") for text in texts}

    def saved(text: str) -> Any:
        if not paths[text].exists():
            return unknown
        return _core.evaluate(_core.read_answer(paths[text], text), {}, as_numbers, None)

    values = {text: saved(text) for text in paths}
    todo = [text for text, value in values.items() if not _is_settled(value)]
    _complete({paths[text]: partial(_aside.answer, text, timeout) for text in todo}, client)
    values.update({text: saved(text) for text in todo})
    return [values[text] for text in texts]


def _key(parameter: object) -> object:
    if isinstance(parameter, Position):
        raise DomainError(
            'a position cannot be a parameter: give its text, as in table("clobber(b)", b=["xo"])'
        )
    return tuple(map(_key, parameter)) if isinstance(parameter, list | tuple) else parameter


def _spelt(parameter: object) -> str:
    """Text that reads back, with the form of a `Form`."""
    if isinstance(parameter, tuple):
        return f"[{','.join(map(_spelt, parameter))}]"
    if isinstance(parameter, Semigroup):
        return f"(<{','.join(map(str, parameter.generators))}>)"
    if isinstance(parameter, Form):
        return f"({parameter})"
    return f"({_core.handle(parameter).text('ascii', None)})"


def table(
    expression: str,
    /,
    *,
    timeout: float | None = None,
    directory: str | PathLike[str] = _DIRECTORY,
    client: Client | None = None,
    **parameters: Iterable[object],
) -> dict[Any, Any]:
    """The values of an expression over its parameters, as in `table("domineering(2,n)", n=range(1, 20))`.

    With several parameters the keys are tuples. A cell that reaches a limit, such as `timeout`, is
    `unknown`. A rerun tries it again, and likewise a list that holds `unknown`.
    """
    if not parameters:
        raise DomainError("a table needs a parameter, such as n=range(1, 20)")
    points = list(itertools.product(*(map(_key, values) for values in parameters.values())))

    def cell(point: tuple[object, ...]) -> str:
        bindings = (f"{name} = {_spelt(value)}" for name, value in zip(parameters, point, strict=True))
        return f"let {', '.join(bindings)} in {expression}"

    values = _answers([cell(point) for point in points], False, timeout, directory, client)
    return {point if len(point) > 1 else point[0]: value for point, value in zip(points, values, strict=True)}


def sylver(
    positions: Iterable[Sylver | Iterable[int]],
    question: Literal["outcome", "moves", "grundy", "odd_winner"] = "outcome",
    *,
    timeout: float | None = None,
    directory: str | PathLike[str] = _DIRECTORY,
    client: Client | None = None,
) -> list[Any]:
    """The answer for each position of Sylver Coinage.

    One that stays undecided is `unknown`, and a rerun tries it again.
    """
    named = [position if isinstance(position, Sylver) else Sylver(position) for position in positions]
    texts = [f"sylver_{question}({list(position.generators)})" for position in named]
    return _answers(texts, True, timeout, directory, client)
