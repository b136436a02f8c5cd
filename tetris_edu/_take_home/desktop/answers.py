"""What stands in the program for each exercise: the student's answer if it passes there, or else the course's."""

import ast
from collections.abc import Sequence, Set
from typing import Literal, NamedTuple

from tetris_edu._checking.exercise import Exercise
from tetris_edu._checking.judge import passes
from tetris_edu._course import CONSTANTS, FUNCTIONS, LESSON_OF, TASKS_FOLLOW
from tetris_edu._notebooks.helpers import Helpers
from tetris_edu._notebooks.replay import Run
from tetris_edu._notebooks.saved import SavedAnswers
from tetris_edu._notebooks.statements import statements_in
from tetris_edu._take_home.desktop.conversions import conversion
from tetris_edu._take_home.desktop.lines import CannotTravel
from tetris_edu._take_home.desktop.one_file import OneFile
from tetris_edu._take_home.excerpt import Excerpt, excerpt

Status = Literal["yours", "unwritten", "failing", "not alone"]
_OFFERED = {name for name in FUNCTIONS | CONSTANTS if LESSON_OF[name] <= TASKS_FOLLOW}


class Answer(NamedTuple):
    exercise: Exercise
    status: Status
    source: str = ""  # theirs, with what it needs
    conversion: str = ""
    need: str = ""  # which keeps theirs out of the program, if that is known


def answers_for(
    exercises: Sequence[Exercise], saved: SavedAnswers, reserved: Set[str], imports: Sequence[str]
) -> tuple[list[Answer], list[str]]:
    """With all the imports. An answer that breaks in the file is taken out, and the rest are put together again."""
    excerpts = {name: excerpt(saved.versions[name]) for name in saved.passing}
    while True:
        file = OneFile(_OFFERED, reserved, imports)
        answers = []
        for exercise in exercises:
            answers.append(_answer(exercise, saved, excerpts.get(exercise.name), file))
            file.written.add(exercise.name)
        if not (broken := _first_broken(answers, file.imports[len(imports) :], saved)):
            return [_converted(answer, saved) for answer in answers], file.imports
        del excerpts[broken]


def _answer(exercise: Exercise, saved: SavedAnswers, found: Excerpt | None, file: OneFile) -> Answer:
    name = exercise.name
    if name not in saved.passing:
        return Answer(exercise, "failing" if name in saved.paths else "unwritten")
    if not found:
        return Answer(exercise, "not alone")
    try:
        source = "\n\n\n".join(file.add(saved.versions[name], found))
        ast.parse(source)
    except CannotTravel as need:
        return Answer(exercise, "not alone", need=str(need))
    except (SyntaxError, RecursionError):
        return Answer(exercise, "not alone")
    return Answer(exercise, "yours", source)


def _first_broken(answers: Sequence[Answer], imports: Sequence[str], saved: SavedAnswers) -> str:
    """Runs the answers from the top, as Python will. One that is more than its `def` is then checked again."""
    run = Run(Helpers({}, ""))
    for name in FUNCTIONS:
        del run.names[name]
    run.run_all(statements_in("\n".join(["import random", "from typing import NamedTuple", *imports])))
    for exercise, status, source, *_ in answers:
        run.faults.clear()
        run.run_all(statements_in(source if status == "yours" else exercise.solution))
        if status == "yours" and (run.faults or not callable(run.names.get(exercise.name))):
            return exercise.name
    for exercise, status, source, *_ in answers:
        if status == "yours":
            version = saved.versions[exercise.name]
            is_alone = source == version.definition.with_comments and not version.moment.reach.names & run.names.keys()
            if not is_alone and not passes(exercise, run.names[exercise.name]):
                return exercise.name
    return ""


def _converted(answer: Answer, saved: SavedAnswers) -> Answer:
    if answer.status != "yours":
        return answer
    return answer._replace(conversion=conversion(answer.exercise, saved.passing[answer.exercise.name]))
