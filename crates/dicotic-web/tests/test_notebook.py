import json
import os
import random
import re
import subprocess

import pytest
from playwright.sync_api import expect
from steps import LONG, answer, button, enter, on_server, reenter, retype, settle, texts

STALE = re.compile("stale")


def test_evaluate_explain_and_reload(calculator):
    expect(enter(calculator, "x = {*|*}").locator(".answer")).to_have_text("0")
    expect(enter(calculator, "x:1").locator(".answer")).to_have_text("↑")
    cell = enter(calculator, "{_,0|*}")
    button(cell, "Explain").click()
    expect(cell.locator(".detail")).to_contain_text("dominated")
    button(cell, "Draw").click()
    expect(cell.get_by_role("img", name="A game tree")).to_be_visible()
    button(cell, "Thermograph").click()
    expect(cell.get_by_role("img")).to_be_visible()
    button(cell, "Copy LaTeX").click()
    assert r"\uparrow" in calculator.evaluate("navigator.clipboard.readText()")
    calculator.reload()
    expect(enter(calculator, "x:2").locator(".answer")).to_have_text("↑[2]")


def test_completion_help_errors_and_text(calculator):
    expect(answer(enter(calculator, "hottest = 3"))).to_have_text("3")
    line = calculator.locator(".cell").nth(5)
    for start, whole in [("1+atomi", "1+atomic_weight("), ("hott", "hottest")]:
        retype(line, start)
        expect(calculator.locator(".cm-tooltip li").first).to_contain_text(whole[2:])
        calculator.keyboard.press("Tab")
        expect(line.get_by_role("textbox")).to_have_text(whole)
    expect(enter(calculator, "↑ + nonesuch").locator("mark")).to_have_text("nonesuch")
    expect(answer(enter(calculator, '"<b>x</b>"'))).to_have_text('"<b>x</b>"')
    calculator.get_by_role("searchbox").fill("Atomic weight")
    expect(calculator.locator("#reference button").first).to_contain_text("atomic_weight(")


def test_every_example_of_the_guide_has_an_answer(blank):
    blank.locator("#guide summary").click()
    examples = blank.locator("#guide button").all()
    for example in examples:
        example.click()
    expect(blank.locator(".cell:not(.stale) .answer")).to_have_count(len(examples))
    expect(blank.locator(".answer tr").nth(1).locator("td")).to_have_text(["2", "⇑"])
    expect(blank.locator(".result img").last).to_be_visible()


def test_a_broken_line_hides_the_old_value(blank):
    _, broken, third = [enter(blank, text) for text in ["G = 1", "G = {3|2", "G + 10"]]
    expect(third).to_contain_text("G has an error")
    reenter(broken, "G = {3|2}")
    expect(answer(third)).to_have_text("{13|12}")
    enter(blank, "t = temprature({4|1})")
    expect(answer(enter(blank, "temperature({4|1})"))).to_have_text("3/2")


def test_dependents_are_marked_and_then_follow(blank):
    first, second, third, other = [
        enter(blank, text) for text in [r"$G_{1} = \{3 \mid 1\}$", "G_1 + 1", "_ + 1", "7"]
    ]
    expect(answer(third)).to_have_text("{5|3}")
    retype(first, r"$G_{1} = \{4 \mid")
    expect(third).to_contain_text("Stale")
    expect(answer(other)).to_have_text("7")
    reenter(first, r"$G_{1} = \{4 \mid 1\}$")
    expect(answer(third)).to_have_text("{6|3}")
    reenter(second, "0")
    expect(answer(third)).to_have_text("1")
    reenter(second, "G_1")
    reenter(first, "")
    expect(blank.locator(".cell").first).to_contain_text("G_1")
    expect(blank.locator(".cell").nth(1)).to_contain_text("the line before has an error")


def test_a_pasted_script_becomes_lines(blank):
    script = ["A = {3|1} # hot", "def twice(n)\n  n + n\nend", "B = twice(1)", "A+B"]
    blank.evaluate("text => navigator.clipboard.writeText(text)", "\r\n".join(script))
    blank.get_by_role("textbox", name="Expression").press("Control+v")
    blank.keyboard.press("Enter")
    expect(answer(blank.locator(".cell").nth(3))).to_have_text("{5|3}")
    assert texts(blank) == script


def test_stopped_work_stays_stopped(blank):
    for _ in range(3):
        cell = enter(blank, f"G = {LONG}")
        expect(cell).to_contain_text("Working")
        button(cell, "Stop").click()
        expect(cell).to_contain_text("stopped")
    expect(answer(enter(blank, "domineering(2,2)"))).to_have_text("±1")
    expect(enter(blank, "G + 1")).to_contain_text("G was stopped")
    settle(blank)
    expect(enter(blank, f"H = {LONG}")).to_contain_text("Working")
    waiting = enter(blank, "H + 1")
    expect(answer(enter(blank, "1 + 1"))).to_have_text("2")
    expect(waiting).to_contain_text("Waiting")
    button(blank, "Stop all").click()
    expect(answer(enter(blank, "1 + 2"))).to_have_text("3")
    settle(blank)


def test_errors_and_answers_outlast_a_reload(blank):
    enter(blank, "1 + 1")
    expect(enter(blank, "1/0")).to_contain_text("zero")
    settle(blank)
    blank.reload()
    settle(blank)
    expect(blank.locator(".cell:not(.stale) .result")).to_contain_text(["2", "zero"])


@on_server
def test_nothing_is_erased_while_the_server_is_down(calculator):
    calculator.route("**/api/*", lambda route: route.abort())
    button(calculator, "Run all").click()
    expect(calculator.locator("#notice")).to_contain_text("the server does not answer")
    expect(calculator.locator(".cell:not(.stale) .answer")).to_have_count(4)
    reenter(calculator.locator(".cell").nth(1), "g = 0")
    expect(calculator.locator(".cell").nth(2)).to_have_class(STALE)
    calculator.unroute("**/api/*")
    button(calculator, "Run all").click()
    expect(answer(calculator.locator(".cell").nth(1))).to_have_text("0")


def test_tabs_do_not_disturb_each_other(calculator):
    busy = enter(calculator, LONG)
    expect(busy).to_contain_text("Working")
    other = calculator.context.new_page()
    other.goto("./")
    expect(answer(enter(other, "second = 2"))).to_have_text("2")
    other.reload()
    expect(busy).to_contain_text("Working")
    button(busy, "Stop").click()
    expect(answer(enter(calculator, "first = 1"))).to_have_text("1")
    for tab, own in [(calculator, "first = 1"), (other, "second = 2")]:
        tab.reload()
        expect(tab.locator(".cell").nth(-2)).to_contain_text(own)


def test_prose_moving_clearing_and_printing(blank):
    for text in ["x = 1", "x = 2", "x"]:
        last = enter(blank, text)
    blank.locator(".cell").nth(1).get_by_role("textbox").press("Alt+ArrowUp")
    expect(answer(last)).to_have_text("1")
    button(blank, "+ Text").click()
    blank.keyboard.insert_text("# Title <img src=x>\n\n*so* [a](javascript:alert(1))")
    blank.keyboard.press("Enter")
    expect(blank.locator(".prose h2")).to_have_text("Title <img src=x>")
    expect(blank.locator(".prose a")).to_have_attribute("href", "")
    before = texts(blank)
    button(blank, "Clear").click()
    expect(enter(blank, "x + 5").locator(".error")).to_be_visible()
    blank.reload()
    button(blank, "Undo").click()
    expect(answer(blank.locator(".cell").nth(3))).to_have_text("6")
    assert texts(blank) == [*before, "x + 5"]
    blank.emulate_media(media="print")
    expect(blank.get_by_role("button")).to_have_count(0)
    expect(answer(last)).to_be_visible()


LINES = [
    "a = 1",
    "a = a + 2",
    "b = {a|0}",
    "a = {3|",
    "f(n) := n + a",
    "b = f(2)",
    "_ + 1",
    "a + b",
    "f(0)",
    "b",
    "a = 1/0",
    "a = *",
]
SHOWN = """() => [...document.querySelectorAll(".cell")].map((cell) => [
  cell.querySelector(".cm-placeholder") ? "" : cell.querySelector(".cm-content").textContent,
  cell.matches(".stale")
    ? null
    : (cell.querySelector(".answer")?.textContent ?? (cell.querySelector(".error") && "error"))])"""


def from_the_top(lines):
    """What the command line makes of each line after those above. Once one has failed, any other may."""
    command = [os.environ["DICOTIC"], "eval", "--format", "json", "--file", "-"]
    run = subprocess.run(command, input="\n".join(lines), capture_output=True, text=True)
    return [json.loads(line).get("text", "error") for line in run.stdout.splitlines()]


def as_ascii(shown):
    return shown.replace("−", "-").replace("∗", "*").replace("↑", "^").replace("↓", "v").replace("‖", "||")


@pytest.mark.parametrize("seed", range(2))
def test_after_any_edits_an_answer_is_right_or_marked(blank, seed):
    rng, compared = random.Random(seed), 0
    for text in ["a = 1", "f(n) := n + a", "b = f(2)", "a + b", "_ + 1"]:
        enter(blank, text)
    for _ in range(30):
        cell = blank.locator(".cell").nth(rng.randrange(blank.locator(".cell").count()))
        deed = rng.choice(
            ["enter", "enter", "append", "edit", "erase", "Move up", "Move down", "Undo", "Run all"]
        )
        if deed == "append":
            enter(blank, rng.choice(LINES))
        elif deed in ["enter", "edit", "erase"]:
            (retype if deed == "edit" else reenter)(cell, "" if deed == "erase" else rng.choice(LINES))
        elif button(blank, deed).is_enabled():
            cell.get_by_role("textbox").click()
            button(blank, deed).click()
        if rng.random() < 0.7:
            settle(blank)
        lines = [line for line in blank.evaluate(SHOWN) if line[0]]
        has_failed = False
        for (text, shown), expected in zip(lines, from_the_top([text for text, _ in lines]), strict=True):
            has_failed |= expected == "error"
            if shown and not text.startswith("f(n)"):
                assert as_ascii(shown) in [expected, has_failed and "error"], (text, lines)
                compared += 1
    assert compared > 60
