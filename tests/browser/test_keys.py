"""Real keys in real JupyterLab, with each control focused in turn."""

import nbformat
from playwright.sync_api import expect

from tests.browser.jupyter import button, eventually, python

CONTROLS = ".hct-player, .hct-player :is(button, input, select, summary, [tabindex='0']):visible"
NOTEBOOK = "jupyterapp.shell.currentWidget.content"
STATE = f"""[{NOTEBOOK}.activeCellIndex, {NOTEBOOK}.widgets.map(
    (cell) => [cell.model.type, cell.model.outputs?.length, cell.isHidden])]"""
# After each of these runs, the focus may have moved on.
DANGEROUS = [
    "d d x m a b Shift+M Delete",
    "Backspace",
    "ArrowLeft ArrowLeft ArrowRight",
    "ArrowUp ArrowDown",
]


def test_plain_keys_never_reach_the_notebook(lab, page):
    page.emulate_media(reduced_motion="reduce")  # Or each of hundreds of keys starts a motion.
    quiz = "q = hc.quiz(); q._heard({'action': 'show', 'turn': 1}); q"
    lab.run(page, "hc.cluster([0, 1, 5])", "hc.explore()", quiz, "1 + 1")
    expect(page.locator(".jp-OutputArea-output").last).to_have_text("2")
    expect(page.locator(".hct-player")).to_have_count(3)
    # VS Code listens on the window.
    page.evaluate("window.heard = []; addEventListener('keydown', (e) => heard.push(e.key))")
    for place, count in enumerate((10, 18, 10), 1):
        cell = page.locator(".jp-Cell").nth(place)
        cell.locator(".hct-title").click()
        before = page.evaluate(STATE)
        expect(cell.locator(CONTROLS)).to_have_count(count)
        for control in cell.locator(CONTROLS).all():
            for keys in DANGEROUS:
                control.focus()
                for key in keys.split():
                    page.keyboard.press(key)
        assert page.evaluate(STATE) == before
    assert page.evaluate("heard") == []


def test_each_control_keeps_its_keys_and_a_clicker_works_on_all(lab, page):
    lab.run(page, "hc.explore()")
    player, heading = page.locator(".hct-player"), page.locator(".hct-heading")
    player.get_by_role("slider").focus()
    for key, step in [("ArrowRight", 1), ("ArrowRight", 2), ("ArrowLeft", 1), ("Home", 0)]:
        page.keyboard.press(key)
        expect(heading).to_contain_text(f"Step {step} of 5")
    player.get_by_label("Method").focus()
    page.keyboard.press("ArrowDown")
    expect(player.locator(".hct-title")).to_contain_text("Complete linkage")
    for place in range(page.locator(CONTROLS).count()):
        page.locator(CONTROLS).nth(place).focus()
        page.keyboard.press("PageDown")
        expect(heading).to_have_text("Step 1 of 5 · Find")
        page.keyboard.press("PageUp")
        expect(heading).to_have_text("Step 0 of 5")
    expect(player.get_by_label("Method")).to_have_value("complete")


def test_the_notebook_keeps_its_own_three_keys(lab, page):
    name = lab.run(page, "runs = 0", "runs += 1\nhc.cluster([0, 1, 5])", "")
    controls = ".hct-player", ".hct-next", ".hct-slider", "td[tabindex='0']"
    for runs, control in enumerate(controls, 1):

        def press(key, control=control):
            page.locator(".hct-title").click()
            page.locator(control).focus()
            page.keyboard.press(key)

        press("Control+s")
        page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")
        assert len(nbformat.read(lab.folder / name, 4).cells) == 3 + runs
        press("Escape")
        page.keyboard.press("b")
        expect(page.locator(".jp-Cell")).to_have_count(4 + runs)
        press("Shift+Enter")
        eventually(page, "runs", str(runs + 1))

    # The find box keeps Escape and Shift+Enter for as long as it has text.
    box, count = page.get_by_role("searchbox", name="Find a name"), page.locator(".hct-count")
    box.click()
    before = page.evaluate(STATE)
    for key, found in [("p", 1), ("Shift+Enter", 3), ("Shift+Enter", 2), ("Enter", 3)]:
        page.keyboard.press(key)
        expect(count).to_have_text(f"{found} of 3")
    page.keyboard.press("Escape")
    expect(page.locator(".hct-found")).to_have_count(0)
    page.keyboard.type("tiger")
    expect(box).to_have_value("tiger")
    assert (page.evaluate(STATE), python(page, "runs")) == (before, "5")
    page.keyboard.press("Escape")
    page.keyboard.press("Escape")
    expect(page.locator(".hct-player:focus-within")).to_have_count(0)


def test_a_quiz_can_be_taken_with_keys_alone(lab, page):
    lab.run(page, "hc.quiz([0, 4, 5])")
    quiz, feedback = page.locator(".hct-player"), page.locator(".hct-feedback")

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    quiz.focus()
    press("Tab", "Tab", "Enter")
    expect(feedback).to_contain_text("There is a smaller entry")
    press("Tab")
    expect(button(quiz, "Hint")).to_be_focused()
    press("Shift+Tab", "ArrowRight", "ArrowDown", " ")
    expect(feedback).to_contain_text("Right: p2 and p3")
    press("4", "Enter")
    expect(feedback).to_contain_text("The whole row is right")
    press("Tab", "Escape")
    expect(page.locator(".hct-player:focus-within")).to_have_count(0)
