"""What each release left in a browser. `cargo xtask compat --record` runs this file to make the record."""

import json
import os
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright
from steps import button, enter

RELEASES = sorted(Path(__file__).parents[3].glob("tests/released/*/files/browser.json"))


def work(page):
    """Leaves a notebook, a picture and a game, and gives the link to the picture."""
    page.goto("./")
    expect(page.locator(".cell .answer")).to_have_count(4)
    expect(enter(page, "kept = {3|1}").locator(".answer")).to_have_text("{3|1}")
    page.goto("./#hackenbush/1_0.0.0.80_0.1.0")
    button(page, "Red").press("Enter")
    for key in [*["ArrowUp"] * 4, "Enter", *["ArrowRight"] * 3, "Enter"]:
        page.locator("#canvas").press(key)
    expect(page.locator("#value")).to_have_text("1/2")
    link = urlsplit(page.url).fragment
    page.goto("./#play/nim")
    button(page, "3 to 1").click()
    expect(page.locator("#record li")).to_have_count(2)
    return link


def record(files):
    command = [os.environ["DICOTIC"], "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server, sync_playwright() as driver:
        try:
            browser = driver.chromium.launch(executable_path=os.environ["CHROMIUM"])
            page = browser.new_page(base_url=server.stdout.readline().strip())
            left = {"link": work(page), "storage": page.evaluate("({...localStorage})")}
        finally:
            server.kill()
    (files / "browser.json").write_text(json.dumps(left, indent=1) + "\n")


@pytest.fixture(params=RELEASES)
def left(request):
    return json.loads(request.param.read_text())


def test_a_link_opens(page, left):
    page.goto(f"./#{left['link']}")
    expect(page.locator("#value")).to_have_text("1/2")


def test_the_notebook_the_picture_and_the_game_open(page, left):
    page.add_init_script(f"localStorage.length || Object.assign(localStorage, {json.dumps(left['storage'])})")
    page.goto("./")
    expect(page.locator(".cell .answer")).to_have_count(5)
    expect(enter(page, "kept + 1").locator(".answer")).to_have_text("{4|2}")
    page.get_by_role("link", name="Hackenbush").click()
    expect(page.locator("#value")).to_have_text("1/2")
    page.goto("./#play/nim")
    expect(page.locator("#record li")).to_have_count(2)
    expect(page.locator("#record li").first).to_contain_text("3 to 1")


if __name__ == "__main__":
    record(Path(sys.argv[1]))
