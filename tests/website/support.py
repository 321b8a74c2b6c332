"""The page's part, played in Python."""

import base64
import json
import zlib

from hclust_teach.website.in_browser.workbench import Workbench

START = {"step": 0, "into": 0}


def request(to="page", **message):
    return {"to": to, "message": message, "place": START}


def unpacked(text):
    return json.loads(zlib.decompress(base64.b64decode(text)))


class Page:
    def __init__(self, address=""):
        self.bench, self.latest = Workbench(), {}
        self.ask(action="open", address=address)

    def ask(self, to="page", **message):
        """Returns the notice."""
        for reply in self.bench.answer(json.dumps(request(to, **message))):
            self.latest |= json.loads(reply)
        return self.latest["notice"]

    def read(self, text, **options):
        return self.ask(action="read", text=text, options=options)

    def edit(self, **message):
        return self.ask(self.latest["start"]["channel"], **message)

    @property
    def tree(self):
        return self.bench.tree

    @property
    def state(self):
        return self.latest["state"]
