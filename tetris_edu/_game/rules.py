"""What a game does differently from the article's: the modern rules, and a student's choices, which are rules too."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from tetris_edu._course import did_you_mean
from tetris_edu._language import N_, _, sentences
from tetris_edu.modern import modern_score, srs_cells, srs_rotate
from tetris_edu.region import Board
from tetris_edu.shapes import Piece, Shape

Changes = Mapping[str, object]  # what stands instead of some of the course's names. A Program links it like those.
Level = Callable[[], int]  # the game's, now

KEYS = ("left", "right", "down", "rotate", "drop")
NORMAL_SPEED = 0.5  # seconds a row
_FASTER_EACH_LEVEL = 0.8


class Probe(NamedTuple):
    """How detours.py finds a right answer that goes round a rule. The messages are about the function {name}."""

    changes: Changes
    calls: Literal["painting", "moves", "landings"]
    why: str
    why_not_called: str = ""  # instead, if it never calls the changed function {other}


@dataclass(frozen=True, eq=False)
class Rule:
    name: str
    changes: Callable[[Level], Changes] = lambda level: {}
    brings: Sequence[str] = ()  # the student's functions that only this rule calls
    unused: Sequence[str] = ()  # those that no longer run, beside the ones that it changes
    key: str = ""  # which it adds
    pace: Callable[[int, int], float] | None = (
        None  # from the lines and the level, a row's time as a share of the usual
    )
    probe: Probe | None = None
    start_again: Callable[[], None] | None = None  # only if it runs a student's code: called before each game


class Rules:
    def __init__(self, rules: Iterable[Rule] = ()) -> None:
        self._rules = {rule.name: rule for rule in rules}
        self.keys = KEYS + tuple(rule.key for rule in self if rule.key)
        self.brings = [name for rule in self for name in rule.brings]
        self.unused = {name for rule in self for name in rule.unused} | self.changes().keys()

    def __iter__(self) -> Iterator[Rule]:
        return iter(self._rules.values())

    def __contains__(self, name: str) -> bool:
        return name in self._rules

    def changes(self, level: Level = lambda: 1) -> dict[str, object]:
        return {name: new for rule in self for name, new in rule.changes(level).items()}

    @property
    def sure(self) -> "Rules":
        """Those that cannot fail, because they run none of a student's code."""
        return Rules(rule for rule in self if not rule.start_again)


_SRS_SHAPES = {shape: tuple(tuple(srs_cells(Piece(shape, turn, 0, 0))) for turn in range(4)) for shape in range(1, 8)}


def _kicks(level: Level) -> Changes:
    def spawn(shape: Shape) -> Piece:
        return Piece(shape, 0, 3, 0)

    def try_rotate(board: Board, piece: Piece) -> Piece:
        return srs_rotate(board, piece, 1)

    return {"SHAPES": _SRS_SHAPES, "piece_cells": srs_cells, "spawn": spawn, "try_rotate": try_rotate}


def _levels(level: Level) -> Changes:
    def score_for(lines: int) -> int:
        return modern_score(min(lines, 4), level())  # a board that is passed in can start with more full rows

    return {"score_for": score_for}


def _pace_of_level(lines: int, level: int) -> float:
    return _FASTER_EACH_LEVEL ** min(max(level - 1, 0), 99)


_WHY = N_('Your `{name}` is right for the article\'s rules, but not for the rule "{rule}".')
_NOT_CALLED = N_('Your `{name}` is right, but it does not call `{other}`, which the rule "{rule}" changes.')
MODERN = Rules(
    [
        Rule("bag", brings=["take_from_bag"]),
        Rule("ghost", brings=["ghost_cells"]),
        Rule(
            "kicks",
            _kicks,
            ["srs_rotate"],
            unused=["rotate_piece"],
            key="rotate_back",
            probe=Probe(_kicks(lambda: 1), "moves", _WHY, _NOT_CALLED),
        ),
        Rule("hold", brings=["swap_hold"], key="hold"),
        Rule(
            "levels",
            _levels,
            ["level_for", "modern_score"],
            pace=_pace_of_level,
            probe=Probe(_levels(lambda: 3), "landings", _WHY, _NOT_CALLED),
        ),
    ]
)


def chosen_rules(rules: str | Iterable[str]) -> Rules:
    known = [rule.name for rule in MODERN]
    if not isinstance(rules, Iterable):
        raise TypeError(
            _('rules is "modern", or a list of some of {known}. It is {rules!r}.').format(known=known, rules=rules)
        )
    names = [rules] if isinstance(rules, str) else list(rules)
    for name in names:
        if name not in [*known, "modern"]:
            unknown = _("There is no rule {name!r}.").format(name=name)
            choice = _('The rules are {known}; "modern" is all five.').format(known=known)
            raise ValueError(sentences(unknown, did_you_mean(str(name), known), choice))
    return Rules(rule for rule in MODERN if rule.name in names or "modern" in names)
