"""The Python that runs in the browser: Pyodide, three libraries, and this package."""

import gzip
import hashlib
import io
import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Mapping
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_cache_path

from hclust_teach.player.joining import joined

FOLDER = "python"
PLATFORM = "--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32"


class Pin(NamedTuple):
    file: str
    sha256: str

    @property
    def name_and_version(self) -> list[str]:
        return self.file.removesuffix(".tgz").split("-")[:2]


PYODIDE = Pin(
    "pyodide-314.0.8.tgz", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
)
WHEELS = (
    Pin(
        "numpy-2.6.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
        "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
    ),
    Pin(
        "contourpy-1.4.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
        "fa1b787362a3856e63dd2b89449f6c384d55ee1beb8f94f4bcc871b40f02462c",
    ),
    Pin(
        "chardet-7.9.0-py3-none-any.whl",
        "63cb7605417504dbe3bd9cf324234fbe488b743203c7c56c210d7680ab80b2c5",
    ),
)
OF_PYODIDE = {
    "loader": "pyodide.mjs",
    "glue": "pyodide.asm.mjs",
    "wasm": "pyodide.asm.wasm",
    "lock": "pyodide-lock.json",
    "stdlib": "python_stdlib.zip",
}
NOT_NEEDED = {"tests", "f2py", "include", "lib-dynload", "__pycache__", "notebooks"}
NOT_IN_THE_BROWSER = {
    "command",
    "builder",
    "exams",
    "programs",
    "formats",
    "slides",
    "plots",
    "plotting",
}


class Runtime(NamedTuple):
    files: dict[str, bytes]  # The contents of each file, by its path in the site.
    worker: str
    licences: str


def runtime() -> Runtime:
    with tarfile.open(fileobj=io.BytesIO(fetched(PYODIDE))) as archive:
        parts = {role: _member(archive, f"package/{name}") for role, name in OF_PYODIDE.items()}
    wheels = {pin: _unzipped(fetched(pin)) for pin in WHEELS}
    libraries = {name: data for wheel in wheels.values() for name, data in wheel.items()}
    parts["stdlib"] = _zipped(_unzipped(parts["stdlib"]))
    parts["libraries"] = _zipped({k: v for k, v in libraries.items() if _is_needed(k)})
    parts["package"] = _zipped(_package())
    # The parts are compressed here, because not every web server does that.
    packed = {role: gzip.compress(data, 6, mtime=0) for role, data in parts.items()}
    names = {role: _named(role, data, "bin") for role, data in packed.items()}
    table = {role: {"name": names[role], "size": len(data)} for role, data in packed.items()}
    worker = joined("website/in_browser/worker.js")
    script = f"const PARTS = {json.dumps(table)};\n{worker}".encode()
    worker, licences = f"{FOLDER}/{_named('worker', script, 'js')}", f"{FOLDER}/licences.txt"
    site = {f"{FOLDER}/{names[role]}": data for role, data in packed.items()}
    return Runtime(site | {worker: script, licences: _licences(wheels)}, worker, licences)


def fetched(pin: Pin) -> bytes:
    """A pinned file's bytes: from the cache if they match its hash, or else by npm or pip."""
    cached = user_cache_path("hclust-teach") / pin.file
    if cached.is_file() and _is(pin, data := cached.read_bytes()):
        return data
    print(f"Fetching {pin.file}", file=sys.stderr)
    with tempfile.TemporaryDirectory() as folder:
        client, command = _client(pin)
        run = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
        if not (file := Path(folder, pin.file)).is_file():
            raise ValueError(
                f"{client} could not get {pin.file}, which --live needs. Check the network, or "
                f"leave --live out. It said: {run.stderr.strip()[-400:]}"
            )
        data = file.read_bytes()
    if not _is(pin, data):
        raise ValueError(
            f"The {pin.file} that {client} got is not the pinned one: its SHA-256 hash differs. "
            f"Check which registry {client} uses."
        )
    try:
        cached.parent.mkdir(parents=True, exist_ok=True)
        cached.write_bytes(data)
    except OSError as error:
        print(f'"{cached}" was not kept for next time: {error.strerror}.', file=sys.stderr)
    return data


def _client(pin: Pin) -> tuple[str, list[str]]:
    name, version = pin.name_and_version
    if pin.file.endswith(".whl"):
        if not find_spec("pip"):
            raise ValueError(
                "--live needs pip, to get the libraries that run in the browser, and this Python "
                f'has none. Add it with "{sys.executable}" -m ensurepip, or leave --live out.'
            )
        only = "--no-deps", "--only-binary", ":all:", *PLATFORM
        return "pip", [sys.executable, "-m", "pip", "download", *only, f"{name}=={version}"]
    if npm := shutil.which("npm"):
        return "npm", [npm, "pack", "--ignore-scripts", f"{name}@{version}"]
    raise ValueError(
        "--live needs npm, to get the Python that runs in the browser. Install Node.js, which "
        "includes npm, or leave --live out."
    )


def _is(pin: Pin, data: bytes) -> bool:
    return hashlib.sha256(data).hexdigest() == pin.sha256


def _member(archive: tarfile.TarFile, name: str) -> bytes:
    file = archive.extractfile(name)
    assert file
    return file.read()


def _unzipped(data: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _zipped(contents: Mapping[str, bytes]) -> bytes:
    """A zip with no compression and no dates, so that the same files give the same bytes."""
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name in sorted(contents):
            archive.writestr(zipfile.ZipInfo(name), contents[name])
    return file.getvalue()


def _is_needed(name: str) -> bool:
    is_to_build_on = name.endswith((".pyi", ".pxd", ".pyx", ".a", ".h", "/"))
    return not (is_to_build_on or NOT_NEEDED & {*name.split("/")})


def _package() -> dict[str, bytes]:
    root = Path(str(files("hclust_teach")))
    names = {path.relative_to(root.parent).as_posix(): path for path in root.rglob("*.*")}
    return {
        name: path.read_bytes()
        for name, path in names.items()
        if path.is_file() and _is_needed(name) and not NOT_IN_THE_BROWSER & {*name.split("/")}
    }


def _named(role: str, data: bytes, ending: str) -> str:
    """A name that changes with the content, so that a browser can keep the file for good."""
    return f"{role}-{hashlib.sha256(data).hexdigest()[:12]}.{ending}"


def _licences(wheels: Mapping[Pin, Mapping[str, bytes]]) -> bytes:
    """The text of licences.txt. npm's Pyodide has no licences, so they are kept in licences/."""
    own = sorted((files("hclust_teach") / "website/builder/licences").iterdir(), key=str)
    texts = {file.name.removesuffix(".txt"): file.read_bytes() for file in own}
    for wheel in wheels.values():
        texts |= {name: text for name, text in wheel.items() if ".dist-info/licenses/" in name}
    pins = ", ".join(" ".join(pin.name_and_version) for pin in (PYODIDE, *WHEELS))
    head = (
        f"This folder holds {pins}, and hclust_teach.\nPyodide holds Python, built with "
        "Emscripten. Its source is at https://github.com/pyodide/pyodide.\n"
    )
    return b"".join([head.encode(), *(f"\n\n== {k} ==\n\n".encode() + v for k, v in texts.items())])
