"""Runs axe-core on a page. Call `assert_accessible(page)` last in a test: without axe-core it skips the rest."""

import os
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
RUN = """async parts => (await axe.run(parts.length ? parts : document, {resultTypes: ['violations']})).violations
    .flatMap(({id, nodes}) => nodes.map(node => `${id}: ${node.html.slice(0, 160)} ${node.failureSummary}`))"""
THEME = """theme => { if (document.body.dataset.jpThemeName != theme)
    jupyterapp.commands.execute('apputils:change-theme', {theme}) }"""
HAS_THEME = "theme => document.body.dataset.jpThemeName == theme && !document.querySelector('#jupyterlab-splash')"


def script():
    if not SCRIPT.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no axe-core: install Node.js, and run `npm ci`")
    return SCRIPT.read_text(encoding="utf-8")


def set_theme(page, theme):
    """The system's "light" or "dark", and Jupyter's too if this is Jupyter."""
    page.emulate_media(color_scheme=theme)
    if page.evaluate("'jupyterapp' in window"):
        page.evaluate(THEME, name := f"JupyterLab {theme.title()}")
        page.wait_for_function(HAS_THEME, arg=name)


def violations(page, *selectors):
    """Of any of axe's default rules, in these parts of the page or else in all of it."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {script()} }}")
    # Jupyter's body has no height, so axe would take all that is in it for hidden, and judge no color.
    page.evaluate("if (window.jupyterapp) document.body.style.minHeight = '100vh'")
    return page.evaluate(RUN, list(selectors))


def assert_accessible(page, *selectors):
    """In both themes. It leaves the page in the light one."""
    found = []
    for theme in ("dark", "light"):
        set_theme(page, theme)
        found += [f"({theme}) {violation}" for violation in violations(page, *selectors)]
    assert not found, "\n".join(found)
