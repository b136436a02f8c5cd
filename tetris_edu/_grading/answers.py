"""What a confined Python does with a job: it runs one student's answers. jobs.py is the other side."""

import ast
import base64
import contextlib
import functools
import json
from collections.abc import Callable
from itertools import islice
from pathlib import Path

from tetris_edu._checking.trials import expectations, expected_on
from tetris_edu._course import CLOSING_TASK, LESSONS
from tetris_edu._exercises import EXERCISES, in_lessons
from tetris_edu._grading.jobs import CLOSING, LINE, NO_ANSWER, STARTED, Job, Mark
from tetris_edu._grading.trials import mark_task
from tetris_edu._language import language, languages, speaking, use
from tetris_edu._notebooks import exercise_file
from tetris_edu._notebooks.copies import blank_lesson, blank_notebook
from tetris_edu._notebooks.files import code_cells
from tetris_edu._notebooks.reader import Reader
from tetris_edu._notebooks.statements import Statement, statements_in
from tetris_edu._running.watchdog import SECONDS
from tetris_edu._text.markup import shorten

_STEPS_TO_SPARE = 20_000  # for an answer whose failure would not count
_MOST_SHOWN = 6000  # characters of an answer


def warm_up(folder: Path) -> None:
    """Mark the lessons once, so that every student's Python has their cases ready, and each language's given boxes."""
    for code in languages():
        with speaking(code):
            for name in (*LESSONS, CLOSING_TASK):
                for cell in code_cells(blank_notebook(name)):
                    statements_in(cell)
    for lesson in range(len(LESSONS)):
        for exercise in in_lessons([lesson]):
            steps_of(exercise.solution)
            cells = [*code_cells(blank_lesson(lesson)), f"{exercise.header}\n    return None"]
            mark(Job({"a": [cells]}, {exercise.name: ["a"]}), folder, SECONDS, lambda mark: None)


def prepare(setup: str) -> None:
    """The setup is JSON: the teacher's language, and their file of exercises if there is one. Raises BadExercise."""
    code, exercises = json.loads(setup)
    use(code)
    case, expected = expectations(EXERCISES["clear_rows"])[-1]
    if expected_on(EXERCISES["clear_rows"], case).key != expected.key:  # better no marks than a class of zeros
        raise RuntimeError("This Python does not work.")
    exercise_file.use(exercises)


def mark(job: Job, folder: Path, seconds: float, tell: Callable[[Mark], None]) -> None:
    """Tell a mark for each version up to the first that passes, and a blank one when an exercise has no more."""
    _lay_out(job, folder)
    with speaking(language()):  # the teacher's, whatever a student's `my_work(language=...)` chooses
        _mark_exercises(job, folder, seconds, tell)


def _mark_exercises(job: Job, folder: Path, seconds: float, tell: Callable[[Mark], None]) -> None:
    def may_run(statement: Statement) -> bool:
        tell(Mark(name, LINE, source=statement.source))
        return statement.source not in job.left_out

    exercises = [EXERCISES[name] for name in job.candidates if name != CLOSING]
    reader, is_fresh = Reader(exercises, job.code, job.helpers, folder, may_run), True
    for name, paths in job.candidates.items():
        if name == CLOSING:
            mark_task(job, folder, seconds, may_run, tell)
            is_fresh = False
            continue
        exercise = EXERCISES[name]
        for version in islice(reader.versions(exercise, paths), job.failed.get(name, 0), None):
            tell(found := Mark(name, STARTED, path=version.path, source=shorten(version.source, _MOST_SHOWN)))
            result = version.judge(seconds) if is_fresh else None
            if result is None and not version.passes(seconds, _STEPS_TO_SPARE):
                return  # an earlier answer may have spoilt this Python, so a failure counts only in a fresh one
            is_fresh = False
            if result is None or result.passed:
                is_model = steps_of(version.definition.source) == steps_of(exercise.solution)
                tell(found._replace(status="passed", is_model=is_model))
                break
            tell(found._replace(status=NO_ANSWER) if result.status == "unattempted" else found.with_result(result))
        else:
            tell(Mark(name))


def _lay_out(job: Job, folder: Path) -> None:
    files = {path: base64.b64decode(data) for path, data in job.files.items()}
    for path in [*job.code, *job.tasks, *files]:
        with contextlib.suppress(OSError, ValueError):  # no file can have that name
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            if path in files:
                (folder / path).write_bytes(files[path])


@functools.lru_cache(maxsize=256)
def steps_of(definition: str) -> list[str]:
    """A function's statements, less its docstring, comments and layout."""
    with contextlib.suppress(SyntaxError, ValueError, RecursionError):
        [function] = ast.parse(definition).body
        if isinstance(function, ast.FunctionDef):
            return [ast.unparse(step) for step in function.body[ast.get_docstring(function) is not None :]]
    return []
