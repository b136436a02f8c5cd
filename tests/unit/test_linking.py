"""What the names in an answer refer to."""

import pytest
from student import function, run

from tetris_edu import Game, check
from tetris_edu._course import FUNCTIONS, taught_by
from tetris_edu._exercises import EXERCISES

FLY = "def try_move(board, piece, dx, dy): return piece._replace(x=7)"
# Ways to keep the course's try_move, each with the call that reaches it.
KEPT = {
    "a variable": ("go = try_move", "go"),
    "a dict": ("T = {'go': try_move}", "T['go']"),
    "nested lists": ("T = [[(1, try_move)]]", "T[0][0][1]"),
    "a set": ("T = {try_move}", "next(iter(T))"),
    "a list that holds itself": ("T = [try_move]\nT.append(T)", "T[0]"),
    "a lambda in a dict": ("T = {'go': lambda *a: try_move(*a)}", "T['go']"),
    "a partial": ("import functools\ngo = functools.partial(try_move)", "go"),
    "a namespace": ("import types\nT = types.SimpleNamespace(go=try_move)", "T.go"),
    "a named tuple": ("import collections\nT = collections.namedtuple('T', 'go')(try_move)", "T.go"),
    "an attribute": ("class K: pass\nT = K()\nT.go = try_move", "T.go"),
    "a dataclass": (
        "import dataclasses as d\n@d.dataclass(frozen=True)\nclass K:\n go: object\nT = K(try_move)",
        "T.go",
    ),
    "a method": ("class K:\n def go(self, *a): return try_move(*a)", "K().go"),
    "a bound method": ("class K:\n def go(self, *a): return try_move(*a)\ngo = K().go", "go"),
    "a static method": ("class K:\n go = staticmethod(try_move)", "K.go"),
    "a property": ("class K:\n go = property(lambda self: try_move)\nT = K()", "T.go"),
    "a base class": (
        "class B:\n def go(self, *a): return try_move(*a)\nclass K(B):\n def go(self, *a): return super().go(*a)",
        "K().go",
    ),
    "a cached helper": ("import functools\n@functools.cache\ndef pick(): return try_move\npick()", "pick()"),
    "a closure": ("def make(table): return lambda *a: table[0](*a)\ngo = make([try_move])", "go"),
}


@pytest.mark.parametrize(("cell", "call"), KEPT.values(), ids=KEPT)
def test_a_function_is_linked_wherever_it_is_kept(cell, call):
    names = run(cell, f"def after_key(board, piece, key): return {call}(board, piece, -1, 0)", FLY)
    (game := Game(names["after_key"], names["try_move"])).press("left")
    assert game.piece.x == 7
    (game := Game(names["after_key"])).press("left")
    assert game.piece.x == 3


def test_data_is_shared_with_the_notebook_and_between_functions():
    names = run(
        "log, combo = [], 0\nclass Count:\n    n = 0\n    def add(self): self.n += 1\ncount = Count()",
        "def score_for(lines):\n    global combo\n    combo += 1\n    count.add()\n    return 0",
        "def spawn(shape):\n    log.append(combo)\n    return Piece(shape, 0, 4, 0)",
    )
    Game(names["score_for"], names["spawn"]).press("drop")
    assert (names["log"], names["count"].n) == ([0, 1], 1)


def test_a_new_function_can_call_the_old_one_under_another_name():
    game = Game(function("old = score_for\ndef score_for(lines): return old(lines) + 5"))
    game.press("drop")
    assert game.score == 5


def test_a_name_is_taught_in_the_lesson_of_its_exercise():
    for lesson in range(10):
        exercises = {name for name, exercise in EXERCISES.items() if exercise.lesson <= lesson}
        assert taught_by(lesson) & FUNCTIONS.keys() == exercises & FUNCTIONS.keys()


@pytest.mark.parametrize("name", ["can_enter", "has_landed", "features", "srs_fits", "State", "DIRECTIONS"])
def test_a_later_lessons_name_is_the_students_own_in_the_check_and_in_the_game(name):
    theirs = function(
        f"def {name}(board, x, y): return is_inside(x, y) and board[y, x] == EMPTY\n"
        f"def collides(board, piece): return not all({name}(board, x, y) for x, y in piece_cells(piece))"
    )
    assert check(theirs).passed
    game = Game(theirs, function(EXERCISES["has_landed"].solution))
    for _ in range(25):
        game.tick()
    assert game.board[19].any()


@pytest.mark.parametrize(
    "cell",
    [
        "score_for = lambda n: 10 * n",
        "def mine(n): return 10 * n\nscore_for = mine",
        "import functools, operator\nscore_for = functools.partial(operator.mul, 10)",
        "def twice(f): return lambda n: 2 * f(n)\n@twice\ndef score_for(n): return 5 * n",
    ],
)
def test_an_answer_is_known_by_the_name_that_it_is_given(cell):
    names = run(cell, "from tetris_edu import Game, check\nresult, game = check(score_for), Game(score_for)")
    assert names["result"].passed and "score_for" in names["game"]._program.theirs


def test_one_of_the_courses_functions_can_be_the_answer_to_another():
    assert run("from tetris_edu import check\nis_game_over = collides\nresult = check(is_game_over)")["result"].passed


def test_a_module_beside_the_notebook_is_the_students_and_a_library_is_not_wherever_it_is(tmp_path, monkeypatch):
    for folder, name in [(tmp_path, "my_helpers"), (tmp_path / "lib", "some_library")]:
        folder.mkdir(exist_ok=True)
        (folder / f"{name}.py").write_text("def fail():\n    return 1 / 0\n")
        monkeypatch.syspath_prepend(folder)
    monkeypatch.chdir(tmp_path)
    theirs, library = (
        check(function(f"import {name}\ndef score_for(lines): return {name}.fail()")).message
        for name in ("my_helpers", "some_library")
    )
    assert "in fail, line 2" in theirs and "in fail" not in library
