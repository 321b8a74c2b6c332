"""What a host needs of an activity. line.js is the other end."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any

from hclust_teach.engine.tree import Tree
from hclust_teach.scene.scene import Beat, Scene

# For the front end. `_packed` is a scene, which it keeps; `beat` and `notice` only pass by.
News = dict[str, Any]


class Activity(ABC):
    name: str  # Of its front end.
    tree: Tree
    step = 0  # The merges or splits that the student has stepped through,
    into = 0  # and the beats into the next.

    @abstractmethod
    def now(self) -> tuple[Scene, Beat]: ...

    @abstractmethod
    def act(self, action: str) -> None:
        """Do what the student asked. A ValueError is shown as a notice."""

    @abstractmethod
    def news(self) -> Iterator[News]:
        """How things stand. Each piece is to be sent before the next is worked out."""

    def hear(self, message: dict[str, Any]) -> Iterator[News]:
        """Every message is answered with a notice, as the next waits for that."""
        notice = ""
        try:
            if message["action"] != "ping":
                self.act(**message)
                yield from self.news()
        except ValueError as refusal:
            notice = str(refusal)
        yield {"notice": notice}
