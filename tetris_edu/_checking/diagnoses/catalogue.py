"""Detectors that compare an answer with its exercise's own slips, and hold their words against its code.

A `drop_piece` that falls one row behaves like the slip "one_step", which has two causes: an `if` for a `while`, and a
`return` inside the loop. The repair that was found says which one this answer has. If the repair is of a third kind,
the student gets what was seen, and that repair's advice. With no repair, they get each cause that their code can have.
"""

from dataclasses import replace

from tetris_edu._checking.diagnoses.diagnosis import Diagnosis, Failure
from tetris_edu._checking.diagnoses.lines import repaired
from tetris_edu._checking.diagnoses.repairs import Proof
from tetris_edu._checking.exercise import OTHERWISE, Slip, Symptom
from tetris_edu._language import sentences
from tetris_edu._running.watchdog import many_calls


@many_calls()
def _behaves_like(failure: Failure, slip: Slip) -> bool:
    twins = map(failure.runner, slip.programs)
    return any(all(twin(trial.case).key == trial.got.key for trial in failure.misses_first) for twin in twins)


def known_slip(failure: Failure) -> Diagnosis | None:
    for slip in failure.exercise.slips:
        if (not slip.symptom or slip.symptom(failure.trials)) and _behaves_like(failure, slip):
            return _with_its_cause(failure, slip)
    return None


def known_symptom(failure: Failure) -> Diagnosis | None:
    """The case that is shown must have the symptom too: with two slips, the other one may be its cause."""
    for slip in failure.exercise.slips:
        if slip.symptom and slip.symptom(failure.trials) and slip.symptom([failure.shown]):
            if _is_about_another_slip(failure, slip.symptom):
                return repaired(failure)
            return _with_its_cause(failure, slip)
    return None


def _is_about_another_slip(failure: Failure, symptom: Symptom) -> bool:
    """Is the symptom still there after the repair, whose line will be marked?"""
    if not failure.search or not failure.repair or not failure.repair.names_the_slip:
        return False
    after = failure.search.shown_with(failure.repair.edit)
    return bool(after and after.failed and not after.got.fault and symptom([after]))


def _with_its_cause(failure: Failure, slip: Slip) -> Diagnosis:
    if not slip.causes or not failure.search:
        return Diagnosis(slip.id, slip.title, slip.message)
    repair = failure.repair
    if repair and repair.proof > Proof.NEARER:
        for kinds, cause in slip.causes.items():
            if repair.edit.slip in kinds.split():
                return Diagnosis(slip.id, slip.title, sentences(slip.seen, cause))
        is_plainer = repair.names_the_slip and repair.edit is failure.small_fix
        if (is_plainer or OTHERWISE not in slip.causes) and (found := repaired(failure)):
            return replace(found, detail=sentences(slip.seen, found.detail))
        return Diagnosis(slip.id, slip.title, sentences(slip.seen, slip.causes.get(OTHERWISE, "")))
    possible = {OTHERWISE, *(edit.slip for edit in failure.search.small_edits)}
    causes = [cause for kinds, cause in slip.causes.items() if kinds.split()[0] in possible]
    return Diagnosis(slip.id, slip.title, sentences(slip.seen, *causes))
