"""A puzzle in a notebook. The page moves the lines, and Python judges them."""

from dataclasses import replace

from ipywidgets import HTML

from tetris_edu._checking.exercise import Exercise
from tetris_edu._checking.puzzle import INDENTED, NO_WRONG_LINES, Puzzle, Row
from tetris_edu._language import _
from tetris_edu._text.markup import GOOD, Note, block, paragraphs, to_html
from tetris_edu._widgets.cells import CellWidget
from tetris_edu._widgets.channel import Connected, Message
from tetris_edu._widgets.sources import Script, sources


class Table(Connected):
    """Each reply holds all that the page shows."""

    _esm = Script("channel.js", "puzzle.js")
    _css = sources("colors.css", "puzzle.css")

    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__()
        self._puzzle = puzzle

    def answer(self, request: Message) -> Message:
        told = self._test([(at, depth) for at, depth in request["rows"]]) if request.get("rows") else {}
        puzzle = self._puzzle
        is_guided = puzzle.failures >= INDENTED
        lines = {at: puzzle.lines[at] for at in puzzle.offered}
        return told | {
            "header": puzzle.exercise.header,
            "goals": puzzle.exercise.goals,
            "lines": [
                {"at": at, "text": text, **({"depth": depth, "goal": goal} if is_guided else {})}
                for at, (text, depth, goal) in lines.items()
            ],
            "wrong": len(lines) - len(puzzle.answer),
            "rows": puzzle.rows,
            "placed": len(puzzle.placed),
        }

    def _test(self, rows: list[Row]) -> Message:
        puzzle, name = self._puzzle, self._puzzle.exercise.name
        failures, placed = puzzle.failures, puzzle.placed
        result = puzzle.test(rows)
        if result.passed:
            text = _(
                "Now write `{name}` yourself, in its own code box, without looking at these lines. Then run its check. "
                "The puzzle gives no mark: only your own function does."
            ).format(name=name)
            return {"solved": True, "html": Note(_("✓ These lines work."), text, GOOD)._repr_html_()}
        easier = ""
        if puzzle.placed != placed:
            easier = _("One more line is now in its right place, at the top. It stays there.")
        elif failures < puzzle.failures == INDENTED:
            easier = _("Each line now gets its right indentation by itself. You only need to find the order.")
        elif failures < puzzle.failures == NO_WRONG_LINES and puzzle.exercise.wrong_lines:
            easier = _("The wrong lines are now gone.")
        shown = replace(result, evidence=result.evidence and replace(result.evidence, line=""))
        if puzzle.rows == rows:  # the page still shows the function that was tested, and marks the line itself
            shown = replace(shown, listing=None)
        return {"html": shown._repr_html_(), "easier": easier, "marked": puzzle.row_at(rows, result.line)}


class PuzzleBox(CellWidget):
    def __init__(self, exercise: Exercise) -> None:
        self._puzzle = Puzzle(exercise)
        self._given = exercise.needs and paragraphs(_("The lines of this puzzle can use these:"), block(exercise.needs))
        super().__init__([*([HTML(to_html(self._given))] if self._given else []), Table(self._puzzle)])

    def _on_paper(self) -> str:
        task = _("Run this code box in a notebook to move these lines into order. Some of them may be wrong.")
        return paragraphs(self._given, task, block("\n".join(line.text for line in self._puzzle.lines)))

    def _stand_in(self) -> str:
        return to_html(self._on_paper())

    def __repr__(self) -> str:
        return self._on_paper()
