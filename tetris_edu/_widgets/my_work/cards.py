"""What the work panel says, as HTML."""

import html
from collections.abc import Iterable, Mapping

from tetris_edu._backup.restoring import Done
from tetris_edu._backup.work_file import WorkFile
from tetris_edu._backup.zips import Work
from tetris_edu._language import listed
from tetris_edu._notebooks.collection import Problem
from tetris_edu._text.markup import Note, code, inline_html

BINDER = "This is Binder. It forgets everything after 10 minutes without activity. Download your work often."
STAND_IN = "<p><b>Run this code box to go on where you stopped.</b></p>"
_MOST_NOTES = 8
_TONES = {"good": "var(--good)", "bad": "var(--bad)", "ask": "var(--dim)"}


def _card(tone: str, title: str, *parts: str, buttons: Mapping[str, str] | None = None) -> str:
    """The buttons are labels, by what they ask the panel to do."""
    labels = {"close": "Close"} if buttons is None else buttons
    row = "".join(f'<button type="button" data-do="{do}">{label}</button>' for do, label in labels.items())
    return Note(title, "", _TONES[tone], html=f"{''.join(parts)}<footer>{row}</footer>")._repr_html_()


def _text(*sentences: str, style: str = "") -> str:
    return "".join(f'<p class="{style}">{inline_html(sentence)}</p>' for sentence in sentences if sentence)


def _list(lines: Iterable[str]) -> str:
    return f"<ul>{''.join(f'<li>{inline_html(line)}</li>' for line in lines)}</ul>"


def _summary(file: WorkFile | None) -> str:
    if file is None:
        return "Removed"
    if file.is_damaged:
        return "Damaged"
    if not file.is_notebook:
        return f"A helper file of {len(file.data):,} bytes"
    code_part = {0: "No answers", 1: "1 answer"}.get(file.answers, f"{file.answers} answers")
    return f"{code_part} in code, and {file.writings} in words" if file.writings else code_part


def _left_out(problems: list[Problem]) -> str:
    lines = [problem.told(code) for problem in problems]
    if len(lines) > _MOST_NOTES:
        lines[_MOST_NOTES:] = [f"Other files that are left out: {len(lines) - _MOST_NOTES}."]
    return _text("These are left out:") + _list(lines) if lines else ""


def _warnings(files: Iterable[WorkFile | None]) -> str:
    lines = []
    for file in filter(None, files):
        if file.is_damaged:
            lines.append(f"{code(file.path)} is damaged. Show this to your teacher.")
        lines += [
            f"In {code(file.path)}, the code box with `{name}` has become a text box, so Python cannot run it. "
            'Open that notebook, and press "Undo" at the top, or copy the answer into a code box.'
            for name in sorted(file.answers_as_text)
        ]
    return _text(*lines, style="warning")


NO_NAME = _card("ask", "Type your name first.", _text("Your teacher needs it on the zip."))


def refused(error: Exception) -> str:
    return _card("bad", "That did not work. Nothing has changed.", f"<p>{html.escape(str(error))}</p>")


def save_first(unsaved: list[str]) -> str:
    return f"This could not be saved: {listed(unsaved)}. Save it with Ctrl+S, and then start again."


def stopped(error: Exception) -> str:
    advice = _text("None of your work is lost. Ask your teacher for help, and then try again.")
    return _card("bad", "Not every file could be written.", f"<p>{html.escape(str(error))}</p>", advice)


def downloaded(file_name: str, work: Work, unsaved: list[str] | None) -> str:
    blank = [path for path, file in work.files.items() if file.is_handed_out and not (file.answers or file.writings)]
    lines = [f"{code(path)}: {_summary(file)}" for path, file in work.files.items() if path not in blank]
    if blank:
        lines.append(f"Notebooks with no answers yet: {len(blank)}")
    where = _text(f"Look for {code(file_name)} in your downloads. Keep it, and hand it in. It holds:")
    warnings = _warnings(work.files.values())
    body = warnings, where, _list(lines), _left_out(work.left_out)
    if unsaved is None:
        advice = 'This page cannot save for you. Choose "File > Save Notebook" in each notebook, and download again.'
        return _card("ask", "This zip holds only what you have saved.", _text(advice, style="warning"), *body)
    if unsaved or any(path.lower().endswith(".ipynb") for path, _ in work.left_out):
        lines = [
            f'{code(path)} could not be saved. Choose "File > Save Notebook" there, and then download again.'
            for path in unsaved
        ]
        return _card("bad", "Some of your work is not in this zip.", _text(*lines, style="warning"), *body)
    if warnings:
        return _card("bad", "Your zip is ready, but it has a problem.", *body)
    return _card("good", "Your zip is ready.", *body, _text("If you change anything, download it again."))


def is_it_yours(owner: str, known: str, is_typed: bool) -> str:
    if is_typed:
        doubt = f"But your name is {code(known)}. Is this the right zip?"
    else:
        doubt = f"But the work here is from {code(known)}. Go on only if this zip is yours."
    buttons = {"restore anyway": "It is mine: restore it", "close": "Cancel"}
    return _card("bad", f"This zip belongs to {code(owner)}.", _text(doubt, style="warning"), buttons=buttons)


def _changes(done: Done, can_reload: bool) -> str:
    lines = [f"{code(path)}: {_summary(file)}" for path, file in done.changes.items()]
    advice = "If one of these notebooks is open, close it now without saving. Then open it again."
    return _list(lines) + _warnings(done.changes.values()) + _text("" if can_reload else advice, style="warning")


def restored(work: Work, done: Done, can_reload: bool) -> str:
    owner, notes = work.owner.name, _left_out(work.left_out)
    if not done.changes:
        return _card("ask", "All that is in this zip is here already.", _warnings(work.files.values()), notes)
    title = f"The zip of {code(owner)} is restored." if owner else "The zip is restored."
    told = [f"What came from the zip of {code(other.name)} is taken out." for other in dict.fromkeys(done.taken_out)]
    told.append("Your work here and the zip's are now one. Where a box differed, the other version is under it.")
    buttons = {"continue": "Go on with the lesson", "undo": "Undo", "close": "Close"}
    return _card("good", title, _changes(done, can_reload), _text(*told), notes, buttons=buttons)


def undone(done: Done, can_reload: bool) -> str:
    if not done.step:
        return _card("ask", "There is no restore to undo.")
    kept = _text(f"What you typed after it is still here. The files as they were are in the folder {code(done.step)}.")
    return _card("good", "The restore is undone.", _changes(done, can_reload), kept)
