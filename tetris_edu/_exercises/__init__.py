"""Every exercise, in one file a lesson, with its cases, hints and known slips; and the bug hunts. Private."""

from collections import Counter
from collections.abc import Iterable, Sequence, Set

from tetris_edu._checking.exercise import Exercise
from tetris_edu._checking.hunt import Hunt
from tetris_edu._exercises import (
    bot,
    challenges,
    collision,
    drawing,
    game,
    game_over,
    hunts,
    modern,
    region,
    save_and_clear,
    shapes,
    warm_up,
)

_FOUND = [
    value
    for module in (
        warm_up,
        region,
        shapes,
        drawing,
        collision,
        save_and_clear,
        game_over,
        game,
        modern,
        bot,
        challenges,
    )
    for value in vars(module).values()
]
_OURS = [value for value in _FOUND if isinstance(value, Exercise)]
EXERCISES = {each.name: each for each in sorted(_OURS, key=lambda each: each.lesson or 0)}
HUNTS = {value.name: value for value in vars(hunts).values() if isinstance(value, Hunt)}


def lesson_with_most(names: Set[str]) -> int | None:
    """The lesson of a notebook that defines these functions, whatever its file is called."""
    found = [EXERCISES[name] for name in sorted(names & EXERCISES.keys())]
    counts = Counter(exercise.lesson for exercise in found if exercise.lesson is not None)
    return next((lesson for lesson, _ in counts.most_common(1)), None)


def in_lessons(numbers: Iterable[int]) -> list[Exercise]:
    return [exercise for number in numbers for exercise in EXERCISES.values() if exercise.lesson == number]


def must_do(exercises: Sequence[Exercise]) -> dict[str, bool]:
    """Of one notebook's exercises, whether each is for everybody who opens it. In an extra lesson, all are."""
    return {exercise.name: exercise.core or not any(each.core for each in exercises) for exercise in exercises}
