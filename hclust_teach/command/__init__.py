"""The `hclust-teach` command."""

import io
import os
import sys
import warnings
from collections.abc import Sequence

from hclust_teach.command.arguments import parser
from hclust_teach.command.lessons import with_values


def main(arguments: Sequence[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # The arithmetic has signs such as √ and ×.
    words = list(sys.argv[1:] if arguments is None else arguments)
    options, rest = parser().parse_known_args(with_values(words) if words[:1] == ["lab"] else words)
    if rest and options.command != "lab":
        parser().error(f"unrecognized arguments: {' '.join(rest)}")
    options.jupyter = rest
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
