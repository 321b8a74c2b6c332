"""`hclust-teach course`: the lessons as static pages, for any web server."""

import sys
from argparse import Namespace
from pathlib import Path

from hclust_teach.command.lessons import assignment_source, lessons


def course(options: Namespace) -> None:
    from hclust_teach.course.folder import write_site
    from hclust_teach.course.pages import site_files  # Loads nbconvert.
    from hclust_teach.course.runtime import runtime

    folder = Path(options.folder).expanduser()
    paths = [*lessons(), assignment_source()]
    if options.lessons:
        found = Path(options.lessons).expanduser().glob("*.ipynb")
        paths = sorted(path for path in found if not path.name.startswith("."))
    if not paths:
        raise ValueError(f'There are no notebooks in "{options.lessons}".')
    write_site(folder, site_files(paths, runtime() if options.live else None))
    print(f"Wrote {folder / 'index.html'} and {len(paths)} lessons", file=sys.stderr)
    if options.live:
        serve = f'python -m http.server --bind 127.0.0.1 --directory "{folder}"'
        print(f"The live parts need a web server. To try them here: {serve}", file=sys.stderr)
