"""What the site and the grader are made from: pinned in pins.txt, fetched once, and checked whenever it is read."""

import contextlib
import hashlib
import html
import os
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urljoin

import platformdirs
import requests

from tetris_edu._backup.folder import Folder


class CannotBuild(Exception):
    """Its text tells the teacher why."""


class Pin(NamedTuple):
    job: str
    sha256: str
    file: str

    @property
    def path(self) -> Path:
        return cache() / self.file

    @property
    def project(self) -> str:
        return self.file.partition("-")[0].replace("_", "-")

    def fits(self, data: bytes) -> bool:
        return hashlib.sha256(data).hexdigest() == self.sha256


def pins(*jobs: str) -> list[Pin]:
    lines = (Path(__file__).parent / "pins.txt").read_text(encoding="utf-8").splitlines()
    return [pin for line in lines if line[:1].isalpha() and (pin := Pin(*line.split())).job in jobs]


def cache() -> Path:
    return Path(os.environ.get("TETRIS_EDU_CACHE") or platformdirs.user_cache_dir("tetris-edu", appauthor=False))


def fetch(wanted: Sequence[Pin], on_bytes: Callable[[int], None] = lambda count: None) -> None:
    """Afterwards each is whole at its `path`. Whatever was fetched before a failure is kept."""
    missing = [pin for pin in wanted if not (pin.path.is_file() and pin.fits(pin.path.read_bytes()))]
    for done, pin in enumerate(missing):
        print(f"Downloading {done + 1} of {len(missing)}: {pin.file}", flush=True)
        try:
            data = b""
            for part in _get(_address(pin)).iter_content(2**20):
                data += part
                on_bytes(len(part))
        except (requests.RequestException, LookupError) as error:
            reason = "the server cannot be reached" if isinstance(error, requests.ConnectionError) else error
            names = "".join(f"\n  {pin.file}" for pin in missing[done:])
            raise CannotBuild(
                f"cannot download {pin.file}: {reason}. Is this machine online? These files are missing from "
                f"{cache()}, and can be copied there from a machine that has them:{names}"
            ) from None
        if not pin.fits(data):
            raise CannotBuild(f"the {pin.file} that arrived has the wrong SHA-256, so it was not used. Try again.")
        try:
            Folder(cache()).write(pin.file, data)
        except OSError as error:
            raise CannotBuild(f"cannot write to {cache()}: {error.strerror}.") from None


def _get(address: str) -> requests.Response:
    response = requests.get(address, timeout=(15, 180), stream=True)
    response.raise_for_status()
    return response


def _address(pin: Pin) -> str:
    """A mirror is named as it is for pip and npm."""
    if pin.file.endswith(".tgz"):
        registry = os.environ.get("NPM_CONFIG_REGISTRY") or "https://registry.npmjs.org"
        return f"{registry.rstrip('/')}/{pin.project}/-/{pin.file}"
    index = os.environ.get("PIP_INDEX_URL") or "https://pypi.org/simple"
    page = _get(f"{index.rstrip('/')}/{pin.project}/")
    if not (link := re.search(rf'href="([^"#]*{re.escape(pin.file)})["#]', page.text)):
        raise LookupError("the package index does not list it")
    return urljoin(page.url, html.unescape(link[1]))


def kept(name: str, made_from: Mapping[str, bytes], make: Callable[[], bytes]) -> bytes:
    """Something that is slow to make, from the cache. There it replaces any that was made from other files."""
    path = cache() / f"{name}-{hashlib.sha256(b''.join(made_from.values())).hexdigest()[:16]}.bin"
    with contextlib.suppress(FileNotFoundError):
        return path.read_bytes()
    data = make()
    with contextlib.suppress(OSError):  # it is only made again next time
        for old in cache().glob(f"{name}-*.bin"):
            old.unlink(missing_ok=True)
        Folder(cache()).write(path.name, data)
    return data
