"""Which exercise or bug hunt a student means."""

from tetris_edu._base.course import did_you_mean
from tetris_edu._base.markup import code
from tetris_edu._exercises import EXERCISES, HUNTS
from tetris_edu._student_code import answers


def name_of(function: object) -> str:
    return answers.name_of(function, [*EXERCISES, *HUNTS])


def no_such(function: object, verb: str) -> str:
    """Why this names no exercise."""
    if not (name := name_of(function)):
        return (
            f"`{verb}` needs a function, and got a value of type {code(type(function).__name__)}. Give the name "
            f"alone, with no brackets after it: `{verb}(collides)`. If you did, a later code box has used that name "
            "for something else: run the code box with your `def` again."
        )
    advice = did_you_mean(name, [*EXERCISES, *HUNTS]) or " If your teacher made it, run the code box with its `import`."
    return f"There is no exercise called {code(name)}.{advice}"
