"""What a user does on the page."""

import pytest
from playwright.sync_api import expect

on_server = pytest.mark.parametrize("address", ["server"], indirect=True)
on_site = pytest.mark.parametrize("address", ["site"], indirect=True)
LONG = "domineering(9,9)"


def button(place, name):
    return place.get_by_role("button", name=name, exact=True)


def retype(cell, text):
    cell.get_by_role("textbox").click()
    cell.page.keyboard.press("Control+a")
    if text:
        cell.page.keyboard.insert_text(text)
    else:
        cell.page.keyboard.press("Delete")


def reenter(cell, text):
    retype(cell, text)
    cell.page.keyboard.press("Enter")


def enter(page, text):
    cell = page.locator(".cell").nth(page.locator(".cell").count() - 1)
    reenter(cell, text)
    return cell


def answer(cell):
    return cell.page.locator(".cell:not(.stale)").and_(cell).locator(".answer")


def settle(page):
    expect(page.locator("[aria-busy=true]")).to_have_count(0)


def texts(page):
    return page.evaluate("""() => [...document.querySelectorAll("#cells .cm-content")]
        .filter((line) => !line.querySelector(".cm-placeholder"))
        .map((line) => [...line.children].map((row) => row.textContent).join("\\n"))""")


def download(page, name):
    with page.expect_download() as saved:
        button(page, name).click()
    return saved.value.path()


def copied_link(page, place):
    button(page.locator(place), "Copy link").click()
    expect(button(page, "Copied")).to_be_visible()
    return page.evaluate("navigator.clipboard.readText()")
