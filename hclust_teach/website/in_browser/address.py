"""The address of try.html, which holds all that it shows. The page adds the step and the beat."""

import re
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from hclust_teach.inputs.limits import LIVE_BYTES, LIVE_POINTS
from hclust_teach.inputs.options import known_name
from hclust_teach.website.in_browser.data_box import OPTIONS, TypedData

VIEWS = "steps", "compare", "quiz", "solution"
LONGEST = LIVE_BYTES  # Firefox takes no longer address.
SWITCHES = {"true": "True", "false": "False"}  # A link's true and false, as the form spells them.
TIES = re.compile(rf"(\d{{1,3}}\.\d{{1,5}}(,|$)){{0,{LIVE_POINTS}}}", re.ASCII)


class Address(NamedTuple):
    """What a link holds: only text and numbers, which are checked just as typed ones are."""

    entry: TypedData | None  # None for the six points.
    method: str
    metric: str | None
    ties: list[tuple[int, int]]
    view: str

    def __str__(self) -> str:
        text, options = self.entry or ("", {})
        fields = {
            "data": text,
            **options,
            "method": self.method,
            "metric": self.metric,
            "ties": ",".join(f"{step}.{which}" for step, which in self.ties),
            "view": "" if self.view == VIEWS[0] else self.view,
        }
        return urlencode({k: v for k, v in fields.items() if v}, safe=",;:", errors="replace")


def parsed_address(text: str) -> Address:
    if len(text) > LONGEST + 30:
        raise ValueError("This link is longer than 1 MB, so it was not opened.")
    fields = dict(parse_qsl(text))
    options = {name: SWITCHES.get(fields[name], fields[name]) for name in OPTIONS if name in fields}
    if not TIES.fullmatch(ties := fields.get("ties", "")):
        raise ValueError("The ties in this link can't be read. Ask for the link again.")
    return Address(
        TypedData(re.sub("\r\n?", "\n", fields["data"]), options) if "data" in fields else None,
        fields.get("method", "single")[:100],
        fields.get("metric", "")[:100] or None,
        [(int(step), int(which)) for step, which in re.findall(r"(\d+)\.(\d+)", ties)],
        known_name("view", fields.get("view", VIEWS[0])[:100], VIEWS),
    )
