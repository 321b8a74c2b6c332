"""Python's end of the line to a page. python.js is the page's end."""

import json
from collections.abc import Iterator
from itertools import count
from typing import Any

from hclust_teach.widgets.activity import Activity, News

Post = tuple[str, News]  # Who in the page a message is for, and the message.


class Host:
    """Carries a page's messages to its activities, as a widget does. `act` takes the others."""

    def __init__(self) -> None:
        self.activities: dict[str, Activity] = {}  # By channel.
        self._channels = count(1)

    def answer(self, request: str) -> Iterator[str]:
        """Yields each reply to a request as JSON, as soon as it is known. The last is a notice."""
        for to, news in self._posts(**json.loads(request)):
            yield json.dumps({"to": to, **news})

    def _posts(self, to: str, message: dict[str, Any], place: dict[str, int]) -> Iterator[Post]:
        notice = ""
        try:
            if to in self.activities:
                yield from self.carry(to, message, place)
                return
            # A message for an activity that has been replaced is dropped.
            if not to.startswith("activity"):
                yield from self.act(to, place, **message)
        except ValueError as refusal:
            notice = str(refusal)
        yield to, {"notice": notice}

    def act(self, to: str, place: dict[str, int], action: str) -> Iterator[Post]:
        raise NotImplementedError

    def carry(self, to: str, message: dict[str, Any], place: dict[str, int]) -> Iterator[Post]:
        activity = self.activities[to]
        step = go_to(activity, place)
        for news in activity.hear(message):
            if activity.step != step:
                yield to, {"step": (step := activity.step)}
            yield to, news

    def start(self, to: str, activity: Activity) -> Iterator[Post]:
        """Have the page show an activity, on a channel of its own."""
        channel, news = f"activity {next(self._channels)}", activity.news()
        self.activities[channel] = activity
        (first,) = next(news).values()
        place = {"step": activity.step, "into": activity.into}
        start = {"channel": channel, "name": activity.name, "place": place, "packed": first}
        yield to, {"start": start}
        yield from ((channel, piece) for piece in news)


def go_to(activity: Activity, place: dict[str, int]) -> int:
    """Moves an activity to the page's place, and returns its step.

    The page steps by itself, and tells where it is with each message.
    """
    activity.step, activity.into = min(place["step"], len(activity.tree)), place["into"]
    return activity.step
