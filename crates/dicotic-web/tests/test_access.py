"""On a narrow screen, by keyboard alone, and as axe checks it."""

from pathlib import Path

import pytest
from playwright.sync_api import expect
from steps import answer, button, enter, retype, settle

AXE = Path(__file__).parents[1] / "node_modules/axe-core/axe.min.js"
FAULTS = """async () => (await axe.run()).violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)"""
# The page does not scroll sideways, and no coin's number is wider than the coin.
OVERFLOWING = """() => [...document.querySelectorAll("html, .coins > *, #board:has(.coins)")]
  .filter((element) => element.scrollWidth > element.clientWidth)
  .map((element) => element.outerHTML.slice(0, 80))"""


def check(page):
    settle(page)
    assert page.evaluate(OVERFLOWING) == []
    assert page.evaluate(FAULTS) == []


@pytest.mark.skipif(not AXE.exists(), reason="npm has not installed axe")
@pytest.mark.parametrize(("width", "scheme"), [(320, "light"), (1200, "dark")])
def test_every_view_fits_and_is_clean(calculator, width, scheme):
    page = calculator
    page.set_viewport_size({"width": width, "height": 640})
    page.emulate_media(color_scheme=scheme)
    page.evaluate(AXE.read_text())
    for text in ["[[n, n.^ + {n|-n}, 10**30] for n in [1..3]]", "{1|", "games_born_by(2)"]:
        enter(page, text)
    button(page.locator(".cell").nth(2), "Explain").click()
    expect(page.locator(".steps").first).to_be_visible()
    retype(page.locator(".cell").first, "1")
    button(page, "+ Text").click()
    page.keyboard.insert_text("# A title")
    page.locator("#guide summary").click()
    check(page)
    page.goto("./#hackenbush")
    button(page, "I start").click()
    expect(page.locator("#bush-status")).to_contain_text("Your move")
    check(page)
    for link in ["sylver/12 13", "hydra", "clobber/xoxox|oxoxo/nim/3 20/contorted/2%2F5/cutcake/4x9"]:
        page.goto(f"./#play/{link}")
        expect(page.locator(".part")).to_have_count((link.count("/") + 2) // 2)
        expect(page.locator("#games")).to_have_value(link.split("/")[0])
        check(page)


def tab_to(page, target):
    expect(target).to_be_visible()
    for _ in range(200):
        if target.evaluate("target => target === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab does not reach {target}")


def test_by_keyboard_alone(calculator):
    page, keys = calculator, calculator.keyboard
    tab_to(page, page.get_by_role("textbox", name="Expression").first)
    for _ in range(4):
        keys.press("ArrowDown")
    keys.type("1 + 1\n_ + 1\n")
    expect(answer(page.locator(".cell").nth(5))).to_have_text("3")
    tab_to(page, page.get_by_role("link", name="Hackenbush"))
    keys.press("Enter")
    tab_to(page, button(page, "Clear"))
    keys.press("Enter")
    tab_to(page, page.locator("#canvas"))
    for key in ["Enter", *["ArrowUp"] * 3, "Enter"]:
        keys.press(key)
    expect(page.locator("#value")).to_have_text("1")
    tab_to(page, page.get_by_role("link", name="Play"))
    keys.press("Enter")
    tab_to(page, page.locator("#games"))
    settle(page)
    keys.type("Clobber")
    expect(page.locator("#rules")).to_contain_text("Stones x and o")
    for place in ["a1", "a2"]:
        tab_to(page, button(page.locator("#board"), place))
        keys.press("Enter")
    expect(page.locator("#record li").first).to_have_text("You: a1-a2")
