"""An activity, such as a quiz, as any host runs it. line.js is its end in the browser."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any

from hclust_teach.engine.tree import Tree
from hclust_teach.scene.scene import Beat, Scene

# A message for the front end. It keeps `_packed`, a scene, and uses `beat` and `notice` only once.
News = dict[str, Any]


class Activity(ABC):
    name: str  # Names its front end: "explore" or "quiz".
    tree: Tree
    step = 0  # How many merges or splits the student has stepped through.
    into = 0  # How many beats into the next step the student is.

    @abstractmethod
    def now(self) -> tuple[Scene, Beat]: ...

    @abstractmethod
    def act(self, action: str) -> None:
        """Do what the student asked. A ValueError is shown as a notice."""

    @abstractmethod
    def news(self) -> Iterator[News]:
        """Yields the current state for the front end. Send each piece before taking the next."""

    def hear(self, message: dict[str, Any]) -> Iterator[News]:
        """Acts on a message, and yields the replies.

        The last is always a notice, even an empty one: the front end waits for it before it sends
        more.
        """
        notice = ""
        try:
            if message["action"] != "ping":
                self.act(**message)
                yield from self.news()
        except ValueError as refusal:
            notice = str(refusal)
        yield {"notice": notice}
