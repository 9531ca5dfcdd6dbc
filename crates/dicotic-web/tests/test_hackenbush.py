import json
import random
import re
from urllib.parse import urlsplit

from playwright.sync_api import expect
from steps import button, download

STALK = "./#hackenbush/2_0.0.0.160_0.1.0_1"


def at(page, x, y):
    """Where a point of the picture is on the screen."""
    place = "(svg, [x, y]) => new DOMPoint(x, -y).matrixTransform(svg.getScreenCTM()).toJSON()"
    point = page.locator("#canvas").evaluate(place, [x, y])
    return point["x"], point["y"]


def drag(page, start, end):
    start, end = at(page, *start), at(page, *end)
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()


def test_draw_the_flower_and_read_up(page):
    page.goto("./#hackenbush")
    button(page, "Clear").click()
    button(page, "Green").click()
    page.mouse.click(*at(page, -80, 120))
    drag(page, (0, 0), (0, 90))
    drag(page, (90, 0), (90, 90))
    button(page, "Blue").click()
    page.mouse.dblclick(*at(page, 0, 90))
    expect(page.locator("#value")).to_have_text("↑")
    expect(page.locator("#winner")).to_contain_text("Left wins")
    expect(page.locator(".edge")).to_have_count(3)
    expect(page.locator("#canvas-hint")).to_be_in_viewport(ratio=1)

    other = page.context.new_page()
    other.goto(page.url)
    expect(other.locator("#value")).to_have_text("↑")
    button(page, "Undo").click()
    expect(page.locator("#value")).to_have_text("0")
    button(page, "Redo").click()
    expect(page.locator("#value")).to_have_text("↑")


def test_zoom_pan_and_branch_from_the_middle_of_an_edge(page):
    page.goto(STALK)
    height = at(page, 0, 0)[1] - at(page, 0, 160)[1]
    button(page, "Zoom out").click()
    assert at(page, 0, 0)[1] - at(page, 0, 160)[1] < 0.9 * height
    button(page, "Move").click()
    foot = at(page, 0, 0)
    drag(page, (100, 100), (40, 120))
    assert at(page, 0, 0)[0] < foot[0] - 30
    button(page, "Red").click()
    drag(page, (0, 80), (70, 120))
    expect(page.locator(".edge:not(.floating)")).to_have_count(3)
    expect(page.locator("#value")).to_have_text("1")


def test_links_and_the_keyboard(page):
    page.goto("./#hackenbush/1_0.0.0.80_0.1.0")
    expect(page.locator("#value")).to_have_text("1")
    button(page, "Red").press("Enter")
    for key in [*["ArrowUp"] * 4, "Enter", *["ArrowRight"] * 3, "Enter"]:
        page.locator("#canvas").press(key)
    expect(page.locator("#value")).to_have_text("1/2")
    page.goto("./#hackenbush/1_0.0_0.7.0")
    expect(page.locator("#bush-status")).to_contain_text("damaged")


def test_a_link_overwrites_nothing_and_tells_if_it_is_cut_short(page):
    page.goto("./#hackenbush")
    button(page, "Stalks as numerals").click()
    mine = page.url
    other = page.context.new_page()
    other.goto(STALK)
    expect(other.locator("#value")).to_have_text("1")
    other.goto("about:blank")
    other.goto("./#hackenbush")
    expect(other).to_have_url(mine)
    other.goto(STALK)
    button(other, "Clear").click()
    other.reload()
    for _ in range(2):
        button(other, "Undo").click()
    expect(other).to_have_url(mine)
    other.goto(mine[:-1])
    expect(other.locator("#bush-status")).to_contain_text("cut short")


def test_exports_keep_the_layout(page):
    page.goto("./#hackenbush/2_0.0.300.40.10.200_0.1.0.1.2.1.2.2.2_3")
    drawn = urlsplit(page.url).fragment
    dots = re.findall(r'<circle cx="([\d.]+)" cy="([\d.]+)"', download(page, "SVG").read_text())
    assert [round(float(b) - float(a)) for a, b in zip(*dots, strict=True)] == [290, 160]
    dots = re.findall(r"paper\] \(([-\d.]+),([-\d.]+)\) circle", download(page, "TikZ").read_text())
    assert [round(float(b) - float(a)) for a, b in zip(*dots, strict=True)] == [290, -160]
    saved = download(page, "JSON")
    button(page, "Clear").click()
    page.locator("#file").set_input_files(saved)
    expect(page).to_have_url(re.compile(f"{drawn}$"))
    saved.write_text(json.dumps({**json.loads(saved.read_text()), "lines": [[[0, 0], [0, 9]]] * 3}))
    page.locator("#file").set_input_files(saved)
    expect(page.locator("#bush-status")).to_contain_text("laid out afresh")


def type_picture(page, text):
    page.goto("./#hackenbush")
    page.locator("#picture").fill(text)
    page.keyboard.press("Enter")


def test_a_garden_is_imported(page):
    type_picture(page, "[[2,1],[3,-2]]")
    expect(page.locator(".edge.green")).to_have_count(5)
    expect(page.locator(".edge.red")).to_have_count(2)


def test_a_game_outlasts_a_reload_and_is_played_to_its_end(page):
    page.goto("./#hackenbush")
    button(page, "I start").click()
    page.reload()
    page.get_by_role("button", name=re.compile("Cut green edge 1")).press("Enter")
    expect(page.locator(".edge.falling")).to_have_count(1)
    expect(page.locator("#bush-status")).to_have_text("You have no move. The engine wins.")
    page.reload()
    expect(page.locator("#bush-status")).to_have_text("You have no move. The engine wins.")
    button(page, "Undo").click()
    expect(page.locator(".edge")).to_have_count(3)


def test_the_engine_moves_in_a_picture_that_it_cannot_solve(page):
    rng = random.Random(21)
    ends = [(v, (v + step) % 30) for v in range(30) for step in [1, 7]]
    type_picture(page, json.dumps([[u, v, "E" if 0 in (u, v) else rng.choice("LLRRE")] for u, v in ends]))
    expect(page.locator(".edge")).to_have_count(60)
    button(page, "It starts").click()
    expect(page.locator("#bush-status")).to_contain_text("not proved best. Your move")


def test_neither_a_link_nor_another_tab_loses_a_game_or_a_picture(page):
    page.goto("./#hackenbush")
    button(page, "I start").click()
    page.goto(STALK)
    button(page, "Undo").click()
    expect(page.locator("#bush-status")).to_contain_text("Your move")
    other = page.context.new_page()
    type_picture(other, "LLLLL")
    expect(other.locator("#value")).to_have_text("5")
    button(page, "Clear").click()
    button(page, "Undo").click()
    expect(page.locator("#value")).to_have_text("5")
