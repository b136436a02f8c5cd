"""Archives as dictionaries of paths and bytes. The whole site is made so, in memory."""

import gzip
import io
import json
import re
import tarfile
import zipfile
from pathlib import Path

Files = dict[str, bytes]


def unzip(data: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {entry.filename: archive.read(entry) for entry in archive.infolist() if not entry.is_dir()}


def zipped(files: Files) -> bytes:
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for path in sorted(files):
            archive.writestr(zipfile.ZipInfo(path), files[path], zipfile.ZIP_DEFLATED)
    return data.getvalue()


def unpack_npm(data: bytes) -> Files:
    with tarfile.open(fileobj=io.BytesIO(data)) as archive:
        files = ((entry.name, archive.extractfile(entry)) for entry in archive)
        return {path.removeprefix("package/"): file.read() for path, file in files if file}


def read_folder(folder: Path) -> Files:
    paths = sorted(path for path in folder.rglob("*") if path.is_file() and path.parent.name != "__pycache__")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def write_folder(folder: Path, files: Files) -> None:
    for path, data in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)


def under(folder: str, files: Files) -> Files:
    return {f"{folder}/{path}": data for path, data in files.items()}


def without(pattern: str, files: Files) -> Files:
    return {path: data for path, data in files.items() if not re.search(pattern, path)}


def bundle(files: Files, level: int = 9) -> bytes:
    """For web/bundles.js: a line of paths and sizes, and then the files. It is smaller than a zip, and opens faster."""
    paths = sorted(files, key=lambda path: (path.rpartition(".")[2], path))  # like packs best beside like
    index = json.dumps([[path, len(files[path])] for path in paths]).encode()
    return gzip.compress(b"".join([index, b"\n", *(files[path] for path in paths)]), level, mtime=0)
