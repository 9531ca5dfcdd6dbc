import json
import re

import pytest
from playwright.sync_api import expect


def button(place, name):
    return place.get_by_role("button", name=name, exact=True)


def enter(page, text):
    cell = page.locator(".cell").nth(page.locator(".cell").count() - 1)
    cell.locator("input").fill(text)
    cell.locator("input").press("Enter")
    return cell


@pytest.fixture
def calculator(page):
    page.goto("/")
    expect(page.locator(".cell .answer")).to_have_count(4)
    return page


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


def test_a_notebook_of_version_1_opens(calculator):
    shown = {"input": "y = 7", "unicode": "7", "latex": "7", "svg": None, "notes": []}
    notebook = json.dumps({"version": 1, "cells": [{"text": "y = 7", "shown": shown}, {"text": "{1|"}]})
    calculator.evaluate("text => localStorage.setItem('dicotic.notebook', text)", notebook)
    calculator.reload()
    expect(calculator.locator(".cell")).to_have_count(3)
    expect(enter(calculator, "y + 1").locator(".answer")).to_have_text("8")


def test_completion_errors_and_text(calculator):
    line = calculator.locator(".cell input").last
    line.fill("1+atomi")
    line.press("Tab")
    expect(line).to_have_value("1+atomic_weight(")
    expect(enter(calculator, "↑ + nonesuch").locator("mark")).to_have_text("nonesuch")
    expect(enter(calculator, '"<b>x</b>"').locator(".answer")).to_have_text('"<b>x</b>"')


def test_cancel_and_go_on(calculator):
    for _ in range(3):
        cell = enter(calculator, "domineering(9,9)")
        calculator.wait_for_timeout(200)
        button(cell, "Stop").click()
        expect(cell).to_contain_text("stopped")
    expect(enter(calculator, "domineering(2,2)").locator(".answer")).to_have_text("±1")


def test_draw_the_flower_and_read_up(page):
    page.goto("/#hackenbush")
    button(page, "Clear").click()
    box = page.locator("#canvas").bounding_box()
    middle, ground = box["x"] + box["width"] / 2, box["y"] + box["height"] - 20

    def drag(x):
        page.mouse.move(x, ground)
        page.mouse.down()
        page.mouse.move(x, ground - 150, steps=3)
        page.mouse.up()

    button(page, "Green").click()
    drag(middle)
    drag(middle + 150)
    button(page, "Blue").click()
    page.mouse.dblclick(middle, ground - 150)
    expect(page.locator("#value")).to_have_text("↑")
    expect(page.locator("#winner")).to_contain_text("Left wins")

    other = page.context.new_page()
    other.goto(page.url)
    expect(other.locator("#value")).to_have_text("↑")
    button(page, "Undo").click()
    expect(page.locator("#value")).to_have_text("0")


def test_links_and_the_keyboard(page):
    page.goto("/#hackenbush/1_0.0.0.80_0.1.0")
    expect(page.locator("#value")).to_have_text("1")
    button(page, "Red").press("Enter")
    for key in [*["ArrowUp"] * 4, "Enter", *["ArrowRight"] * 3, "Enter"]:
        page.locator("#canvas").press(key)
    expect(page.locator("#value")).to_have_text("1/2")
    page.goto("/#hackenbush/1_0.0_0.7.0")
    expect(page.locator("#bush-status")).to_contain_text("damaged")


def test_a_picture_survives_export_and_import(page, tmp_path):
    page.goto("/#hackenbush")
    button(page, "A redwood bed").click()
    expect(page.locator("#value")).to_have_text(re.compile("1/"))
    value = page.locator("#value").text_content()
    with page.expect_download() as saved:
        button(page, "JSON").click()
    assert len(json.loads(saved.value.path().read_text())["edges"]) == 14
    button(page, "Clear").click()
    expect(page.locator("#value")).to_have_text("0")
    page.locator("#file").set_input_files(saved.value.path())
    expect(page.locator("#value")).to_have_text(value)


def test_hackenbush_is_played_to_its_end(page):
    page.goto("/#hackenbush")
    button(page, "I start").click()
    page.get_by_role("button", name=re.compile("Cut green edge 1")).press("Enter")
    expect(page.locator(".edge.falling")).to_have_count(1)
    expect(page.locator("#bush-status")).to_have_text("You have no move. The engine wins.")


@pytest.mark.parametrize(
    ("game", "position"),
    [
        ("sylver", "4 5"),
        ("nim", "1 2 4"),
        ("contorted", "2/5 -1/3"),
        ("domineering", "3x3"),
        ("hydra", "((()))"),
    ],
)
def test_hints_win_a_game(page, game, position):
    page.goto(f"/#play/{game}")
    status = page.locator("#play-status")
    expect(status).to_have_text("Your move.")
    page.locator("#position").fill(position)
    with page.expect_response("**/api/play"):
        button(page, "New game").click()
    while "You win" not in status.text_content():
        button(page, "Hint").click()
        expect(status).to_have_text(re.compile("wins"))
        name = re.search(r"^(.*) wins\.$|head (\d+)", status.text_content())
        pressed = name[1] or f"Chop head {name[2]}"
        button(page.locator("#board"), pressed).first.click()
        expect(status).to_have_text(re.compile("Your move|You win"))
    button(page, "Undo").click()
    expect(status).to_contain_text("Your move")


def test_a_changed_line_updates_those_that_use_it_in_every_tab(calculator):
    other = calculator.context.new_page()
    other.goto("/")
    first = enter(calculator, "x = 1")
    expect(first.locator(".answer")).to_have_text("1")
    second = enter(calculator, "{x|0}")
    expect(second.locator(".answer")).to_have_text("{1|0}")
    first.locator("input").fill("x = -5")
    first.locator("input").press("Enter")
    expect(second.locator(".answer")).to_have_text("−1")
    expect(other.locator(".cell .answer").last).to_have_text("−1")
    expect(enter(calculator, "x = 1/0")).to_contain_text("zero")
    expect(enter(calculator, "x")).to_contain_text("in an earlier line")


def test_a_picture_and_a_game_outlast_a_reload(page):
    page.goto("/#hackenbush/1_0.0.0.80_0.1.1")
    expect(page.locator("#value")).to_have_text("−1")
    page.goto("/#play/nim")
    button(page, "3 to 1").click()
    expect(page.locator("#record li")).to_have_count(2)
    page.reload()
    expect(page.locator("#record li")).to_have_count(2)
    page.get_by_role("link", name="Hackenbush").click()
    expect(page.locator("#value")).to_have_text("−1")
