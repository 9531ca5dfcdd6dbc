import json
import re

import pytest
from playwright.sync_api import expect
from steps import answer, button, copied_link, enter, on_server, reenter, settle


def visit(page, link):
    page.goto(f"./#play/{link}")
    expect(page.locator("#play-status")).to_have_text("Your move.")
    return page.locator("#play-status")


def type_move(page, name):
    page.locator("#move").fill(name)
    page.keyboard.press("Enter")


def press(page, name):
    """Makes a move on the board: by its own button, or else place by place."""
    number, _, own = name.rpartition(": ")
    part = page.locator(".part").nth(int(number or 1) - 1)
    whole = button(part, own).or_(button(part, f"Chop head {own}"))
    if whole.count():
        return whole.first.click()
    moves = page.locator("#record li").count()
    for place in re.split(r"[-/]", own):
        if page.locator("#record li").count() == moves and page.locator("[aria-busy=true]").count() == 0:
            button(part, place).or_(button(part, own)).first.click()


@pytest.mark.parametrize(
    "link",
    [
        "sylver/4 5",
        "contorted/2%2F5 -1%2F3",
        "hydra/((()))",
        "amazons/x..o",
        "nim/1 2 4/domineering/2x2/hackenbush/LR",
    ],
)
def test_hints_win_a_game(page, link):
    status = visit(page, link)
    while "You win" not in status.text_content():
        button(page, "Hint").click()
        expect(status).to_have_text(re.compile("wins"))
        name = re.search(r"^(.*) wins\.|Try (\d+)", status.text_content())
        press(page, name[1] or name[2])
        expect(status).to_have_text(re.compile("Your move|You win"))
    button(page, "Undo").click()
    expect(status).to_contain_text("Your move")


def test_every_game_of_the_catalogue_has_a_board_to_move_on(page):
    visit(page, "")
    names = page.locator("#games option").evaluate_all("options => options.map((option) => option.value)")
    assert len(names) > 25
    for name in names:
        page.locator("#games").select_option(name)
        expect(page).to_have_url(re.compile(f"/{name}$"))
        expect(page.locator("#record li")).to_have_count(0)
        for _ in range(4):
            expect(
                page.locator("#board button:enabled, #board [role=button], #record li").first
            ).to_be_visible()
            if page.locator("#board[aria-busy=true], #record li").count():
                break
            page.locator("#board").locator(
                ".moves button, .next, :not(.picture) > button:enabled, [role=button]"
            ).last.click()
        expect(page.locator("#record li").first).to_be_visible()


def test_a_board_is_edited_and_added_to(page):
    visit(page, "domineering/2x2")
    for name in ["+ column", "a1: .", "Add a game"]:
        button(page, name).click()
    expect(page.get_by_label("Starting position 1")).to_have_value("#..|...")
    page.get_by_label("Game 2").select_option("nim")
    button(page, "New game").click()
    expect(page.locator(".part h2")).to_have_text(["1: Domineering", "2: Nim"])
    type_move(page, "B2 b1")
    expect(page.locator("#record li")).to_contain_text(["You: 1: b1-b2", "Engine"])
    page.reload()
    expect(page.locator("#record li")).to_have_count(2)
    assert copied_link(page, "#play") == page.url
    visit(page, "domineering/2x2")
    expect(page.locator(".part")).to_have_count(1)


def test_a_ruleset_of_the_notebook_is_played(blank):
    enter(blank, 'hop = "xo. -> ..x"')
    cell = enter(blank, 'Hop = ruleset(hop, "xx -> oo")')
    expect(answer(cell)).to_be_visible()
    cell.get_by_role("link", name="Play").click()
    blank.get_by_label("Starting position").fill("xo.")
    blank.keyboard.press("Enter")
    expect(button(blank, "a1: x")).to_be_visible()
    button(blank.locator("#board"), "a1").click()
    expect(blank.locator("#play-status")).to_contain_text("You win")
    blank.get_by_role("link", name="Calculator").click()
    reenter(blank.locator(".cell").first, 'hop = "x. -> .x"')
    cell.get_by_role("link", name="Play").click()
    expect(blank.locator("#outdated")).to_contain_text("has changed")


def test_the_engine_moves_where_it_cannot_prove_and_every_number_is_named(page):
    status = visit(page, "sylver/59")
    type_move(page, "53")
    expect(status).to_contain_text(re.compile("Your move.*not proved best"))
    visit(page, "sylver/12 8")
    type_move(page, "4")
    expect(page.locator("#board")).to_contain_text("Named: 12, 8, 4, 6.")


def test_a_move_changes_the_row_that_was_pressed(page):
    visit(page, "nim/3 5 3")
    page.locator(".heap").nth(2).get_by_role("button").nth(1).click()
    expect(page.locator(".heap b")).to_have_text(["3", "2", "1"])
    type_move(page, "3")
    expect(page.locator("#play-status")).to_have_text(
        "expected a heap's size and what is left of it, as 7 to 4"
    )
    visit(page, "contorted/1%2F2 1%2F2 -5")
    page.locator(".fraction").nth(1).get_by_role("button").last.click()
    expect(page.locator("#record li").first).to_have_text("You: 1/2 to 0 in row 2")


@on_server
def test_a_failed_request_is_retried(page):
    status = visit(page, "nim")
    for is_lost in [lambda asked: True, lambda asked: asked["advise"]]:
        page.route(
            "**/api/play",
            lambda r, _, lost=is_lost: r.abort() if lost(r.request.post_data_json) else r.continue_(),
        )
        page.locator(".heap button").last.click()
        expect(status).to_contain_text("does not answer")
        page.unroute("**/api/play")
        button(page, "Try again").click()
        expect(status).to_contain_text("The engine played")
        settle(page)
    expect(page.locator("#record li")).to_have_count(4)


def test_stored_games_of_version_2_open(page):
    starts = [{"game": "nim", "position": "2"}, {"game": "cram", "position": "2x2"}]
    game = {"starts": starts, "you": "Right", "engineStarts": True, "moves": [{"name": "1: 2 to 0"}]}
    page.add_init_script(
        f"localStorage['dicotic.play'] = '{json.dumps({'version': 2, 'games': [['nim', game]]})}'"
    )
    page.goto("./#play")
    expect(page.locator("#record li")).to_have_text(["Engine: 1: 2 to 0"])
