"""The manual's links lead somewhere, and its Chinese pages keep up with the English."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("README*.md"), ROOT / "CHANGELOG.md", *ROOT.glob("docs/**/*.md")])
ENGLISH_OF = {ROOT / "README.zh.md": ROOT / "README.md"}
ENGLISH_OF |= {page: ROOT / "docs" / page.name for page in sorted(ROOT.glob("docs/zh/*.md"))}


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def prose_of(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text(encoding="utf-8"))


def headings_of(page):
    return re.findall(r"(?m)^(#+) (.*)", prose_of(page))


def commands_of(page):
    found = re.findall(r"(?:python course\.py|tetris-edu) [^`#\n]+", page.read_text(encoding="utf-8"))
    return [command.strip() for command in found]


def leads_somewhere(link, page):
    path, _hash, anchor = link.partition("#")
    target = page.parent / path if path else page
    if not anchor or not target.exists():
        return target.exists()
    as_github_names_them = [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for _, title in headings_of(target)]
    return anchor in as_github_names_them


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_every_link_leads_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)]+)\)", prose_of(page))
    assert [link for link in links if not leads_somewhere(link, page)] == []


@pytest.mark.parametrize("page", ENGLISH_OF, ids=name_of)
def test_a_chinese_page_has_the_headings_and_commands_of_the_english(page):
    english = ENGLISH_OF[page]
    assert [level for level, _ in headings_of(page)] == [level for level, _ in headings_of(english)]
    wanted = [each if each.endswith(" test") else f"{each} --language zh" for each in commands_of(english)]
    assert commands_of(page) == wanted
