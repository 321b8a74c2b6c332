"""A web server for trying the site, which only this computer can reach."""

import mimetypes
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


class Handler(SimpleHTTPRequestHandler):
    # Python's own table of file types is used, as Windows' registry may call a script plain text.
    extensions_map = mimetypes.MimeTypes().types_map[True]

    def log_message(self, format: str, *args: object) -> None:
        """Logs nothing: a line for each request would push the address off the screen."""


def preview_server(folder: Path) -> ThreadingHTTPServer:
    """A server for the folder, on any port that is free."""
    return ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=str(folder)))
