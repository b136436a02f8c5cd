"""Names the slip in an answer that has failed.

The first detector that finds something wins, and the surest come first: a wrong name is worse than none. A `collides`
with `return False` inside its loop behaves exactly like the catalogue's "first_cell_only", so it gets that exercise's
own words. With a second slip beside that one it behaves like nothing known, and `loose_structure` still sees the
`return`. Where no detector knows the slip, repairs.py looks for one or two small changes that make it pass.
"""

import logging
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from tetris_edu._checking.diagnoses import bad_values, behaviour, catalogue, errors, lines, odd_lines
from tetris_edu._checking.diagnoses.diagnosis import Detector, Diagnosis, Failure
from tetris_edu._checking.diagnoses.general import without_the_game
from tetris_edu._checking.diagnoses.next_action import next_action

_Found = TypeVar("_Found")

DETECTORS: list[Detector] = [
    errors.raise_left_in,
    odd_lines.parameter_order,
    odd_lines.kept_between_calls,
    behaviour.too_slow,
    odd_lines.meaningless_line,
    odd_lines.another_cells_variable,
    odd_lines.never_reached,
    odd_lines.value_thrown_away,
    catalogue.known_slip,
    odd_lines.parameter_replaced,
    behaviour.changed_argument,
    behaviour.missing_effect,
    errors.missing_return,
    errors.bad_result,
    errors.wrong_kind,
    errors.unknown_name,
    bad_values.bad_argument,
    bad_values.one_for_several,
    errors.known_error,
    errors.unknown_field,
    lines.wrong_layout,
    odd_lines.loose_structure,
    catalogue.known_symptom,
    behaviour.endless_loop,
    behaviour.opposite,
    odd_lines.unused_parameter,
    bad_values.mixed_kinds,
    bad_values.bad_index,
    errors.common_error,
    errors.part_for_whole,
    lines.one_small_change,
    odd_lines.value_not_used,
    behaviour.constant,
    errors.kind_of_trouble,
    lines.repaired,
]


def diagnose(failure: Failure) -> Diagnosis | None:
    found = next(filter(None, (_guarded(detect, failure) for detect in DETECTORS)), None)
    if found and not failure.exercise.is_about_the_game:
        found = without_the_game(found)
    if found and not found.detail and not found.line:
        found = replace(found, detail=_guarded(lines.where_a_step_is_missing, failure) or "")
    if found and not found.detail:
        if values_say := _guarded(bad_values.bad_index, failure) or _guarded(bad_values.mixed_kinds, failure):
            return replace(found, detail=values_say.detail)
    return found


def line_to_mark(failure: Failure, diagnosis: Diagnosis | None) -> int | None:
    return _guarded(lambda failure: lines.faulty_line(failure, diagnosis), failure)


def what_to_do(failure: Failure, line: int | None) -> str:
    """For an answer whose slip has no name."""
    return _guarded(lambda failure: next_action(failure, line), failure) or ""


def _guarded(look: Callable[[Failure], _Found | None], failure: Failure) -> _Found | None:
    """A detector that an answer surprises has found nothing. The verdict is known already, and must be shown."""
    try:
        return look(failure)
    except Exception:
        logging.getLogger(__name__).debug("A detector failed.", exc_info=True)  # which fails a test
        return None
