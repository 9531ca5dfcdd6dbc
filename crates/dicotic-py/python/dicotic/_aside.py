"""Runs a Dask worker's tasks in a process beside it.

Values are never freed. A worker that held them would reach its memory limit, pause, and never resume.
A process of its own can be replaced.
"""

from __future__ import annotations

import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path

from . import _core
from ._errors import Error, LimitError
from ._limits import limits

Task = Callable[[], str | None]

# A process is replaced once it holds this much, or a quarter of its limit.
_RETIRING_SIZE = 256 << 20
# Python and the package take about half of this.
_LEAST_LIMIT = 64 << 20

_own = threading.local()


def answer(text: str, timeout: float | None) -> str | None:
    """The content of the file that answers an expression, unless there is no answer yet."""
    try:
        with limits(timeout=timeout):
            result = _core.read(text, {}, None).text("ascii", None)
    except LimitError:
        return None
    except Error as error:
        error.args = (f"{text}: {error.args[0]}",)
        raise
    return None if result == "unknown" else _core.write_answer(text, result)


def serve() -> None:
    """Run each pickled task on standard input, and pickle its result or its exception to standard output."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    tasks: queue.Queue[tuple[Task, int | None]] = queue.Queue()

    def listen() -> None:
        # The input closes when the worker dies, and that must end even a long task.
        try:
            while True:
                tasks.put(pickle.load(sys.stdin.buffer))
        finally:
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        task, max_memory = tasks.get()
        result: object
        try:
            # Dask gives each of a worker's threads a task, so a task takes one core.
            with limits(threads=1, max_memory=max_memory):
                result = task()
        except Exception as error:
            result = error
        pickle.dump(result, sys.stdout.buffer)
        sys.stdout.buffer.flush()


def _held(process_id: int) -> int:
    import psutil  # type: ignore[import-untyped]

    return int(psutil.Process(process_id).memory_info().rss)


def _share_of_memory() -> int | None:
    """The limit for one thread's task. Together they stay within the worker's, with a fifth to spare."""
    from distributed import get_worker

    worker = get_worker()
    if not worker.memory_manager.memory_limit:
        return None
    free = worker.memory_manager.memory_limit - _held(os.getpid())
    return max(_LEAST_LIMIT, int(free / worker.state.nthreads * 0.8))


def _start() -> subprocess.Popen[bytes]:
    home = str(Path(__file__).parents[1])
    program = f"import sys; sys.path.insert(0, {home!r}); import dicotic._aside as aside; aside.serve()"
    return subprocess.Popen([sys.executable, "-c", program], stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def run(task: Task) -> str | None:
    """Run a task in the process that serves this thread of the worker."""
    limit = _share_of_memory()
    process: subprocess.Popen[bytes] = vars(_own).pop("process", None) or _start()
    assert process.stdin and process.stdout
    try:
        pickle.dump((task, limit), process.stdin)
        process.stdin.flush()
        result: str | Exception | None = pickle.load(process.stdout)
    except (EOFError, BrokenPipeError):
        process.communicate()
        raise Error(f"the process of a task died, with the code {process.returncode}") from None
    if _held(process.pid) < (min(_RETIRING_SIZE, limit // 4) if limit else _RETIRING_SIZE):
        _own.process = process
    else:
        process.communicate()
    if isinstance(result, Exception):
        raise result
    return result
