"""The card that shows the program. It is plain HTML, so it can be read and downloaded with no kernel."""

import base64
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape

from tetris_edu._language import N_, _, listed, sentences
from tetris_edu._notebooks.program_file import NAME
from tetris_edu._take_home.desktop.answers import Answer
from tetris_edu._take_home.desktop.text import Part, ProgramText
from tetris_edu._text.markup import GOOD, NEUTRAL, Note, code, paragraphs

_COURSES = {
    "unwritten": N_("These answers of yours were not found, so the program has the course's: {names}."),
    "failing": N_("These answers of yours do not pass yet, so the program has the course's: {names}."),
    "not alone": N_("These answers of yours work only in their notebooks, so the program has the course's: {names}."),
}
_BLANK = {
    "unwritten": N_("These answers of yours were not found, so they are blank: {names}."),
    "failing": N_("These answers of yours do not pass yet, so they are blank: {names}."),
    "not alone": N_("These answers of yours work only in their notebooks, so they are blank: {names}."),
}
# JupyterLab takes the address and the <style> out of a notebook that it does not trust. Then the sentence shows.
_DOWNLOAD = (
    "<style>.tetris-download[href] {{ display: inline-block !important }}"
    ".tetris-download[href] + p {{ display: none }}</style>"
    '<a class="tetris-download" download="{name}" href="data:text/x-python;base64,{data}" data-lm-suppress-shortcuts '
    'style="display:none;margin:2px 0 8px;padding:11px 14px;border-radius:6px;background-color:#232842;color:#f2f4ff;'
    'border:1px solid #aab2d8;font-weight:bold;text-decoration:none">{label}</a>'
    "<p>{again}</p>"
)
_BOX = "max-height:340px;overflow:auto;margin:0 0 6px;padding:4px 10px;background-color:rgba(128,128,128,0.1)"
_PRE = "margin:6px 0 12px 16px;white-space:pre-wrap;line-height:1.35;background-color:transparent"


@dataclass(frozen=True, repr=False)
class ProgramCard(Note):
    program: str = ""

    def __repr__(self) -> str:
        return paragraphs(self.title, self.text, self.program)


def card(program: ProgramText, file: str, where: str, notes: Sequence[str], with_solutions: bool) -> ProgramCard:
    """`where` says what became of the file, and the notes say why answers may be missing."""
    yours, total = sum(answer.status == "yours" for answer in program.answers), len(program.answers)
    title = _("This is your whole program, and {yours} of its {total} answers are yours.")
    if with_solutions or yours == total:
        how = _("To play, download the file, open it in IDLE or Thonny, and press F5. It needs NumPy.")
    else:
        how = _("The game cannot start until no function is blank.")
    return ProgramCard(
        title.format(yours=yours, total=total),
        paragraphs(sentences(where, how), *_not_yours(program.answers, with_solutions)),
        GOOD if file and yours == total else NEUTRAL,
        folded=(_("Where are my other answers?"), paragraphs(*notes)) if notes else None,
        html=_download(file or NAME, program.text) + _listing(program.parts),
        program=program.text,
    )


def _not_yours(answers: Sequence[Answer], with_solutions: bool) -> Iterator[str]:
    for status, sentence in (_COURSES if with_solutions else _BLANK).items():
        if names := [code(answer.exercise.name) for answer in answers if answer.status == status]:
            yield _(sentence).format(names=listed(names))
    for answer in answers:
        if answer.need:
            sentence = _("Your {name} uses {need}, which the program cannot have.")
            yield sentence.format(name=code(answer.exercise.name), need=code(answer.need))


def _download(name: str, text: str) -> str:
    label, again = _("Download {name}").format(name=name), _("To download the file, run this code box again.")
    return _DOWNLOAD.format(name=name, data=base64.b64encode(text.encode()).decode(), label=label, again=again)


def _listing(parts: Sequence[Part]) -> str:
    shown = "".join(
        f"<details{' open' if part.is_for_reading else ''}><summary data-lm-suppress-shortcuts><b>{part.heading}</b>"
        f'</summary><pre translate="no" style="{_PRE}">{_code(part.source)}</pre></details>'
        for part in parts
    )
    label = escape(_("Your program"))
    region = f'role="region" aria-label="{label}" tabindex="0" data-lm-suppress-shortcuts'
    return f'<div {region} style="{_BOX}">{shown}</div>'


def _code(source: str) -> str:
    lines = escape(source, quote=False).split("\n")
    return "\n".join(f"<b>{line}</b>" if line.startswith(("def ", "class ")) else line for line in lines)
