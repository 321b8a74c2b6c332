import urllib.error
import urllib.request
from itertools import product

import nbformat
import pytest
from nbconvert import HTMLExporter
from playwright.sync_api import expect

import hclust_teach as hc
from tests.browser.jupyter import button, centre, command, eventually, python, run_all
from tests.browser.support import at_rest

SESSION = "jupyterapp.shell.currentWidget.sessionContext"
SIX = "hc.datasets.six_points()"


def test_the_printed_address_opens_lesson_one_and_needs_its_token(lab, page):
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.urlopen(f"{lab.address}/api/contents")
    page.goto(lab.printed)
    expect(page.get_by_role("heading", name="Lesson 1")).to_be_visible()
    player = page.locator(".hct-player").first  # Saved with the lesson: nothing has been run.
    player.get_by_role("slider", name="Step").fill("5")
    expect(player).to_contain_text("One cluster is left")


def test_two_players_step_play_and_explain_on_their_own(lab, page):
    name = lab.run(page, f"hc.cluster({SIX})", f"hc.cluster({SIX}, 'diana')")
    expect(page.locator(".hct-player")).to_have_count(2)
    first, second = page.locator(".hct-player").all()
    button(first, "Next").click()
    expect(first.locator("td.best")).to_have_text("0.11")
    button(first, "Next").click()
    expect(first.get_by_role("status")).to_contain_text("d({p3,p6}, p1) = min(0.22, 0.23) = 0.22")
    button(first, "Next").click()
    expect(first.get_by_role("slider", name="Step")).to_have_value("1")
    at_rest(page)
    expect(first.locator(".hct-ring:visible")).to_have_count(1)
    expect(second).to_contain_text("Step 0 of 5")

    first.get_by_role("cell", name="0.37").first.hover()
    expect(first.get_by_role("status")).to_contain_text("d(p1, p4) = √((0.4005 − 0.2652)²")
    expect(first.locator("[data-panel=points] .hct-point.hct-lit")).to_have_count(2)
    first.get_by_role("rowheader", name="p3,p6").hover()
    expect(first.locator(".hct-bracket.hct-lit:visible, .hct-rim.hct-lit:visible")).to_have_count(2)

    first.focus()
    for key in ("ArrowRight", "d", "d", "ArrowRight", "ArrowRight", "ArrowRight"):
        page.keyboard.press(key)
    expect(first).to_contain_text("Step 3 of 5 · Find")
    expect(page.locator(".jp-Cell")).to_have_count(3)
    for key in ("Tab", "Tab", "ArrowUp"):
        page.keyboard.press(key)
    expect(first.get_by_role("status")).to_contain_text("d({p3,p6}, p4) = min(0.15, 0.22)")

    first.get_by_label("Speed").select_option("very fast")
    button(first, "Play").click()
    expect(first).to_contain_text("One cluster is left")
    expect(button(first, "Play")).to_be_visible()

    # Saved, and reopened with no kernel.
    command(page, "docmanager:save")
    notebook = nbformat.read(lab.folder / name, 4)
    page.evaluate(f"{SESSION}.shutdown()")
    page.evaluate("jupyterapp.shell.currentWidget.close()")
    expect(page.locator(".hct-player")).to_have_count(0)
    command(
        page,
        "docmanager:open",
        path=name,
        kernelPreference={"shouldStart": False, "canStart": False},
    )
    # Some versions start a kernel all the same.
    page.evaluate(f"{SESSION}.ready.then(() => {SESSION}.shutdown())")
    button(page.locator(".hct-player").first, "Next").click()
    expect(page.locator("td.best")).to_have_text("0.11")
    assert page.evaluate(f"{SESSION}.session") is None

    # The widget manager of ipywidgets trips over any notebook that has no kernel.
    page.errors[:] = [error for error in page.errors if "/jupyterlab-manager/" not in error]

    # Changed by someone else, and so not trusted.
    notebook.cells[0].source += " # changed"
    for cell in notebook.cells:
        cell.metadata.pop("trusted", None)
    nbformat.write(notebook, lab.folder / "untrusted.ipynb")
    lab.open(page, "untrusted.ipynb")
    expect(page.locator(".jp-OutputArea img").first).to_be_visible()
    expect(page.locator(".hct-player")).to_have_count(0)


def test_nbconvert_keeps_the_player_offline(page, offline, tmp_path):
    output = nbformat.v4.new_output("display_data", hc.cluster([0, 1, 5])._repr_mimebundle_())
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(outputs=[output])])
    html, _ = HTMLExporter().from_notebook_node(notebook)
    (tmp_path / "x.html").write_text(html, encoding="utf-8")
    assert offline(tmp_path / "x.html")
    page.get_by_role("slider", name="Step").fill("2")
    expect(page.get_by_role("status")).to_contain_text("merge at 4")
    # nbconvert's own page asks for scripts that the player does without.
    page.errors[:] = [error for error in page.errors if "https://" not in error]


def test_the_widget_fills_a_box_and_syncs_both_ways(lab, page):
    lab.run(
        page,
        "import ipywidgets\nw, s = hc.explore(), ipywidgets.IntSlider(max=5)",
        "ipywidgets.link((s, 'value'), (w, 'step'))\nipywidgets.HBox([w, s])",
    )
    expect(player := page.locator(".hct-player")).to_be_visible()
    assert player.bounding_box()["width"] > 700
    player.get_by_role("slider", name="Step").fill("3")
    eventually(page, "s.value", "3")
    player.get_by_label("Method").select_option("complete")
    expect(player.get_by_role("status")).to_contain_text("p4 and {p3,p6} merge at 0.22")
    player.get_by_label("Metric").select_option("manhattan")
    expect(player.locator(".hct-title")).to_have_text("Complete linkage, Manhattan distance")
    assert python(page, "w.step, w.method, w.metric") == "(3, 'complete', 'manhattan')"
    python(page, "setattr(s, 'value', 1), setattr(w, 'method', 'diana')")
    expect(player).to_contain_text("Step 1 of 5 · Split")
    expect(player.get_by_label("Method")).to_have_value("diana")
    player.get_by_label("Example").select_option("six_points_matrix")
    player.get_by_label("Method").select_option("single")
    expect(player.locator(".hct-title")).to_have_text("Single linkage, given distances")
    player.get_by_role("slider", name="Step").fill("2")
    button(player, "Next").click()
    button(player, "Take the other tie").click()
    expect(player.get_by_role("status")).to_contain_text("p4 and {p3,p6} are closest")


def test_points_are_dragged_added_and_removed(lab, page):
    lab.run(page, "data = hc.datasets.moons(30)\nw = hc.explore(data)\nw.step = 28\nw")
    player = page.locator(".hct-player")
    dots = player.locator("[data-panel=points] .hct-point")
    x, y = centre(dots.first)
    before = player.locator("[data-panel=dendrogram]").inner_html()
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 30, y - 90, steps=40)
    page.wait_for_function(
        "([y]) => document.querySelector('.hct-point').getBoundingClientRect().y < y - 85",
        arg=[y],
    )
    assert player.locator("[data-panel=dendrogram]").inner_html() != before
    page.mouse.up()
    for _ in range(100):  # The last position wins, however many were passed over.
        if centre(dots.first) == pytest.approx((x + 30, y - 90), abs=2):
            break
        page.wait_for_timeout(50)
    assert centre(dots.first) == pytest.approx((x + 30, y - 90), abs=2)
    assert (
        python(page, "(w.tree.data.points != data.points).any(axis=1).nonzero()[0].tolist()")
        == "[0]"
    )

    moved = python(page, "w.tree.data.points[0].tolist()")
    page.keyboard.press("ArrowDown")
    eventually(
        page,
        f"w.tree.data.points[0].tolist()[1] < {moved}[1]",
        "True",
    )
    page.keyboard.press("Delete")
    expect(dots).to_have_count(29)
    page.mouse.dblclick(x + 30, y - 90)
    expect(dots).to_have_count(30)
    page.mouse.move(0, 0)
    page.mouse.move(*centre(dots.last))
    expect(player.locator(".hct-tip")).to_contain_text("p31 (no class)")
    button(player, "Add a point").click()
    expect(dots).to_have_count(31)

    x, y = centre(dots.first)
    touch = page.context.new_cdp_session(page)
    for kind, places in (
        ("Start", [(x, y)]),
        ("Move", [(x, y - 30)]),
        ("Move", [(x, y - 60)]),
        ("End", []),
    ):
        touch.send(
            "Input.dispatchTouchEvent",
            {"type": f"touch{kind}", "touchPoints": [{"x": a, "y": b} for a, b in places]},
        )
    eventually(page, "bool(w.tree.data.points[0, 1] > data.points[1, 1] + 0.3)", "True")
    button(player, "Reset").click()
    eventually(page, "w.tree.data is data, w.step", "(True, 28)")


def test_a_whole_quiz_with_right_wrong_and_tied_answers(lab, page):
    name = lab.run(
        page,
        "q = hc.quiz([0, 1, 2, 5], 'complete')\nq",
        "d = hc.quiz(hc.datasets.five_objects(), 'diana')\nd",
    )
    expect(page.locator(".hct-player")).to_have_count(2)
    quiz, diana = page.locator(".hct-player").all()

    def click(player, row, column, said):
        player.locator("tbody tr").nth(row).locator("td").nth(column).click()
        expect(player.locator(".hct-feedback")).to_contain_text(said)

    def type_row(said, *answers):
        for box, answer in zip(quiz.get_by_role("textbox").all(), answers, strict=True):
            box.fill(answer)
        page.keyboard.press("Enter")
        expect(quiz.locator(".hct-feedback")).to_contain_text(said)

    expect(quiz.locator(".best, .hct-bracket, .hct-ring")).to_have_count(0)
    click(quiz, 0, 3, "5 is the largest entry")
    button(quiz, "Hint").click()
    expect(quiz).to_contain_text("smallest entry")
    click(quiz, 2, 1, "That was a tie")
    type_row("2 boxes of 2 to mend", "1", "3.5")
    expect(quiz.locator(".hct-verdict")).to_contain_text(["single linkage", "average linkage"])

    # A mark stands only beside the text that earned it, after a reload too.
    boxes, marks = quiz.get_by_role("textbox"), quiz.locator(".hct-verdict")
    command(page, "docmanager:save")
    lab.open(page, name)
    expect(marks).to_contain_text(["single linkage", "average linkage"])
    assert [box.input_value() for box in boxes.all()] == ["1", "3.5"]
    boxes.first.press("Control+a")
    page.keyboard.type("abc")
    expect(quiz.locator(".hct-feedback")).to_be_empty()
    page.keyboard.press("Enter")
    expect(quiz.locator(".hct-feedback")).to_contain_text("Type a number")
    expect(marks.first).to_be_empty()
    expect(boxes.first).to_be_focused()
    page.keyboard.press("Backspace")
    expect(quiz.locator(".hct-feedback")).to_be_empty()
    button(quiz, "Hint").click()
    expect(quiz.locator(".hct-feedback")).not_to_be_empty()
    boxes.first.press("2")
    expect(quiz.locator(".hct-feedback")).not_to_be_empty()
    assert boxes.first.get_attribute("inputmode") is None  # An iPhone's number pad has no minus.

    type_row("The whole row is right", "2,0", "4")
    click(quiz, 0, 1, "Right: p1 and {p2,p3} merge at 2")
    button(quiz, "Show me").click()
    expect(quiz).to_contain_text("max(5, 4) = 5")
    click(quiz, 0, 1, "Right")
    expect(quiz.get_by_role("status")).to_contain_text("2 of 5 right the first time")
    assert python(page, "q.summary.mistakes") == "{'farthest_pair': 1, 'single': 1, 'average': 1}"

    # Slowly, so that the next question is there in time for the second click.
    diana.scroll_into_view_if_needed()
    page.mouse.move(*centre(diana.locator("tbody tr").first.locator("td").last))
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        expect(diana).to_contain_text("Which point moves")
    assert python(page, "d._activity._turn") == "2"
    button(diana, "No point moves").click()
    expect(diana).to_contain_text("A point is still closer")
    click(diana, 0, 0, "Right: b leaves")
    button(diana, "No point moves").click()
    expect(diana).to_contain_text("Which cluster is split next?")
    click(diana, 1, 1, "Right: {c,d,e} is split")


def test_the_question_has_room_of_its_own(lab, page):
    lab.run(page, *(f"hc.quiz(hc.datasets.moons().points[:{n}])" for n in (6, 9, 15)))
    expect(page.locator(".hct-caption")).to_contain_text(["Which two"] * 3)
    for width, quiz in product((420, 900, 1400), page.locator(".hct-player").all()):
        page.set_viewport_size({"width": width, "height": 900})
        page.wait_for_timeout(300)
        bottom = quiz.locator("[data-panel]:visible, .hct-table").evaluate_all(
            "all => Math.max(...all.map(one => one.getBoundingClientRect().bottom))"
        )
        assert bottom <= quiz.locator(".hct-caption").bounding_box()["y"] + 1


def test_a_nudged_dot_moves_from_its_true_place(lab, page):
    lab.run(page, "w = hc.explore([[1, 1], [1.05, 1], [1, 1.05], [9, 9], [12, 2]])\nw")
    x, y = centre(page.locator("[data-panel=points] .hct-point").nth(1))
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 3, y + 3)  # A click that slips is still a click.
    page.mouse.up()
    expect(button(page, "Remove p2")).to_be_visible()
    assert python(page, "w.tree.data.points[1].tolist()") == "[1.05, 1.0]"
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 9, y)
    page.mouse.move(x + 4, y)
    page.mouse.up()
    eventually(page, "bool(1.1 < w.tree.data.points[1, 0] < 1.3)", "True")
    assert python(page, "float(w.tree.data.points[1, 1])") == "1.0"
    page.get_by_label("Metric").select_option("manhattan")
    expect(page.get_by_role("option", name="Ward linkage (needs Euclidean")).to_be_disabled()
    button(page, "Undo").click()
    expect(page.get_by_label("Metric")).to_have_value("euclidean")
    button(page, "Undo").click()
    eventually(page, "float(w.tree.data.points[1, 0])", "1.05")


def test_a_widget_outlives_its_kernel_as_a_picture(lab, page):
    name = lab.run(page, "hc.explore()", "hc.quiz()")
    expect(page.locator(".hct-player")).to_have_count(2)
    explore, quiz = page.locator(".hct-player").all()
    notes = page.locator(".hc-how-to-start", has_text="Run All Cells").locator("visible=true")
    expect(notes).to_have_count(0)
    command(page, "docmanager:save")
    page.evaluate(f"{SESSION}.restartKernel().then(() => {{}})")
    for widget in (explore, quiz):
        expect(widget.get_by_role("alert")).to_contain_text("kernel is gone")
        expect(widget.get_by_role("alert")).to_contain_text("Run All Cells")
    explore.get_by_label("Method").select_option("ward")
    expect(explore.get_by_label("Method")).to_have_value("single")
    button(explore, "Next").click()
    expect(explore.locator("td.best")).to_have_text("0.11")

    lab.open(page, name)
    expect(page.get_by_text("model not found")).to_have_count(2)
    assert "model not found" not in page.locator(".jp-Notebook").inner_text()
    expect(notes).to_have_count(2)
    expect(page.locator(".jp-OutputArea img:visible")).to_have_count(2)
    page.errors[:] = [error for error in page.errors if "model not found" not in error]
    run_all(page)
    expect(page.locator(".hct-player:visible")).to_have_count(2)
    expect(notes).to_have_count(0)
