"""Names the slip in an answer that has failed.

The first detector that finds something wins, and the surest come first: a wrong name is worse than none. A `collides`
with `return False` inside its loop behaves exactly like the catalogue's "first_cell_only", so it gets that exercise's
own words. With a second slip beside that one it behaves like nothing known, and `loose_structure` still sees the
`return`.
"""

from tetris_edu._checking.diagnoses import behaviour, errors, repairs, source
from tetris_edu._checking.diagnoses.diagnosis import Detector, Diagnosis, Failure

DETECTORS: list[Detector] = [
    errors.raise_left_in,
    source.parameter_order,
    behaviour.too_slow,
    source.meaningless_line,
    behaviour.known_slip,
    behaviour.changed_argument,
    errors.missing_return,
    errors.bad_result,
    errors.unknown_name,
    errors.known_error,
    errors.unknown_field,
    source.loose_structure,
    behaviour.known_symptom,
    behaviour.endless_loop,
    behaviour.opposite,
    source.unused_parameter,
    repairs.one_small_change,
    behaviour.constant,
    errors.kind_of_trouble,
]


def diagnose(failure: Failure) -> Diagnosis | None:
    return next(filter(None, (detect(failure) for detect in DETECTORS)), None)
