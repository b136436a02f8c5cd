"""A teacher's own exercise in a notebook: its definition, its check, and the ladder."""

import importlib
import re
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from student import run
from teacher import ANSWERS, FILE, RIGHT, define, forgotten_afterwards  # noqa: F401

from tetris_edu import check, hint, solution
from tetris_edu._checking.cell_errors import explained
from tetris_edu._checking.judge import judge
from tetris_edu._checking.puzzle import Puzzle, has_puzzle
from tetris_edu._exercises import EXERCISES
from tetris_edu._notebooks import exercise_file
from tetris_edu._notebooks.copies import blank_cell
from tetris_edu._notebooks.handout import NO_SOLUTIONS
from tetris_edu._running.values import difference, ordinary, source_of
from tetris_edu._widgets.my_work.panel import panel
from tetris_edu.lesson import exercise, puzzle, step_through

F = "def f(n):\n    return n + 1\n"


@pytest.fixture
def ours():
    exercise_file.use(FILE)
    return exercise_file.module_in_use()


@pytest.mark.parametrize(("name", "slip", "source"), ANSWERS, ids=[f"{name}-{slip}" for name, slip, _ in ANSWERS])
def test_an_answer_gets_its_verdict_its_slip_and_its_line(ours, name, slip, source):
    result = check(run(source)[name])
    marked = [number for number, line in enumerate(source.splitlines(), 1) if line.endswith("# here")]
    assert ("right" if result else str(result.mistake), [result.line] if result.line else []) == (slip, marked)
    if name not in ("mirrored", "at_the_top"):
        prose = re.sub(r"`[^`]*`|(?m:^    .*)", "", result.message)
        assert (
            not re.search(r"\b(game|board|cells?|piece|canvas|course)\b", prose) and "<img" not in result._repr_html_()
        )
    if result.status == "wrong":  # the stepper ends with the card's own sentence
        assert result.text.split("\n\n")[0] in repr(step_through(run(source)[name]))


@pytest.mark.parametrize("name", RIGHT)
def test_the_blank_the_solution_and_the_puzzle(ours, name):
    assert check(run(blank_cell(name))[name]).status == "unattempted"
    shown = re.sub(r"(?m)^    ", "", solution(name).text.rpartition("\n\n")[0])
    assert check(run(shown)[name]), "the solution shows all that it needs"
    assert check(run(RIGHT[name].replace(f"{name}(", f"broken_{name}("))[f"broken_{name}"]), "a copy is checked too"
    assert check(getattr(ours, name)).mistake == "borrowed"
    if has_puzzle(EXERCISES[name]):
        lines = Puzzle(EXERCISES[name])
        assert lines.test(lines.answer) and not lines.test(lines.answer[::-1])
    else:
        assert "has no puzzle" in repr(puzzle(name))


@pytest.mark.parametrize(
    "body",
    [
        "board[y] = 0\n    return board",
        "new = board[:]\n    new[y] = 0\n    return new",
        "return board.tolist()",
        "return board[:y]",
        "print(board)",
        "return board[y, 10]",
        "if board[y]: return board",
    ],
)
def test_a_teachers_exercise_about_a_board_gets_the_slip_and_the_advice_that_ours_does(body):
    model = EXERCISES["remove_row"].solution.replace("remove_row", "without_row")
    start = "from tetris_edu.region import *\nfrom tetris_edu.lesson import board_from\n"
    define(f"{start}{model}\nexercise(without_row, [(board_from('T......... IIIIIIIIII'), y) for y in (18, 19)])")
    ours, theirs = (
        judge(replace(EXERCISES[name], slips=[]), run(f"def {name}(board, y):\n    {body}")[name])
        for name in ("remove_row", "without_row")
    )
    assert (theirs.mistake, theirs.diagnosis.advice, theirs.line) == (ours.mistake, ours.diagnosis.advice, ours.line)


def test_a_table_that_is_filled_by_a_loop_and_a_string_of_several_lines():
    table = "WORDS = {}\nfor n in range(3):\n    WORDS[n] = 'a' * n\n"
    [made] = define(f"{table}def f(n):\n\tword = WORDS[n]\n\treturn word + '''\n  b'''\nexercise(f, [(1,), (2,)])")
    lines = Puzzle(made)
    assert check(run(made.whole_solution)["f"]) and lines.test(lines.answer)


def test_hints_come_one_at_a_time_and_may_be_left_out(ours):
    assert "Count." not in repr(hint("count_vowels")) and "Hint 2: Count." in repr(hint("count_vowels"))
    assert "has no hints" in repr(hint("double"))
    assert "hint(" not in repr(check(run("def double(n): return n")["double"]))


def test_no_solutions_covers_a_teachers_exercise(ours, tmp_path, monkeypatch):
    (tmp_path / NO_SOLUTIONS).touch()
    monkeypatch.chdir(tmp_path)
    assert "turned" in repr(solution("tally")) and "turned" in repr(puzzle("tally"))
    assert "counts.get" not in check(run(RIGHT["tally"])["tally"])._repr_html_()


def test_the_stepper_takes_any_arguments_and_draws_no_region_for_a_name(ours):
    tally, joined = (run(EXERCISES[name].solution)[name] for name in ("tally", "joined"))
    assert "gives the right result here" in repr(step_through(joined, ["x", "y"]))
    assert "has finished" in repr(step_through(tally, range(2)))
    assert "Give one value for each parameter" in repr(step_through(tally, 1, 2))
    assert not any(step["pictures"] for step in step_through(tally, [(1, 2)])._story["steps"])


def test_a_puzzle_shows_the_helpers_that_its_lines_use(ours):
    assert "def is_vowel(letter):" in puzzle("count_vowels").children[0].value


def test_an_error_outside_a_check_says_nothing_of_a_board():
    with pytest.raises(IndexError) as raised:
        run("np.zeros(3)[5]")
    assert "board" in explained(raised.value, set()).text
    assert "board" not in explained(raised.value, set(), is_about_the_game=False).text


def test_an_answer_cannot_spoil_the_cases(ours):
    spoiler = "def clear_diagonal(board):\n    for row in board:\n        row.append(1)\n    return 1"
    assert not check(answer := run(spoiler)["clear_diagonal"]) and step_through(answer)
    assert check(run(RIGHT["clear_diagonal"])["clear_diagonal"])


def test_a_file_can_be_edited_and_reloaded(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    text = "from tetris_edu.lesson import exercise\n{}exercise(f, cases=[(1,)])"
    (tmp_path / "reloaded.py").write_text(text.format(F))
    module = importlib.import_module("reloaded")
    assert check(run(F)["f"])
    (tmp_path / "reloaded.py").write_text(text.format("def f(n): return n + 200\n"))
    importlib.reload(module)
    del sys.modules["reloaded"]
    assert "should return `201`" in check(run(F)["f"]).message and "    return n + 200" in solution("f").text


def test_a_model_can_be_in_a_code_box_that_is_run_twice_or_inside_a_function():
    for _ in range(2):
        exercise(run(F)["f"], [(1,), (2,)])
    assert check(run(F)["f"])
    step = 3

    def stepped(n):
        more = n + step
        return more

    exercise(stepped, cases=((n,) for n in range(3)))
    lines = Puzzle(EXERCISES["stepped"])
    assert check(run("def stepped(n): return n + 3")["stepped"]) and lines.test(lines.answer)


def test_the_marks_show_the_teachers_exercises_of_this_notebook():
    exercise_file.use(FILE)
    cells = [blank_cell("cells_in"), RIGHT["double"], RIGHT["tally"]]
    assert list(panel().answer({"do": "list exercises", "cells": cells})["exercises"])[2:] == ["tally", "double"]


@pytest.mark.parametrize(
    ("model", "answer", "words"),
    [
        ("list(range(99))", "[*range(50), 0, *range(51, 99)]", "`result[50]` is `0`, and it should be `50`"),
        ("list(range(99))", "list(range(98))", "The length of `result` is 98, and it should be 99"),
        ("list(range(99))", "tuple(range(99))", "`result` is a tuple, and it should be a list"),
        ("set(range(99))", "set(range(1, 99))", "`result` does not have `0`"),
        ("dict.fromkeys(range(99))", "dict.fromkeys(range(100))", "`result` has `99`, which should not be there"),
        ("{'a': 'x' * 200}", "{'a': 'x' * 199 + 'y'}", '`result["a"][179:219]` is `"xxxxxxxxxxxxxxxxxxxxy"`'),
        ("np.ones((9, 9))", "np.ones((9, 8))", "has the size `(9, 8)`, and it should have the size `(9, 9)`"),
        ("'a  b'", "'a b'", 'returned `"a b"`, and it should return `"a␣␣b"`'),
        ("10**30", "10**30 + 1", "should return `1000000000000000000000000000000`"),
        ("1.5", "10**400", "should be `1.5`"),
        ("1", "10**9000", "far too large"),
        ("[1]", "(a := [], a.append(a))[0]", "far too large"),
    ],
)
def test_the_card_says_where_two_values_differ(model, answer, words):
    define(f"import numpy as np\ndef f(): return {model}\nexercise(f, cases=[()])")
    assert words in check(run(f"def f(): return {answer}")["f"]).message


_KEYS = st.none() | st.booleans() | st.integers() | st.text()
_VALUES = st.recursive(
    _KEYS | st.floats() | st.sets(_KEYS) | st.lists(st.floats()).map(np.array),
    lambda inner: st.lists(inner) | st.lists(inner).map(tuple) | st.dictionaries(_KEYS, inner),
    max_leaves=8,
)


@given(_VALUES, _VALUES)
def test_a_value_is_its_copy_and_its_spelling_and_comparing_is_symmetric(value, other):
    assert not difference(ordinary(value), value) and not difference(eval(source_of(value), {"np": np}), value)
    assert bool(difference(value, other)) == bool(difference(other, value))
    assert difference([value], (value,)) and difference([value, 1], [value, 1.000001])


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (F + "exercise(f)", "line 4: f has no cases"),
        (F + "exercise(f, cases={(1,): 2})", "must be a list, and their type is dict"),
        (
            F + "exercise(f, cases=[(1,), (2)])",
            "Case 2 of f is 2, not a tuple of arguments. For one argument, write (2,)",
        ),
        (F + "exercise(f, cases=[[1]])", "Case 1 of f is [1], not a tuple"),
        (F + "exercise(f, cases=[(1,), (1, 2)])", "Case 2 of f is (1, 2), which does not fit f(n)"),
        (F + "exercise(f, cases=[(print,)])", "Case 1 of f has a value of type builtin_function_or_method"),
        (F + "exercise(f, cases=[([0] * 200_000,)])", "Case 1 of f is too large"),
        (F + "import itertools\nexercise(f, cases=zip(itertools.count()))", "more than 500 cases"),
        (F + "exercise(f, cases=[(1,), ('a',)])", 'Case 2, f("a"), raises an error on line 3: TypeError'),
        (F + "exercise(f, cases=[(1,)], hints='Add.')", "hints of f must be a list of sentences"),
        (F + "exercise(f, cases=[(1,)], hints=[1])", "hints of f must be a list of sentences"),
        (F + "exercise(f(1), cases=[(1,)])", "got a value of type int"),
        (F + "exercise(f, cases=[(1,)])\n" * 2, "two exercises called f"),
        (F, "ours.py makes no exercise"),
        ("def f(n):\n    while n: pass\n    return 1\nexercise(f, [(0,), (1,)])", "Case 2, f(1), did not finish"),
        ("def f(n): return f(n)\nexercise(f, [(0,)])", "Case 1, f(0), has more than 240 calls inside each other"),
        (
            "import random\ndef f(): return random.random() < 0.5\nexercise(f, [()])",
            "Case 1, f(), does not do the same",
        ),
        ("def f(n, seen=[]):\n    seen += [n]\n    return len(seen)\nexercise(f, [(1,)])", "does not do the same"),
        ("N = 0\ndef f():\n    global N\n    N += 1\n    return N\nexercise(f, [(), ()])", "does not do the same"),
        ("def f(n): yield n\nexercise(f, [(1,)])", "cannot compare a value of type generator"),
        ("def f(n): n + 1\nexercise(f, [(1,)])", "Is a return missing?"),
        ("def f(): return input()\nexercise(f, [()])", "input() cannot be used here"),
        ("def f(): print('#' * 2000)\nexercise(f, [()])", "prints more than 1,500 characters"),
        ("def f(key=abs): return 1\nexercise(f, [()])", "The default for key in f"),
        ("f = lambda n: n\nexercise(f, [(1,)])", "<lambda> must be a plain function"),
        ("exercise(abs, [(1,)])", "abs must be a plain function"),
        ("import functools\n@functools.cache\n" + F + "exercise(f, [(1,)])", "cannot have a decorator"),
        ("from textwrap import dedent\nexercise(dedent, [(' a',)])", "dedent comes from another file"),
        ("def collides(n): return n\nexercise(collides, [(1,)])", "collides is one of the course's own names"),
        ("def check(n): return n\nexercise(check, [(1,)])", "check is one of the course's own names"),
        ("def _f(n): return n\nexercise(_f, [(1,)])", "cannot start with _"),
        ("import our_models", "Keep all that the exercises need in this one file"),
        ("def f(:", "ours.py, line 2: SyntaxError"),
        ("n = 1 / 0", "ours.py, line 2: ZeroDivisionError"),
    ],
)
def test_a_bad_definition_names_its_cause(source, words):
    with pytest.raises(ValueError, match=re.escape(words)):
        define(source)
    assert not any(known.lesson is None for known in EXERCISES.values())


@pytest.mark.parametrize("name", ["broken_rows", "broken_spawn"])
def test_an_exercise_whose_name_starts_as_a_copys_does_is_no_copy(name):
    source = F.replace("f(", f"{name}(")
    define(f"{source}exercise({name}, [(1,), (2,)])")
    result = check(run(source)[name])
    assert result.title == f"`{name}` is right." and "copy" not in result.message


@pytest.mark.parametrize("task", ['Say "yes" or "no"', r"Join them with \n, as in C:\Users.", 'Use """ in it.'])
def test_a_blank_keeps_any_docstring(task):
    define(f"def f(n):\n    {task!r}\n    return n\nexercise(f, [(1,), (2,)])")
    assert run(blank_cell("f"))["f"].__doc__ == task
