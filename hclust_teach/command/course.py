"""`hclust-teach course`: the lessons as static pages, for any web server."""

import sys
from argparse import Namespace
from pathlib import Path

from hclust_teach.command.lessons import handouts


def course(options: Namespace) -> None:
    from hclust_teach.website.builder.folder import write_site
    from hclust_teach.website.builder.pages import site_files  # Loads nbconvert.
    from hclust_teach.website.builder.runtime import runtime

    folder = Path(options.folder).expanduser()
    paths = handouts()
    if options.lessons:
        found = Path(options.lessons).expanduser().glob("*.ipynb")
        paths = sorted(path for path in found if not path.name.startswith("."))
    if not paths:
        raise ValueError(f'There are no notebooks in "{options.lessons}".')
    write_site(folder, site_files(paths, runtime() if options.live else None))
    print(f"Wrote {folder / 'index.html'} and {len(paths)} lessons", file=sys.stderr)
    if options.serve:
        _serve(folder)
    elif options.live:
        print("The live parts need a web server. To try them here, add --serve.", file=sys.stderr)


def _serve(folder: Path) -> None:
    from hclust_teach.website.builder.preview import preview_server

    with preview_server(folder) as server:
        print(f"Open http://127.0.0.1:{server.server_port}/ on this computer.", flush=True)
        print("Ctrl+C stops the server.", file=sys.stderr)
        server.serve_forever()
