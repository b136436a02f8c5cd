import logging
import os
import shutil
from collections import Counter

import pytest
from hypothesis import settings
from lab import LAPTOP, Lab, NoBrowser, chromium, free_port
from marionette_driver.marionette import Marionette
from sites import serving
from sweeps import IN_FULL

from tetris_edu._language import ENGLISH, use
from tetris_edu._pictures import preferences

# The tests start hundreds of kernels, servers and graders. With no bytecode kept, each compiles its libraries again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def english_afterwards():
    """A command, or a lesson's first box, chooses the language of its whole process."""
    yield
    use(ENGLISH)


@pytest.fixture(scope="module")
def browser():
    try:
        with chromium() as browser:
            yield browser
    except NoBrowser as reason:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(reason))


@pytest.fixture
def firefox(tmp_path):
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        (pytest.fail if os.environ.get("CI") and shutil.which("apt-get") else pytest.skip)("no Firefox on PATH")
    prefs = {"browser.download.folderList": 2, "browser.download.dir": str(tmp_path)}
    log = str(tmp_path / "firefox.log")
    browser = Marionette(bin=program, port=free_port(), headless=True, prefs=prefs, gecko_log=log)
    try:
        browser.start_session()
        frame = browser.execute_script("return [outerWidth - innerWidth, outerHeight - innerHeight]")
        width, height = LAPTOP["viewport"].values()
        browser.set_window_rect(width=width + frame[0], height=height + frame[1])
        yield browser
    finally:
        browser.cleanup()


@pytest.fixture(scope="module")
def running_lab(browser, tmp_path_factory):
    with Lab(browser, tmp_path_factory.mktemp("lab")) as lab:
        yield lab


@pytest.fixture
def lab(running_lab, request):
    failures = request.session.testsfailed
    yield running_lab
    errors = [error for notebook in running_lab.notebooks for error in notebook.browser_errors]
    running_lab.close_notebooks(keep_a_page=request.session.testsfailed == failures)
    (running_lab.root / preferences.FILE).unlink(missing_ok=True)
    assert errors == []


def pytest_addoption(parser):
    parser.addoption("--site", action="store_true", help="also build the static site, and test it in browsers")
    parser.addoption("--long", action="store_true", help="also run the tests that are marked long")


def pytest_collection_modifyitems(config, items):
    for item in items:
        if item.get_closest_marker("long") and not (IN_FULL or config.getoption("--long", False)):
            item.add_marker(pytest.mark.skip(reason="a long test: add --long to run it, as CI does"))
        # Real browsers wait by the clock, on CI's shared cores. A second try is listed in the summary.
        if os.environ.get("CI") and {"browser", "firefox"} & set(getattr(item, "fixturenames", ())):
            item.add_marker(pytest.mark.flaky(reruns=1))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_terminal_summary(terminalreporter):
    """Last of all, one line for each reason to skip. `-rs` would give one for each test."""
    yield
    reasons = Counter(
        report.longrepr[2].removeprefix("Skipped: ") for report in terminalreporter.stats.get("skipped", [])
    )
    for reason, count in reasons.most_common():
        terminalreporter.write_line(f"Skipped {count}: {reason}")


@pytest.fixture(scope="session")
def downloads(request):
    if not request.config.getoption("--site", False):
        pytest.skip("the site's tests download 85 MB and take about 25 minutes: add --site to run them")


@pytest.fixture(scope="session")
def site(downloads, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("host")) as site:
        yield site.build()


class _Raising(logging.Handler):
    def emit(self, record):
        raise record.exc_info[1]


# A detector that fails is hidden from students, and must not be hidden from us.
DETECTORS_LOG = logging.getLogger("tetris_edu._checking.diagnoses")
DETECTORS_LOG.setLevel(logging.DEBUG)
DETECTORS_LOG.addHandler(_Raising())
