"""The site's own pages, and those that hold JupyterLite. A lesson's card is read from its notebook."""

import base64
import re
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
import mistune

from tetris_edu._course import LESSONS, TASKS_FOLLOW
from tetris_edu._exercises import in_lessons
from tetris_edu._grading.jobs import Limits
from tetris_edu._language import _, language, names
from tetris_edu._language import pages as translated
from tetris_edu._notebooks.additions import Addition
from tetris_edu._notebooks.copies import PAGES, blank_notebook, paper_files, reference_files
from tetris_edu._notebooks.entries import PICTURES
from tetris_edu._notebooks.exercise_file import ExerciseFile
from tetris_edu._notebooks.files import Notebook, cells_of, source_of
from tetris_edu._notebooks.handout import handed_out
from tetris_edu._pyodide.archives import Files
from tetris_edu._text.markup import shorten

_PLAY = LESSONS[7]  # a notebook that opens with no picture borrows this lesson's picture of the game


class Tile(NamedTuple):
    name: str
    label: str  # such as "Lesson 4"
    title: str
    summary: str
    picture: bytes
    mention: str  # in a sentence
    exercises: list[str]  # those that everybody does. A task has none.

    @property
    def file(self) -> str:
        return f"{self.name}.ipynb"


def _card(name: str) -> Tile:
    top = blank_notebook(name)["cells"][0]
    heading, summary, *_rest = source_of(top).split("\n\n")
    *label, title = re.split(r": |：", heading.removeprefix("# "), maxsplit=1)
    [picture] = (top.get("attachments") or blank_notebook(_PLAY)["cells"][0]["attachments"]).values()
    exercises = in_lessons(number for number, lesson in enumerate(LESSONS) if lesson == name)
    return Tile(
        name,
        "".join(label),
        title,
        re.sub(r"[*`]", "", summary),
        base64.b64decode("".join(picture["image/png"])),
        _("lesson {number}: {title}").format(number=LESSONS.index(name), title=title) if name in LESSONS else title,
        [exercise.name for exercise in [each for each in exercises if each.core] or exercises],
    )


def lesson_titles() -> list[str]:
    return [_card(name).title for name in LESSONS]


def _teachers_card(file: str, notebook: Notebook, exercises: Sequence[str]) -> Tile:
    """Its title is the notebook's first heading, and its summary the paragraph under that."""
    text = "\n\n".join(cell.source for cell in cells_of(notebook) if not cell.is_code)
    name, top = file.removesuffix(".ipynb"), re.match(r"\s*#+ +(.+)\s*((?:[^#\n].*\n?)*)", text)
    title, summary = (re.sub(r"[*`]", "", part).strip() for part in (top.groups() if top else (name, "")))
    mention = _("class task: {title}").format(title=(title := shorten(title, 80)))
    return Tile(name, _("Class task"), title, shorten(summary, 200), _card(_PLAY).picture, mention, [*exercises])


def _reference(template: jinja2.Template, mark: str) -> Files:
    """Each Markdown page as an HTML page of the same name, where web/lesson.js sends a lesson's links."""
    files = {path.replace(PICTURES, PICTURES + mark): data for path, data in reference_files().items()}
    for name in PAGES:
        text = files.pop(name).decode().replace(".md)", f"{mark}.html)").replace(f"{PICTURES}/", f"{PICTURES}{mark}/")
        page = template.render(title=text.partition("\n")[0].removeprefix("# "), html=mistune.html(text))
        files[name.replace(".md", f"{mark}.html")] = page.encode()
    return files


def environment(*more: Path) -> jinja2.Environment:
    loader = jinja2.FileSystemLoader([Path(__file__).parent / "templates", *more])
    return translated.templates(loader)


def pages(
    lessons: list[int],
    configs: dict[str, dict[str, Any]],
    assets: str,
    added: Sequence[Addition] = (),
    solutions: bool = True,
    in_class: str = "",
    is_usual: bool = True,
) -> Files:
    """In the language of the moment. Only the site's usual one has plain names: the others' are like index.zh.html.

    `assets` is the folder with the course's scripts and its Python. `in_class` names what a class is handed.
    """
    templates, mark = environment(), "" if is_usual else f".{language()}"
    templates.globals |= {"in_class": in_class, "assets": assets, "mark": mark}
    templates.globals |= {"language": language(), "languages": names()}
    cards = [_card(name) for name in handed_out(lessons)]
    cards += [_teachers_card(each.name, each.notebook, each.exercises) for each in added if each.notebook]
    texts = {"index": templates.get_template("front.html").render(root=".", cards=cards, version=version("tetris-edu"))}
    texts["marking"] = templates.get_template("marking.html").render(
        root=".",
        cards=list(map(_card, LESSONS)),
        exercises=next((ExerciseFile.from_bytes(each.name, each.data) for each in added if not each.notebook), None),
        tasks_follow=TASKS_FOLLOW,
        limits=Limits(),
        solutions=solutions,
    )
    for app, config in configs.items():
        texts[f"{app}/index"] = templates.get_template("app.html").render(root="..", app=app, config=config)
    # To open a page by its language's name is to choose that language, so the usual one has that name too.
    files = {f"{name}{each}.html": text.encode() for name, text in texts.items() for each in (mark, f".{language()}")}
    files |= {f"{assets}/{card.name}{mark}.png": card.picture for card in cards}
    files |= {path.replace(".html", f"{mark}.html"): data for path, data in paper_files(keys=solutions).items()}
    return files | _reference(templates.get_template("reference.html"), mark)
