"""Building the site, with no download: the pins, the cache, the folder and the front page. test_site_* do the rest."""

import contextlib
import errno
import hashlib
import re
import shutil
import signal
import socket
import tomllib
from pathlib import Path

import pytest
from hand_ins import contents, notebook, write
from packaging.requirements import Requirement
from sites import serving

from tetris_edu._browser import build, deno
from tetris_edu._browser.pages import pages
from tetris_edu._cli import main
from tetris_edu._pyodide import downloads
from tetris_edu._pyodide.downloads import CannotBuild, Pin, fetch, pins

WHEEL, PACKAGE = (
    Pin("library", hashlib.sha256(data).hexdigest(), file)
    for file, data in [("a_b-1-py3-none-any.whl", b"wheel"), ("c-2.tgz", b"package")]
)


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    link = f'<a href="../../{WHEEL.file}#sha256=0">'.encode()
    write(tmp_path / "host", {"simple/a-b/index.html": link, WHEEL.file: b"wheel", "c/-/c-2.tgz": b"package"})
    with serving(tmp_path / "host") as host:
        monkeypatch.setenv("TETRIS_EDU_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("PIP_INDEX_URL", f"http://127.0.0.1:{host.port}/simple/")
        monkeypatch.setenv("NPM_CONFIG_REGISTRY", f"http://127.0.0.1:{host.port}")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        yield tmp_path / "host"


def test_a_file_is_fetched_once_and_again_if_the_kept_copy_is_damaged(mirror, capsys):
    fetch([WHEEL, PACKAGE])
    assert capsys.readouterr().out == f"Downloading 1 of 2: {WHEEL.file}\nDownloading 2 of 2: c-2.tgz\n"
    (mirror / WHEEL.file).unlink()
    PACKAGE.path.write_bytes(b"pack")
    fetch([WHEEL, PACKAGE])
    assert contents(downloads.cache()) == {WHEEL.file: b"wheel", PACKAGE.file: b"package"}


def test_a_file_with_other_contents_is_refused(mirror):
    (mirror / WHEEL.file).write_bytes(b"another wheel")
    with pytest.raises(CannotBuild, match="wrong SHA-256"):
        fetch([WHEEL])
    assert not WHEEL.path.exists()


def test_offline_it_lists_what_is_missing_and_writes_nothing(mirror, monkeypatch, tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("PIP_INDEX_URL", f"http://127.0.0.1:{closed.getsockname()[1]}")
        with pytest.raises(SystemExit, match="cannot be reached") as stop:
            main(["site", str(tmp_path / "out")])
    assert all(pin.file in str(stop.value) for pin in pins("app", "python", "library"))
    assert str(downloads.cache()) in str(stop.value) and not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("system", "machine", "tag"),
    [
        ("linux", "x86_64", "2_27_x86_64"),
        ("linux", "aarch64", "aarch64"),
        ("darwin", "arm64", "macosx_11_0_arm64"),
        ("darwin", "x86_64", "macosx_10_12_x86_64"),
        ("win32", "AMD64", "win_amd64"),
        ("win32", "ARM64", "win_amd64"),
    ],
)
def test_each_system_gets_its_own_deno(monkeypatch, system, machine, tag):
    monkeypatch.setattr(deno.sys, "platform", system)
    monkeypatch.setattr(deno.platform, "machine", lambda: machine)
    assert [tag in pin.file for pin in deno.wheel()] == [True]


def test_the_sites_widget_libraries_are_versions_that_the_course_allows():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    allowed = {wanted.name: wanted.specifier for wanted in map(Requirement, project["dependencies"])}
    pinned = dict(pin.file.split("-")[:2] for pin in pins("library", "widget", "extension"))
    shared = allowed.keys() & pinned.keys()
    assert shared >= {"anywidget", "ipycanvas", "ipylab", "ipywidgets", "numpy"}
    assert [name for name in shared if not allowed[name].contains(pinned[name], prereleases=True)] == []


@pytest.fixture
def quick(monkeypatch):
    """The real command, with small files in place of the downloaded ones."""
    monkeypatch.setattr(build, "fetch", lambda wanted: None)
    monkeypatch.setattr(build, "runtime", lambda solutions: {"course.bin": str(solutions).encode()})
    for name in ("parts", "lite", "workers", "settings"):
        monkeypatch.setattr(build, name, dict)
    return lambda out, *options: main(["site", str(out), *options])


def test_an_update_replaces_the_site_and_keeps_what_else_is_there(quick, tmp_path):
    own = {"CNAME": b"school.example", ".git/HEAD": b"main"}
    quick(write(tmp_path, own))
    write(tmp_path, late := {"notes.txt": b"mine"})
    quick(tmp_path, "--lessons", "1-2", "--no-solutions")
    files = contents(tmp_path)
    assert files.items() >= (own | late).items()
    assert sorted(path for path in files if path.endswith(".ipynb")) == [
        "files/01_region.ipynb",
        "files/02_shapes.ipynb",
    ]
    assert [data for path, data in files.items() if path.endswith("course.bin")] == [b"False"]


def test_a_site_keeps_each_choice_until_it_is_changed(quick, tmp_path):
    def built(*options):
        quick(tmp_path / "site", *options)
        files = contents(tmp_path / "site")
        [solutions] = [data for path, data in files.items() if path.endswith("course.bin")]
        return " ".join(sorted(path[6:8] for path in files if path.startswith("files/"))), solutions

    ours = write(tmp_path, {"loops.ipynb": notebook("x = 1")}) / "loops.ipynb"
    assert built("--lessons", "0-1", "--no-solutions", "--add", str(ours)) == ("00 01 lo", b"False")
    before = contents(tmp_path / "site")
    ours.unlink()
    built()
    assert contents(tmp_path / "site") == before
    assert built("--lessons", "7") == ("07 lo ma ri", b"False")
    assert built("--solutions") == ("07 lo ma ri", b"True")
    assert built("--add") == ("07 ma ri", b"True")


def test_a_site_keeps_its_language_and_holds_the_others(quick, tmp_path):
    for options, usual, other in [
        (["--language", "zh"], "zh", "en"),
        ([], "zh", "en"),
        (["--language=en"], "en", "zh"),
    ]:
        quick(tmp_path, "--lessons", "0", *options)
        files = contents(tmp_path)
        for page in ("index", "marking", "notebooks/index"):
            assert f'data-language="{usual}"'.encode() in files[f"{page}.html"]
            assert f'data-language="{other}"'.encode() in files[f"{page}.{other}.html"]
        assert f"glossary.{other}.html" in files and f"glossary.{usual}.html" not in files


@pytest.mark.parametrize("out", ["", "00_play.ipynb"])
def test_a_students_folder_is_never_built_over(quick, tmp_path, out):
    write(tmp_path, before := {"00_play.ipynb": b"mine"})
    with pytest.raises(SystemExit, match="00_play.ipynb"):
        quick(tmp_path / out)
    assert contents(tmp_path) == before


def test_a_full_disk_leaves_the_old_site_whole(quick, tmp_path, monkeypatch):
    def fill(folder, files):
        write(folder, dict([*files.items()][:3]))
        raise OSError(errno.ENOSPC, "No space left on device")

    quick(tmp_path)
    before = contents(tmp_path)
    monkeypatch.setattr(build, "write_folder", fill)
    with pytest.raises(SystemExit, match="No space left"):
        quick(tmp_path, "--no-solutions")
    assert contents(tmp_path) == before


@pytest.mark.parametrize(("module", "step"), [(build, "write_folder"), (shutil, "move"), (shutil, "rmtree")])
def test_ctrl_c_leaves_a_whole_site_and_nothing_else(quick, tmp_path, monkeypatch, module, step):
    def interrupted(*arguments, real=getattr(module, step), **keywords):  # noqa: B008
        signal.raise_signal(signal.SIGINT)
        return real(*arguments, **keywords)

    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell ignores it for a job in the background
    quick(tmp_path)
    before = contents(tmp_path)
    monkeypatch.setattr(module, step, interrupted)
    with contextlib.suppress(SystemExit):
        quick(tmp_path)
    assert contents(tmp_path) == before and not list(tmp_path.glob(".building*"))
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def test_the_foot_of_the_front_page_and_the_command_name_the_release(capsys):
    with pytest.raises(SystemExit):
        main(["--version"])
    assert capsys.readouterr().out == "tetris-edu 0.3.0\n"
    assert "tetris-edu 0.3.0" in pages([0], {}, "own")["index.html"].decode().partition("<footer>")[2]


def test_the_keys_to_the_paper_sheets_go_with_the_solutions(quick, tmp_path):
    def linked(page):
        return set(re.findall(r'href="paper/([^"]+)', (tmp_path / page).read_text(encoding="utf-8")))

    for options, expected in [([], {"sheets.html", "keys.html"}), (["--no-solutions"], {"sheets.html"})]:
        quick(tmp_path, *options)
        in_chinese = {name.replace(".html", ".zh.html") for name in expected}
        assert (linked("marking.html"), linked("marking.zh.html")) == (expected, in_chinese)
        assert contents(tmp_path / "paper").keys() == expected | in_chinese
        assert not linked("index.html")


def test_a_port_in_use_is_named(quick, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(SystemExit, match="another with --port"):
        quick(tmp_path, "--serve", "--port", str(taken.getsockname()[1]))


def test_the_front_page_links_to_each_lesson_with_its_picture():
    files = pages([0, 4, 9], {}, "own")
    page = files["index.html"].decode()
    assert re.findall(r'<h2><a href="notebooks/index.html\?path=(\w+)', page) == ["00_play", "04_collision", "09_bot"]
    assert [files[path][1:4] for path in re.findall(r'<img src="([^"]+)', page)] == [b"PNG"] * 3
    assert "collides try_move try_rotate drop_piece" in page and "http" not in page.replace("http-equiv", "")
