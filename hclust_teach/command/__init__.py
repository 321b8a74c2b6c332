"""The `hclust-teach` command."""

import io
import os
import sys
import warnings
from collections.abc import Sequence

from hclust_teach.command.arguments import parser
from hclust_teach.command.lab import divided


def main(arguments: Sequence[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # The arithmetic has signs such as √ and ×.
    words = list(sys.argv[1:] if arguments is None else arguments)
    ours, jupyters = divided(words) if words[:1] == ["lab"] else (words, [])
    options = parser().parse_args(ours)
    options.jupyter = jupyters
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: print(message, file=sys.stderr)
            options.run(options)
            sys.stdout.flush()
    except ValueError as error:
        sys.exit(f"hclust-teach: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:  # As when the tables are piped into `head`.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
