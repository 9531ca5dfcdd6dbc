import _thread
import os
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


def printed_by(script):
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=300)
    assert result.returncode == 0, result.stderr
    return result.stdout.splitlines()


def test_the_interpreter_outlives_the_memory_limit_and_deep_input():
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
print(dicotic.Game("{" * 5000 + "|}" * 5000), dicotic.domineering(4, 5).value())
"""
    assert printed_by(script) == [
        "stopped at the memory limit of 60 MiB",
        "lists may be nested 100 deep",
        "4999 1",
    ]


@pytest.mark.parametrize("step", ['dicotic.eval("{n|-n}+n/8", n=n)', "total = total + half"])
def test_many_small_calls_stop_at_the_memory_limit(step):
    script = f"""
import dicotic, psutil
total, half = dicotic.Game("+-1"), dicotic.Game("1/2")
try:
    with dicotic.limits(max_memory=60 << 20):
        for n in range(1_000_000):
            {step}
except dicotic.LimitError as error:
    print(error)
print(psutil.Process().memory_info().rss >> 20)
print(dicotic.domineering(2, 3).value())
"""
    error, held, value = printed_by(script)
    assert (error, value) == ("stopped at the memory limit of 60 MiB", "{2|-1/2}")
    assert int(held) <= 80


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this platform does not fork")
def test_a_child_can_work_though_it_was_forked_amid_other_work():
    script = """
import itertools, os, signal, threading, dicotic
def short_calls():
    for n in itertools.count():
        dicotic.eval("{n|-n}+{n/2|0}", n=n)
def long_calls():
    for n in itertools.count():
        dicotic.eval("length(left_options(n+*20000))", n=n)
for work in short_calls, long_calls:
    threading.Thread(target=work, daemon=True).start()
codes = set()
for _ in range(150):
    if not (child := os.fork()):
        signal.alarm(20)
        os._exit(dicotic.eval("length(left_options(1/2+*500)) + birthday(domineering(3,4))") != 503)
    codes.add(os.waitpid(child, 0)[1])
print(codes, flush=True)
os._exit(0)
"""
    assert printed_by(script) == ["{0}"]
