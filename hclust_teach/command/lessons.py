"""The lessons, and a student's own copy of them."""

import os
from pathlib import Path

import hclust_teach
from hclust_teach.exports.files import whole_or_nothing

USUAL_FOLDER = "hclust-lessons"


def lessons() -> list[Path]:
    """The notebooks: inside the package once it is installed, and beside it in a clone."""
    package = Path(hclust_teach.__file__).parent
    inside, beside = (sorted(f.glob("notebooks/*.ipynb")) for f in (package, package.parent))
    return inside or beside


def assignment_source() -> Path:
    return lessons()[0].parent / "source" / "write_it_yourself.ipynb"


def assignment_release() -> Path:
    """The students' version, which nbgrader makes from the source in `make lessons`."""
    return lessons()[0].parent / "release" / assignment_source().name


def handouts() -> list[Path]:
    """What students get: the lessons, and their version of the assignment."""
    return [*lessons(), assignment_release()]


def folder_for(name: str | None, here: Path) -> Path:
    """The folder for the lessons. From inside a copy of them, it is that copy itself."""
    for place in (here, *here.parents):
        held = [lesson for lesson in lessons() if (place / lesson.name).exists()]
        is_a_copy = 2 * len(held) > len(lessons()) or (bool(held) and place.name == USUAL_FOLDER)
        if is_a_copy and (name is None or Path(name) == Path(place.name)):
            return place.resolve()
    return (here / USUAL_FOLDER if name is None else Path(name).expanduser()).resolve()


def copy_lessons(folder: Path) -> None:
    """Copies the lessons that the folder lacks. One that is there may hold a student's work."""
    from nbformat import NO_CONVERT, reads
    from nbformat.sign import NotebookNotary

    files = {path.name: path.read_bytes() for path in handouts()}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, whole in files.items():
            if _is_unfinished(folder / name, whole):
                with whole_or_nothing(folder / name) as draft:
                    draft.write_bytes(whole)
    except OSError as error:
        raise ValueError(f'The lessons can\'t be copied to "{folder}": {error.strerror}.') from None
    # The package's own notebooks are as trusted as its code, so their saved players work at once.
    notary = NotebookNotary()
    for whole in files.values():
        notary.sign(reads(whole.decode(), NO_CONVERT))
    notary.store.close()


def _is_unfinished(copy: Path, whole: bytes) -> bool:
    """Whether a copy is missing, or was cut short and so holds nobody's work."""
    if not os.path.lexists(copy):
        return True
    is_shorter = copy.is_file() and copy.stat().st_size < len(whole)
    return is_shorter and whole.startswith(copy.read_bytes())
