"""What only the static site must do."""

import json
import os
import subprocess

from conftest import hosting
from playwright.sync_api import expect
from steps import LONG, answer, button, enter, on_site

ASK_ALL = """async (inputs) => {
  const { send } = await import("./host.js");
  const answers = [];
  for (const input of inputs) answers.push(await send("eval", { input }));
  return answers;
}"""
# The order of options rests on hashes, and sizes on the width of a word, which is half as great here.
WORD_SIZED = [
    "games_born_by(3)",
    "domineering(4,5)",
    "[{n.^ + *2, {n|0} | -n, *n} for n in [1..9]]",
    'nim_value("0.77", 2**32 + 5)',
    "*4294967296 + *",
    "[1..5][2**32 + 1]",
    "domineering(2**32 + 2, 2)",
]


@on_site
def test_the_answers_are_the_native_builds(calculator):
    functions = calculator.evaluate("fetch('api/functions').then((response) => response.json())")
    inputs = [function["example"] for function in functions] + WORD_SIZED
    assert len(inputs) > 200
    command = [os.environ["DICOTIC"], "eval", "--format", "json", "--file", "-"]
    native = subprocess.run(
        command, input="\n".join(inputs), capture_output=True, text=True
    ).stdout.splitlines()
    for ours, theirs in zip(calculator.evaluate(ASK_ALL, inputs), map(json.loads, native), strict=True):
        assert [ours.get(field) for field in ["kind", "text"]] == [
            theirs.get(field) for field in ["kind", "text"]
        ], ours


@on_site
def test_a_want_of_stack_or_memory_is_a_refusal(blank):
    enter(blank, "x = 2")
    expect(enter(blank, "y = " + "{" * 40_000 + "|}" * 40_000)).to_contain_text("nested too deeply")
    expect(enter(blank, "length([[k..10**7] for k in [1..99]])")).to_contain_text("memory")
    expect(enter(blank, "f(n) := if n > 0 then 1 + f(n - 1) else 0; f(10**5)")).to_contain_text(
        "nested too deeply"
    )
    expect(enter(blank, "y")).to_contain_text("y has an error")
    expect(answer(enter(blank, "x + 1"))).to_have_text("3")


@on_site
def test_it_works_offline_once_loaded(page, site_folder):
    with hosting(site_folder) as address:
        page.goto(address)
        page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    page.goto("about:blank")
    page.goto(f"{address}index.html")
    cell = enter(page, LONG)
    expect(cell).to_contain_text("Working")
    button(cell, "Stop").click()
    expect(answer(enter(page, "domineering(2,2)"))).to_have_text("±1")


@on_site
def test_a_line_and_a_game_live_in_frames(page):
    page.goto("../lecture.html")
    line, game = [page.frame_locator("iframe").nth(i) for i in range(2)]
    expect(line.locator(".cell .answer")).to_have_text("3/2")
    expect(line.locator("header")).to_be_hidden()
    button(game.locator("#board"), "b1").click()
    expect(game.locator("#play-status")).to_contain_text("The engine played")
    assert page.evaluate("localStorage.length") == 0
