"""What the work panel says, as HTML."""

import html
from collections.abc import Iterable, Mapping

from tetris_edu._backup.history import Changes
from tetris_edu._backup.owners import Owner
from tetris_edu._backup.restoring import FileSides, Plan, Side
from tetris_edu._backup.work_file import WorkFile
from tetris_edu._backup.zips import Work
from tetris_edu._notebooks.collection import Problem
from tetris_edu._text.markup import Note, code, inline_html, listed

BINDER = "This is Binder. It forgets everything after 10 minutes without activity. Download your work often."
BROWSER = "Your work is only in this browser, on this computer. Download it at the end of each lesson."
NO_DRIVE = (
    "Python cannot reach your saved lessons here, so it cannot make or restore a zip. Ask your teacher for an https "
    "link. To keep this lesson, choose File, then Download."
)
STAND_IN = "<p><b>Run this code box to see your marks, and to download or restore your work.</b></p>"
_MOST_NOTES = 8
_TONES = {"good": "var(--good)", "bad": "var(--bad)", "ask": "var(--dim)"}
_SIDES: dict[Side, str] = {"here": "Keep what is here", "zip": "Use the zip", "before": "Go back to what you had"}
_SAVE_FIRST = 'This page cannot save for you. Choose "File > Save Notebook" in each open notebook before you go on.'


def _card(tone: str, title: str, *parts: str, buttons: Mapping[str, str] | None = None) -> str:
    """The buttons are labels, by what they ask the panel to do."""
    row = "".join(f'<button type="button" data-do="{do}">{label}</button>' for do, label in (buttons or {}).items())
    card = Note(title, "", _TONES[tone], html=f"{''.join(parts)}<footer>{row}</footer>")
    return f"<form>{card._repr_html_()}</form>"


def _text(*sentences: str, style: str = "") -> str:
    return "".join(f'<p class="{style}">{inline_html(sentence)}</p>' for sentence in sentences if sentence)


def _list(lines: Iterable[str]) -> str:
    return f"<ul>{''.join(f'<li>{inline_html(line)}</li>' for line in lines)}</ul>"


def _summary(file: WorkFile | None) -> str:
    if file is None:
        return "No such file"
    if file.is_damaged:
        return "Damaged"
    if not file.is_notebook:
        return f"A helper file of {len(file.data):,} bytes"
    code_part = {0: "No answers", 1: "1 answer"}.get(len(file.answers), f"{len(file.answers)} answers")
    return f"{code_part} in code, and {file.writings} in words" if file.writings else code_part


def _left_out(problems: list[Problem]) -> str:
    lines = [f"{code(path)} {reason}." for path, reason in problems]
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
            'Tap or click that box, and choose "Code" in the menu at the top of the notebook.'
            for name in file.answers_as_text
        ]
    return _text(*lines, style="warning")


NO_NAME = _card("ask", "Type your name first.", _text("Your teacher needs it on the zip."))


def refused(error: Exception) -> str:
    return _card("bad", "That did not work. Nothing has changed.", f"<p>{html.escape(str(error))}</p>")


def save_first(unsaved: list[str]) -> str:
    return f'This could not be saved: {listed(unsaved)}. Choose "File > Save Notebook" there, and then start again.'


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


def _option(row: FileSides, side: Side) -> str:
    file, name = row.versions[side], html.escape(row.path)
    ticks = f" ({file.ticks} ✓)" if file and file.ticks else ""
    lines = [f"<b>{_SIDES[side]}</b>", _summary(file) + ticks]
    others = [other for other in row.versions.values() if other and other is not file and other.answers]
    only = [f"`{answer}`" for answer in (file.answers if file else ()) if all(answer not in o.answers for o in others)]
    if side == "here" and row.unwanted and (owner := row.unwanted[-1].owner.name):
        lines.append(inline_html(f"This came from the zip of {code(owner)}."))
    elif only and others and file and not file.task and side != row.proposed:
        lines.append(inline_html(f"Only this one has {listed(only)}."))
    button = f'<input type="radio" name="{name}" value="{side}"{" checked" if side == row.proposed else ""}>'
    return f"<label>{button}<span>{'<br>'.join(lines)}</span></label>"


def _has_answers_here(row: FileSides) -> bool:
    here = row.versions["here"]
    return bool(here and here.answers)


def _choices(plan: Plan, can_save: bool) -> str:
    rows = "".join(
        f'<div role="radiogroup" aria-label="{html.escape(row.path)}">{inline_html(code(row.path))}'
        f"<div>{''.join(_option(row, side) for side in row.versions)}</div></div>"
        for row in sorted(plan.rows, key=_has_answers_here, reverse=True)  # so that these are seen without scrolling
    )
    advice = "The side with more done is chosen. You can choose another. Nothing is lost: what is replaced is kept."
    if any(row.unwanted for row in plan.rows):
        advice += " Answers from the zip that you restored before do not count."
    return _text(advice) + f'<div class="rows">{rows}</div>' + _text("" if can_save else _SAVE_FIRST, style="warning")


def preview(plan: Plan, me: Owner, can_save: bool) -> str:
    assert plan.work
    owner, notes = plan.work.owner, _left_out(plan.work.left_out)
    title = f"This zip belongs to {code(owner.name)}." if owner.name else "This zip does not say whose it is."
    tone, doubt = "ask", ""
    if not owner.may_be(me):
        tone, doubt = "bad", _text(f"But your name is {code(me.name)}. Is this the right zip?", style="warning")
    elif not me.name and (earlier := [restore.owner.name for row in plan.rows for restore in row.unwanted]):
        doubt = _text(
            f"Before, you restored the zip of {code(earlier[-1])}. Go on only if this one is yours.", style="warning"
        )
    if not plan.rows:
        same = _text("It has nothing that is not here already, so there is nothing to restore.")
        return _card(tone, title, doubt, same, _warnings(plan.work.files.values()), notes)
    buttons = {"confirm": "Restore", "cancel": "Cancel"}
    return _card(tone, title, doubt, _choices(plan, can_save), notes, buttons=buttons)


def undo_preview(plan: Plan, can_save: bool) -> str:
    name = plan.history.restores[-1].owner.name
    title = f"Undo the restore of the zip of {code(name)}?" if name else "Undo the last restore?"
    return _card("ask", title, _choices(plan, can_save), buttons={"confirm": "Undo", "cancel": "Cancel"})


def done(plan: Plan, changes: Changes, step: str, can_reload: bool) -> str:
    if not changes:
        return _card("ask", "Nothing has changed.", _text("You kept everything that was here."))
    lines = [f"{code(path)}: {_summary(file) if file else 'Removed'}" for path, file in changes.items()]
    parts = [_list(lines), _warnings(changes.values())]
    if can_reload:
        parts.append(_text('Now choose "Run > Run All Cells", so that Python knows these answers.'))
    else:
        advice = "If one of these notebooks is open, close it now without saving. Then open it again."
        parts.append(_text(advice, style="warning"))
    if any(row.versions["here"] for row in plan.rows if row.path in changes):
        parts.append(_text(f"What was here before is in the folder {code(step)}."))
    if not plan.work:
        return _card("good", "The restore is undone.", *parts)
    owner = plan.work.owner.name
    title = f"The zip of {code(owner)} is restored." if owner else "The zip is restored."
    return _card("good", title, *parts, buttons={"undo": "Undo"})
