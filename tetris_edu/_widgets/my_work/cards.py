"""What the work panel says, as HTML."""

import html
from collections.abc import Iterable, Mapping

from tetris_edu._backup.restoring import Done
from tetris_edu._backup.work_file import WorkFile
from tetris_edu._backup.zips import Work
from tetris_edu._language import _, listed, ngettext
from tetris_edu._notebooks.collection import Problem
from tetris_edu._text.markup import Note, code, inline_html

_MOST_NOTES = 8
_TONES = {"good": "var(--good)", "bad": "var(--bad)", "ask": "var(--dim)"}


def _card(tone: str, title: str, *parts: str, buttons: Mapping[str, str] | None = None) -> str:
    """The buttons are labels, by what they ask the panel to do."""
    labels = {"close": _("Close")} if buttons is None else buttons
    row = "".join(f'<button type="button" data-do="{do}">{label}</button>' for do, label in labels.items())
    return Note(title, "", _TONES[tone], html=f"{''.join(parts)}<footer>{row}</footer>")._repr_html_()


def _text(*sentences: str, style: str = "") -> str:
    return "".join(f'<p class="{style}">{inline_html(sentence)}</p>' for sentence in sentences if sentence)


def _list(lines: Iterable[str]) -> str:
    return f"<ul>{''.join(f'<li>{inline_html(line)}</li>' for line in lines)}</ul>"


def _summary(file: WorkFile | None) -> str:
    if file is None:
        return _("Removed")
    if file.is_damaged:
        return _("Damaged")
    if not file.is_notebook:
        size = len(file.data)
        return ngettext("A helper file of {size:,} byte", "A helper file of {size:,} bytes", size).format(size=size)
    count = file.answers
    if file.writings and count:
        both = ngettext(
            "{count} answer in code, and {words} in words", "{count} answers in code, and {words} in words", count
        )
        return both.format(count=count, words=file.writings)
    if file.writings:
        return _("No answers in code, and {words} in words").format(words=file.writings)
    return ngettext("{count} answer", "{count} answers", count).format(count=count) if count else _("No answers")


def _line(path: str, file: WorkFile | None) -> str:
    return _("{file}: {summary}").format(file=code(path), summary=_summary(file))


def _left_out(problems: list[Problem]) -> str:
    lines = [problem.told(code) for problem in problems]
    if len(lines) > _MOST_NOTES:
        lines[_MOST_NOTES:] = [_("Other files that are left out: {count}.").format(count=len(lines) - _MOST_NOTES)]
    return _text(_("These are left out:")) + _list(lines) if lines else ""


def _warnings(files: Iterable[WorkFile | None]) -> str:
    lines = []
    for file in filter(None, files):
        if file.is_damaged:
            lines.append(_("{file} is damaged. Show this to your teacher.").format(file=code(file.path)))
        retyped = _(
            "In {file}, the code box with `{name}` has become a text box, so Python cannot run it. "
            'Open that notebook, and press "Undo" at the top, or copy the answer into a code box.'
        )
        lines += [retyped.format(file=code(file.path), name=name) for name in sorted(file.answers_as_text)]
    return _text(*lines, style="warning")


def on_binder() -> str:
    return _("This is Binder. It forgets everything after 10 minutes without activity. Download your work often.")


def stand_in() -> str:
    return "<p><b>" + html.escape(_("Run this code box to go on where you stopped.")) + "</b></p>"


def no_name() -> str:
    return _card("ask", _("Type your name first."), _text(_("Your teacher needs it on the zip.")))


def refused(error: Exception) -> str:
    return _card("bad", _("That did not work. Nothing has changed."), f"<p>{html.escape(str(error))}</p>")


def save_first(unsaved: list[str]) -> str:
    return _("This could not be saved: {files}. Save it with Ctrl+S, and then start again.").format(
        files=listed(unsaved)
    )


def stopped(error: Exception) -> str:
    advice = _text(_("None of your work is lost. Ask your teacher for help, and then try again."))
    return _card("bad", _("Not every file could be written."), f"<p>{html.escape(str(error))}</p>", advice)


def downloaded(file_name: str, work: Work, unsaved: list[str] | None) -> str:
    blank = [path for path, file in work.files.items() if file.is_handed_out and not (file.answers or file.writings)]
    lines = [_line(path, file) for path, file in work.files.items() if path not in blank]
    if blank:
        lines.append(_("Notebooks with no answers yet: {count}").format(count=len(blank)))
    where = _text(
        _("Look for {file} in your downloads. Keep it, and hand it in. It holds:").format(file=code(file_name))
    )
    warnings = _warnings(work.files.values())
    body = warnings, where, _list(lines), _left_out(work.left_out)
    if unsaved is None:
        advice = _('This page cannot save for you. Choose "File > Save Notebook" in each notebook, and download again.')
        return _card("ask", _("This zip holds only what you have saved."), _text(advice, style="warning"), *body)
    if unsaved or any(path.lower().endswith(".ipynb") for path, _why in work.left_out):
        advice = _('{file} could not be saved. Choose "File > Save Notebook" there, and then download again.')
        lines = [advice.format(file=code(path)) for path in unsaved]
        return _card("bad", _("Some of your work is not in this zip."), _text(*lines, style="warning"), *body)
    if warnings:
        return _card("bad", _("Your zip is ready, but it has a problem."), *body)
    return _card("good", _("Your zip is ready."), *body, _text(_("If you change anything, download it again.")))


def is_it_yours(owner: str, known: str, is_typed: bool) -> str:
    if is_typed:
        doubt = _("But your name is {name}. Is this the right zip?").format(name=code(known))
    else:
        doubt = _("But the work here is from {name}. Go on only if this zip is yours.").format(name=code(known))
    buttons = {"restore anyway": _("It is mine: restore it"), "close": _("Cancel")}
    return _card(
        "bad", _("This zip belongs to {name}.").format(name=code(owner)), _text(doubt, style="warning"), buttons=buttons
    )


def _changes(done: Done, can_reload: bool) -> str:
    lines = [_line(path, file) for path, file in done.changes.items()]
    advice = _("If one of these notebooks is open, close it now without saving. Then open it again.")
    return _list(lines) + _warnings(done.changes.values()) + _text("" if can_reload else advice, style="warning")


def restored(work: Work, done: Done, can_reload: bool) -> str:
    owner, notes = work.owner.name, _left_out(work.left_out)
    if not done.changes:
        return _card("ask", _("All that is in this zip is here already."), _warnings(work.files.values()), notes)
    title = _("The zip of {name} is restored.").format(name=code(owner)) if owner else _("The zip is restored.")
    told = [
        _("What came from the zip of {name} is taken out.").format(name=code(other.name))
        for other in dict.fromkeys(done.taken_out)
    ]
    told.append(_("Your work here and the zip's are now one. Where a box differed, the other version is under it."))
    buttons = {"continue": _("Go on with the lesson"), "undo": _("Undo"), "close": _("Close")}
    return _card("good", title, _changes(done, can_reload), _text(*told), notes, buttons=buttons)


def undone(done: Done, can_reload: bool) -> str:
    if not done.step:
        return _card("ask", _("There is no restore to undo."))
    kept = _text(
        _("What you typed after it is still here. The files as they were are in the folder {folder}.").format(
            folder=code(done.step)
        )
    )
    return _card("good", _("The restore is undone."), _changes(done, can_reload), kept)
