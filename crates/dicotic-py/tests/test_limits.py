import _thread
import subprocess
import sys
import threading

import dicotic
import pytest

ENDLESS = [
    lambda **limit: dicotic.domineering(9, 9).value(**limit),
    lambda **limit: dicotic.eval("count_semigroups(90)", **limit),
    lambda **limit: dicotic.Sylver(31, 37).winning_moves(**limit),
    lambda **limit: dicotic.Ruleset(lambda n, _: [n + 1]).value(0, **limit),
]


@pytest.mark.parametrize("work", ENDLESS)
def test_a_timeout_stops_work(work):
    with pytest.raises(dicotic.Timeout):
        work(timeout=0.05)
    with dicotic.limits(timeout=0.05), pytest.raises(TimeoutError):
        work()


@pytest.mark.parametrize("work", ENDLESS)
def test_another_thread_runs_and_can_interrupt(work):
    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        work(timeout=60)
    assert dicotic.domineering(3, 3) == dicotic.Game("+-1")


def test_progress_is_reported():
    def report(unit, done, total):
        if done:
            raise LookupError(unit)

    with dicotic.limits(progress=report), pytest.raises(LookupError, match="positions"):
        dicotic.domineering(9, 9).value(timeout=60)


def test_the_interpreter_outlives_a_full_store_and_deep_input():
    script = """
import dicotic
deep = []
deep.append(deep)
for work in lambda: dicotic.domineering(9, 9).value(), lambda: dicotic.eval("x", x=deep):
    try:
        with dicotic.limits(max_memory=60 << 20):
            work()
    except dicotic.LimitError as error:
        print(error)
print(dicotic.Game("{" * 5000 + "|}" * 5000))
"""
    printed = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout
    assert printed == "stopped at the memory limit of 60 MiB\nlists may be nested 100 deep\n4999\n"
