"""Notebooks in files, in links and in storage."""

import json
import os
import subprocess

import pytest
from playwright.sync_api import expect
from steps import answer, button, copied_link, download, enter, settle, texts

FILE = """# dicotic notebook 1

# %% [markdown]
# # Hot games
#
# %%% is no marker

# %%
def hot(n)
  {n | -n}
end

# %%
temperature(hot(3))
"""
LINES = ["# Hot games\n\n%% is no marker", "def hot(n)\n  {n | -n}\nend", "temperature(hot(3))"]
LINK = (
    "1_H4sIAAAAAAACAy2LQQrCMBBF93OKDyGQLLoQL-EdxEVsRg0lM5KOdNF6d1N1-XjvOeQyqpURosZX1QkHIgfvca6p"
    "TVkXuXR2OKnhnirP5L7eo8x9wl5x-z2U-YaHWpBIwCrYMMibWPLfG9cnt2SvxmHvjjHSB7kPadWDAAAA"
)


def upload(page, content, name="hot.dic"):
    page.locator("#notebook-file").set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": content}
    )


def test_a_file_opens_is_saved_and_runs(calculator):
    for content in [
        FILE.encode(),
        FILE.replace("\n", "\r\n").encode("utf-8-sig"),
        FILE.replace("\n", "\r").encode(),
    ]:
        button(calculator, "New").click()
        upload(calculator, content)
        expect(answer(calculator.locator(".cell").nth(1))).to_have_text("3")
        assert texts(calculator) == LINES
    saved = download(calculator, "Save")
    assert saved.read_text() == FILE
    assert subprocess.check_output([os.environ["DICOTIC"], "run", saved], text=True) == "3\n"
    upload(calculator, b"\n# any script\nx = 2\n\nx + x\n", "script.txt")
    expect(answer(calculator.locator(".cell").nth(1))).to_have_text("4")
    calculator.get_by_label("Your notebooks").select_option(label="Notebook")
    expect(calculator.locator(".cell .answer")).to_have_count(4)


@pytest.mark.parametrize(
    ("content", "cause"),
    [(FILE.encode("utf-16"), "UTF-8"), (FILE.replace("book 1", "book 2").encode(), "newer")],
)
def test_a_file_that_cannot_be_read_changes_nothing(calculator, content, cause):
    upload(calculator, content)
    expect(calculator.locator("#notice")).to_contain_text(cause)
    expect(calculator.locator(".cell .answer")).to_have_count(4)


def test_a_link_opens_beside_what_was_there(calculator):
    expect(answer(enter(calculator, "mine = 5"))).to_have_text("5")
    mine = texts(calculator)
    calculator.goto(f"./#notebook/{LINK}")
    expect(calculator.locator(".prose h2")).to_have_text("Hot games")
    expect(answer(enter(calculator, "hot(1)"))).to_have_text("±1")
    link = copied_link(calculator, "#calculator")
    for cut in [1, 6, 60]:
        calculator.goto(link[:-cut])
        expect(calculator.locator("#notice")).to_contain_text("cut short")
    other = calculator.context.new_page()
    other.goto(link)
    expect(answer(other.locator(".cell").nth(2))).to_have_text("±1")
    assert texts(other) == [*LINES, "hot(1)"]
    other.get_by_label("Your notebooks").select_option(label="Notebook")
    assert texts(other) == mine


def stored(page, notebook):
    page.add_init_script(f"localStorage['dicotic.notebook'] ??= {json.dumps(json.dumps(notebook))}")
    page.goto("./")
    settle(page)


def test_a_stored_notebook_of_version_1_opens_with_its_answers_marked(page):
    shown = {"input": "y = 7", "unicode": "7", "latex": "7", "svg": None, "notes": []}
    stored(page, {"version": 1, "cells": [{"text": "y = 7", "shown": shown}, {"text": "{1|"}]})
    expect(page.locator(".cell.stale .answer")).to_have_text("7")
    expect(answer(enter(page, "y + 1"))).to_have_text("8")
    assert texts(page) == ["y = 7", "{1|", "y + 1"]


def test_a_stored_notebook_of_version_2_opens(page):
    result = {"input": "1/0", "key": "0", "error": {"message": "division by zero"}}
    lines = [{"text": "# Title", "isProse": True}, {"text": "1/0", "result": result}]
    removed = {"place": 1, "lines": [{"text": "2"}]}
    stored(page, {"version": 2, "revision": "r", "name": "Mine", "lines": lines, "removed": removed})
    expect(page.locator(".error")).to_contain_text("zero")
    button(page, "Undo").click()
    assert texts(page) == ["# Title", "2", "1/0"]


def test_a_stored_notebook_of_a_later_version_is_left_as_it_is(page):
    stored(page, {"version": 3})
    expect(answer(enter(page, "1 + 1"))).to_have_text("2")
    page.reload()
    assert page.evaluate("localStorage['dicotic.notebook']") == '{"version": 3}'
