"""A student's progress over the whole course."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tetris_edu._course import LESSONS
from tetris_edu._exercises import EXERCISES, in_lessons
from tetris_edu._language import N_, _, ngettext
from tetris_edu._text.markup import BAD, GOOD, Note, paragraphs, to_html

_MARKS = {"passed": ("✓", GOOD), "unattempted": ("·", "gray")}
_LEGEND = N_("✓ passes, ✗ does not pass yet, · is not written, and (brackets) mark an extra exercise.")


@dataclass(frozen=True, repr=False)
class Progress:
    statuses: Mapping[str, str]  # by exercise
    notes: Sequence[str]

    def _title(self) -> str:
        core = [status for name, status in self.statuses.items() if EXERCISES[name].core]
        return ngettext(
            "{passed} of the {count} function of the game is yours.",
            "{passed} of the {count} functions of the game are yours.",
            len(core),
        ).format(passed=core.count("passed"), count=len(core))

    def _rows(self) -> dict[str, list[tuple[str, str]]]:
        rows: dict[str, list[tuple[str, str]]] = {}
        for number, lesson in enumerate(LESSONS):
            for exercise in (each for each in in_lessons([number]) if each.name in self.statuses):
                sign, color = _MARKS.get(self.statuses[exercise.name], ("✗", BAD))
                text = f"{sign} {exercise.name}" if exercise.core else f"{sign} ({exercise.name})"
                rows.setdefault(lesson, []).append((text, color))
        return rows

    def __repr__(self) -> str:
        rows = [f"{lesson}: {'  '.join(text for text, _color in row)}" for lesson, row in self._rows().items()]
        return paragraphs(self._title(), "\n".join(rows), _(_LEGEND), *self.notes)

    def _repr_html_(self) -> str:
        chip = '<span style="display:inline-block;margin:2px;padding:0 8px;border:2px solid {1}">{0}</span>'
        rows = "".join(
            f'<div><span style="display:inline-block;width:140px">{lesson}</span>'
            f"{''.join(chip.format(*item) for item in row)}</div>"
            for lesson, row in self._rows().items()
        )
        return Note(self._title(), "", html=rows + to_html(paragraphs(_(_LEGEND), *self.notes)))._repr_html_()
