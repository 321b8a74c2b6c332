"""What --live adds to the pages: try.html, and the lessons' script and boxes for answers."""

import json
from html import escape
from string import Template

from hclust_teach.inputs.limits import LIVE_BYTES
from hclust_teach.inputs.tables.numerals import FORMS
from hclust_teach.inputs.words import quoted
from hclust_teach.player.assets import asset_text, scoped, script
from hclust_teach.website.builder.runtime import Runtime
from hclust_teach.website.in_browser.workbench import PAGE, SIX_POINTS, Workbench
from hclust_teach.widgets.explore.editing import EXAMPLES

TRY = "try.html"
TRY_TITLE = "Cluster your own data"


def live_style() -> str:
    return scoped(asset_text("widgets/activities.css")) + asset_text("website/in_browser/live.css")


def lesson_script(runtime: Runtime) -> str:
    return _script("lesson.js", WORKER=runtime.worker)


def try_body(runtime: Runtime) -> str:
    """The body of try.html.

    It holds Python's first replies, so that the six points show before Python has started.
    """
    opening = {"action": "open", "address": ""}
    request = json.dumps({"to": PAGE, "message": opening, "place": {"step": 0, "into": 0}})
    replies = [*map(json.loads, Workbench().answer(request))]
    options = (f'<option value="{name}">{name.replace("_", " ")}</option>' for name in EXAMPLES)
    lines = "".join(f"M{k} 0v10M0 {k}h10" for k in range(11))
    ticks = (
        f'<text x="{k}" y="10.65">{k}</text><text x="-.5" y="{10.15 - k:g}">{k}</text>'
        for k in range(0, 11, 2)
    )
    body = Template(asset_text("website/in_browser/try.html")).substitute(
        text=escape(SIX_POINTS.text),
        examples="".join(options),
        grid=f'<path d="{lines}"/>{"".join(ticks)}',
        licences=runtime.licences,
    )
    return body + _script(
        "workbench.js", WORKER=runtime.worker, OPENING=replies, MOST_BYTES=LIVE_BYTES
    )


def _script(entry: str, **constants: object) -> str:
    lines = (f"const {name} = {json.dumps(value)};\n" for name, value in constants.items())
    return f'<script type="module">{"".join(lines)}{script("website/in_browser/" + entry)}</script>'


def answer_form(answers: str) -> str:
    """A form with a box for each number in a text such as "Single: 1 2 4; Complete: 1 3 7"."""
    groups = []
    for group in answers.split(";"):
        name, _, numbers = (part.strip() for part in group.rpartition(":"))
        name, right = escape(name or "Your answer"), numbers.split()
        if not right or not all(FORMS["."].fullmatch(x) and "," not in x for x in right):
            raise ValueError(
                f'data-answers has {quoted(group)}. Write it as in "Mean: 2.5; Heights: 1 3 7".'
            )
        places = [f", {i} of {len(right)}" for i in range(1, len(right) + 1)]
        # The boxes don't ask for a number pad: an iPhone's has no minus and no slash.
        boxes = (
            f'<input style="--letters: {max(3, *map(len, right))}" autocapitalize="off" '
            f'aria-label="{name}{place if len(right) > 1 else ""}" data-right="{number}" '
            'autocomplete="off"><span aria-hidden="true"></span>'
            for place, number in zip(places, right, strict=True)
        )
        groups.append(f"<span>{name} {''.join(boxes)}</span>")
    return f'<form class="check">{"".join(groups)}<button>Check</button><output></output></form>'
