"""`hclust-teach questions`: a bank for Moodle or Canvas, or an exam."""

import sys
from argparse import Namespace
from pathlib import Path

import hclust_teach as hc
from hclust_teach.command.trees import own_data
from hclust_teach.exports.files import refuse_to_overwrite


def questions(options: Namespace) -> None:
    from hclust_teach.assessment.exams.formats import ON_PAPER, writer

    output = Path(options.output)
    writer(output)
    has_key = options.solutions and output.suffix.lower() in ON_PAPER
    paths = [output, *([output.with_stem(f"{output.stem}-key")] if has_key else [])]
    for path in paths:
        refuse_to_overwrite(options.file, path)
    bank = hc.questions(
        options.count,
        options.kinds,
        methods=options.methods,
        data=own_data(options),
        metric=options.metric,
        seed=options.seed,
    )
    for is_key, path in enumerate(paths):
        bank.save(path, solutions=bool(is_key), title=options.title)
    print(f"Wrote {' and '.join(map(str, paths))}: {bank}", file=sys.stderr)
