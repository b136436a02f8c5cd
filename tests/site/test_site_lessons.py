"""The whole course on the built site: a zip from a laptop goes in, lessons run, and the zip comes out again."""

import json
import re

from hand_ins import grade, write
from keeping import download, restore
from sites import Computer
from stored import RIGHT_ANSWERS, WRONG_ANSWERS
from sweeps import IN_FULL, quarter
from work_panel import Panel, no_dialog

from tetris_edu._course import LESSONS
from tetris_edu._exercises import EXERCISES
from tetris_edu._notebooks.copies import blank_lesson, lesson_files, solved
from tetris_edu._notebooks.files import parse, source_of

FILES = [f"{name}.ipynb" for name in LESSONS]
RUN = range(len(LESSONS)) if IN_FULL else (0, 3, 7, 9)  # these have most kinds of board


def test_solved_lessons_run_and_their_zip_gets_every_mark(browser, site, tmp_path):
    notebooks = {file: json.dumps(solved(blank_lesson(number))).encode() for number, file in enumerate(FILES)}
    helper = {"ideas/王.py": "NAME = '王'\n".encode(), "ideas/dots.npy": bytes(range(256))}
    from_laptop = download(write(tmp_path / "laptop", notebooks | helper), "Ana")
    with Computer(browser, site, tmp_path / "profile") as computer:
        page, lesson = computer.front(), computer.lesson
        page.get_by_role("link", name="Download or restore my work").click()
        lesson.wait_ready()
        Panel(lesson).restore(from_laptop, "Ana")
        for number in RUN:
            page.wait_for_url(re.compile(FILES[number]))
            lesson.wait_ready()
            lesson.run_all()
            assert lesson.errors() == [] and no_dialog(lesson)
            exercises = {name for name, exercise in EXERCISES.items() if exercise.lesson == number}
            lesson.until(lambda: lesson.passed() == exercises)  # noqa: B023
            for index, cell in enumerate(lesson.cells()):
                if cell["cell_type"] == "code" and re.search(
                    r"^(\w+_board|my_game|game_so_far|play)\(", cell["source"], re.M
                ):
                    assert "stopped" not in lesson.board(index).area.inner_text()
            assert page.evaluate("[...document.querySelectorAll('.jp-Notebook img')].every(i => i.naturalWidth)")
            if number == 7:
                assert lesson.board("game_so_far(").shows("Yours (26 of 26")
            assert any(cell["source"].startswith("def broken_") for cell in lesson.cells())
            if number + 1 in RUN:
                lesson.cell(len(lesson.cells()) - 1).get_by_role("link", name="Lesson").click()
            elif number != RUN[-1]:
                page.get_by_role("link", name="All lessons").click()
                page.locator(f"[data-file='{FILES[RUN[RUN.index(number) + 1]]}'] a").click()
        assert len(computer.context.pages) == 1
        from_site = Panel(lesson).download("Ana")
        page.get_by_role("link", name="All lessons").click()
        right = sum(each.lesson in RUN and (each.core or each.lesson == 0) for each in EXERCISES.values())
        page.get_by_text(f"Exercises right: {right} of 41").wait_for()

    marks = grade(write(tmp_path / "class", {"Ana.zip": from_site}), tmp_path / "marks")["Ana"]
    assert {name for name, mark in marks.items() if mark == "1"} == set(EXERCISES)
    restore(from_site, home := write(tmp_path / "home", lesson_files()), "Ana")
    assert all((home / path).read_bytes() == data for path, data in helper.items())
    for number, (file, data) in enumerate(notebooks.items()):
        cells = zip(parse((home / file).read_bytes())["cells"], parse(data)["cells"], strict=True)
        assert [new["id"] for new, old in cells if source_of(new) != source_of(old)] == ["break"] * (number in RUN)


def test_stored_answers_get_the_verdicts_that_they_get_natively(browser, site, tmp_path):
    """tests/unit/test_slips.py holds this machine's Python to the same labels."""
    with Computer(browser, site, tmp_path) as computer:
        lesson = computer.open(FILES[0])
        assert lesson.verdicts(RIGHT_ANSWERS) == [(True, "None")] * len(RIGHT_ANSWERS)
        wrong = quarter(WRONG_ANSWERS, lambda answer: answer.name)  # naming a slip takes long here
        verdicts = zip(map(str, wrong), lesson.verdicts(wrong), strict=True)
        assert list(verdicts) == [(str(answer), (False, answer.note)) for answer in wrong]
