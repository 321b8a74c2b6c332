"""try.html: the reader's own data, to step through, compare, be quizzed on and print."""

import base64
import random
from collections.abc import Iterator
from typing import Any
from weakref import WeakKeyDictionary

from hclust_teach import datasets
from hclust_teach.assessment.worksheet import worksheet
from hclust_teach.comparison import USUAL_METHODS
from hclust_teach.engine.start import method_for
from hclust_teach.engine.tree import Tree, tree_of
from hclust_teach.explanation.tables import ON_SCREEN
from hclust_teach.exports.printed import document_page, worked_solution
from hclust_teach.inputs.dataset import Dataset, first_reading, with_points
from hclust_teach.inputs.metrics.catalogue import metric_as_given, metric_for
from hclust_teach.player.payload import Payload
from hclust_teach.scene.of_trees import scene_of
from hclust_teach.website.in_browser.address import LONGEST, Address, parsed_address
from hclust_teach.website.in_browser.data_box import (
    TypedData,
    as_typed,
    check_live,
    how_it_was_read,
    text_of,
)
from hclust_teach.website.in_browser.host import Host, Post, go_to
from hclust_teach.widgets.explore import editing
from hclust_teach.widgets.explore.activity import Exploring, alike
from hclust_teach.widgets.quiz.activity import Quizzing

PAGE = "page"
SIX_POINTS = as_typed(datasets.six_points())
BY_HAND = "euclidean", "sqeuclidean", "manhattan", "chebyshev"  # Metrics for a practice problem.


class Workbench(Host):
    """The host of try.html. It shows one view at a time, of the tree that is being explored."""

    def __init__(self) -> None:
        super().__init__()
        # What stands in the box for each data set, and how that is read.
        self._entries: WeakKeyDictionary[Dataset, tuple[TypedData, str]] = WeakKeyDictionary()
        self._view = "steps"
        self._quizzing: Quizzing | None = None
        self._unopened: Address | None = None
        self._explore(tree_of(self._read(SIX_POINTS)))

    @property
    def tree(self) -> Tree:
        return self._exploring.tree

    def _read(self, entry: TypedData) -> Dataset:
        data = entry.read()
        self._entries[data] = entry, how_it_was_read(data)
        return data

    def _explore(self, tree: Tree) -> None:
        self._exploring, self._changed = Exploring(tree, has_menus=False), ""

    def act(
        self, to: str, place: dict[str, int], action: str, name: str = "", **given: Any
    ) -> Iterator[Post]:
        exploring, view = self._exploring, self._view
        go_to(exploring, place)
        if action == "open":
            yield from self._open(parsed_address(given["address"]), place)
        elif action == "view":
            self._view = name
        elif action in ("method", "metric"):
            choice: dict[str, Any] = {action: name}
            exploring.change_to(exploring.tree_with(**choice))
            self._changed, self._unopened = "", self._unopened and self._unopened._replace(**choice)
        else:
            entry = self._new_entry(action, name, given)
            if action != "read":
                yield PAGE, {"fill": entry._asdict()}
            self._take(self._read(entry))
            self._view = "quiz" if action == "practice" else given.get("view") or self._view
        if action in ("method", "metric") and view == "steps" and self.activities:
            # The same player gets the new scene, so that it keeps its focus and its place.
            (channel,) = self.activities
            news = exploring.news()
            yield channel, next(news)
            yield self._state()
            yield from ((channel, piece) for piece in news)
        else:
            self.activities.clear()
            yield self._state(is_new=self._exploring is not exploring and action != "open")
            yield from self._show_view()

    def _chosen_metric(self) -> str | None:
        """The metric's name, or None if it is this data's default, which other data may lack."""
        metric, usual = self.tree.run.metric, metric_for(first_reading(self.tree.data), None)
        return None if metric.name == usual.name else metric.name

    def _take(self, data: Dataset) -> None:
        """Explores new data, under the method and metric in use.

        If a link's data could not be read and has now been mended, the link's method and metric are
        used.
        """
        method, metric = self.tree.run.method, self._chosen_metric()
        if link := self._unopened:
            self._unopened, self._view = None, link.view
            method, metric = method_for(link.method), link.metric
        self._explore(alike(data, method, metric))
        if self.tree.run.method is not method or metric not in (None, self.tree.run.metric.name):
            self._changed = "\nThe method or metric did not suit this data, and has been changed."

    def _open(self, address: Address, place: dict[str, int]) -> Iterator[Post]:
        entry, self._unopened = address.entry or SIX_POINTS, address
        yield PAGE, {"fill": entry._asdict()}
        data, self._unopened = self._read(entry), None
        tree = tree_of(data, address.method, metric=address.metric)
        try:
            for step, which in address.ties:
                tree = tree.take_tie(step, which)
        except ValueError:
            raise ValueError("This link takes a tie that its data does not have.") from None
        self._explore(tree)
        self._view = address.view
        go_to(self._exploring, place)

    def _new_entry(self, action: str, name: str, given: dict[str, Any]) -> TypedData:
        if action == "read":
            return TypedData(given["text"], given["options"])
        if action == "file":
            return TypedData(text_of(base64.b64decode(given["base64"])), {})
        if action == "example":
            data = editing.example(name)
            is_shape = datasets.EXAMPLES[name] in datasets.SHAPES
            return as_typed(with_points(data, data.values.round(2)) if is_shape else data)
        run = self.tree.run
        start = "points" if self.tree.data.kind == "points" else "matrix"
        metric = run.metric.name if run.metric.name in BY_HAND else None
        seed = random.randrange(1_000_000)
        return as_typed(worksheet(6, run.method.name, seed, start=start, metric=metric).data)

    def carry(self, to: str, message: dict[str, Any], place: dict[str, int]) -> Iterator[Post]:
        """Passes a message on, then brings the box and the address up to date with the tree."""
        if message["action"] == "add":
            check_live(len(self.tree.data) + 1)
        yield from super().carry(to, message, place)
        if (tree := self.activities[to].tree) is not self.tree:
            self._exploring.show(tree)
        if message["action"] != "move":
            yield self._state()

    def _state(self, is_new: bool = False) -> Post:
        tree, data = self.tree, first_reading(self.tree.data)
        if data not in self._entries:
            twin = self._read(as_typed(data))
            self._entries[data] = self._entries[twin]
        (entry, how_read), menus = self._entries[data], self._exploring.menus()
        if tree.data is not data:  # The metric has taken the text columns too.
            how_read = how_it_was_read(tree.data)
        shared = None if entry == SIX_POINTS else entry
        metric, ties = self._chosen_metric(), tree.ties_taken()
        address = str(Address(shared, tree.run.method.name, metric, ties, self._view))
        state = {
            "entry": entry._asdict(),
            "summary": how_read + self._changed,
            "menus": {name: menus[name] for name in ("method", "metric")},
            "view": self._view,
            "address": address if len(address) <= LONGEST else None,
            "isNew": is_new,
        }
        return PAGE, {"state": state}

    def _show_view(self) -> Iterator[Post]:
        tree = self.tree
        if self._view == "steps":
            yield from self.start(PAGE, self._exploring)
        elif self._view == "compare":
            yield PAGE, {"comparison": Payload(scene_of(_beside_others(tree))).whole_packed()}
        elif self._view == "solution":
            yield PAGE, {"solution": document_page(*worked_solution(tree, None, 0, len(tree)))}
        elif len(tree.data) > ON_SCREEN:
            why = f"A quiz takes at most {ON_SCREEN} points, and this data has {len(tree.data)}."
            yield PAGE, {"instead": f'{why} Use fewer, or press "Practice problem".'}
        else:
            if not (self._quizzing and self._quizzing.tree is tree):
                self._quizzing = Quizzing(tree)
            yield from self.start(PAGE, self._quizzing)


def _beside_others(tree: Tree) -> list[Tree]:
    """The trees to compare: the usual methods that suit the data, and this tree.

    If its method is not among them, it comes last.
    """
    run, metric = tree.run, metric_as_given(tree.run.metric)
    names = [name for name in USUAL_METHODS if not method_for(name).objection(run.data, run.metric)]
    if run.method.name not in names:
        names = [*names[: len(USUAL_METHODS) - 1], run.method.name]
    return [
        tree if name == run.method.name else tree_of(run.data, name, metric=metric)
        for name in names
    ]
