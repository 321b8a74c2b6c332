"""The two types.d.ts files declare what Python really sends.

Real payloads are written out as TypeScript literals, each followed by `satisfies` and its type.
So tsc refuses a missing field, an extra field and a wrong type, at any depth.
"""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

import hclust_teach as hc
from hclust_teach.engine.tree import tree_of
from hclust_teach.player.payload import Payload
from hclust_teach.website.in_browser.lesson import LessonHost
from hclust_teach.website.in_browser.workbench import Workbench
from hclust_teach.widgets.explore.activity import Exploring
from hclust_teach.widgets.quiz.activity import Quizzing
from hclust_teach.widgets.recipe import recipe
from tests.support import HERE, right_reply, scene_for
from tests.website.support import request, unpacked

TSC = HERE.parent / "node_modules" / "typescript" / "bin" / "tsc"
PACKAGE = Path(hc.__file__).parent
IMPORTS = """
import type { ExploreScene, Page, QuizScene, Scene, Sent, Table } from "./player.js";
import type { PythonReply } from "./site.js";
"""
LINE = [0, 1, 2, 7]  # Its first step is a tie.


def scenes_of_trees():
    yield "merges", hc.cluster(LINE, "average")
    yield "splits", hc.cluster(LINE, "diana")
    yield "comparison", hc.compare(LINE, ["single", "ward"])
    yield "similarities", hc.cluster(hc.datasets.five_similarities(), "single")


def beats_of_a_larger_tree():
    """Of a tree with known classes: an excerpt, and a whole table that has rows to fall back on."""
    scene = scene_for(hc.cluster(hc.datasets.blobs(80), "ward"))
    for name, index in {"excerpt": 1, "long table": scene.stops[-9]}.items():
        yield name, Payload(scene).one_beat(scene.beat(index))


def saved_page(folder):
    hc.cluster([0, 1], "single").save(folder / "tree.html")
    return json.loads(re.search(r"const PAGE = (.*);\n", (folder / "tree.html").read_text())[1])


def explore_scenes():
    for name, data in {"points": [[0, 0], [1, 0], [2, 0]], "words": ["cat", "hat"]}.items():
        ahead, whole = Exploring(tree_of(data, "single")).news()
        yield f"{name}, one beat", unpacked(ahead["beat"])
        yield f"{name}, whole", unpacked(whole["_packed"])


def quiz_scenes():
    """After a wrong number, and after each right answer up to the end."""
    for method in ("single", "diana"):
        activity = Quizzing(tree_of([0, 1, 5], method))
        scene = unpacked(next(activity.news())["_packed"])
        while question := activity.quiz.question:
            wrong = [["99"] * len(question.fields)] if question.fields else []
            for reply in (*wrong, right_reply(activity.quiz)):
                yield f"{method}, turn {scene['quiz']['turn']}", scene
                activity.act("answer", scene["quiz"]["turn"], reply)
                scene = unpacked(next(activity.news())["_packed"])
        yield f"{method}, finished", scene


def live_replies():
    def ask(host, to="page", step=0, **message):
        asked = request(to, **message) | {"place": {"step": step, "into": 0}}
        return [json.loads(reply) for reply in host.answer(json.dumps(asked))]

    bench, lesson = Workbench(), LessonHost()
    yield from ask(bench, action="read", text="x,y\n0,0\n1,0\n5,2", options={"standardize": "True"})
    yield from ask(bench, *bench.activities, step=2, action="remove", row=0)
    for view in ("compare", "solution", "quiz"):
        yield from ask(bench, action="view", name=view)
    yield from ask(bench, action="example", name="animals")  # Too many for the quiz.
    start = recipe(Quizzing(tree_of(LINE, "single")))
    yield from ask(lesson, action="start", recipe=json.dumps(start))
    yield from ask(lesson, action="check", answers=[["1", "1"], ["2", "3"]])


def all_fields(objects):
    return {field: value for one in objects for field, value in one.items()}


def payloads(folder):
    """Each as its name, its type, and itself."""
    scenes = {name: Payload(scene_for(shown)).whole() for name, shown in scenes_of_trees()}
    scenes |= beats_of_a_larger_tree()
    explored, replies = dict(explore_scenes()), list(live_replies())
    yield from ((name, "Sent<Scene>", scene) for name, scene in scenes.items())
    yield from ((f"explore: {name}", "Sent<ExploreScene>", s) for name, s in explored.items())
    yield from ((f"quiz: {name}", "Sent<QuizScene>", scene) for name, scene in quiz_scenes())
    yield from ((f"reply: {', '.join(reply)}", "PythonReply", reply) for reply in replies)
    yield "saved page", "Page", saved_page(folder)
    # A field that is declared as optional must still be sent at some time.
    tables = [table for scene in scenes.values() for table in scene["beats"]["table"] if table]
    yield "all tables", "Required<Table>", all_fields(tables)
    yield "all of explore", "Required<Sent<ExploreScene>>", all_fields(explored.values())
    yield "all replies", "Required<PythonReply>", all_fields(replies)


def test_what_python_sends_satisfies_the_declared_types(tmp_path):
    if not (shutil.which("node") and TSC.exists()):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("`make test` installs tsc, by npm.")
    player, site = (PACKAGE / folder / "types.js" for folder in ("player", "website/in_browser"))
    imports = IMPORTS.replace("./player.js", player.as_posix()).replace(
        "./site.js", site.as_posix()
    )
    names, lines = ["imports"], [imports.replace("\n", " ")]
    for name, kind, payload in payloads(tmp_path):
        names.append(name)
        lines.append(f"({json.dumps(payload)}) satisfies {kind};")
    (tmp_path / "sent.ts").write_text("\n".join(lines))
    # `make test-js` checks the declarations themselves, and the scripts that use them.
    options = {"checkJs": False, "skipLibCheck": True}
    config = {"extends": str(HERE.parent / "tsconfig.json"), "compilerOptions": options}
    (tmp_path / "tsconfig.json").write_text(json.dumps(config | {"include": ["sent.ts"]}))
    run = subprocess.run(["node", TSC], cwd=tmp_path, capture_output=True, encoding="utf-8")
    said = re.sub(r"sent\.ts\((\d+),\d+\)", lambda at: names[int(at[1]) - 1], run.stdout)
    assert run.returncode == 0, said[:3000] + run.stderr
