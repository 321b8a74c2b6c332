"""One step as a picture."""

from pathlib import Path

from hclust_teach.exports.job import Job
from hclust_teach.figures.frames import Frames


def write(job: Job, path: Path) -> None:
    path.write_bytes(Frames(job.sheet()).png(job.scene.beat(job.beats()[-1])))
