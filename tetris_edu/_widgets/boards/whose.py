"""The strip under a board: whose functions are running."""

from collections.abc import Collection, Mapping, Sequence

from tetris_edu._base.course import Function
from tetris_edu._base.markup import listed, paragraphs, to_html
from tetris_edu._student_code.answers import COPY, is_copy


def strip(
    names: Sequence[str], theirs: Mapping[str, Function], failing: Collection[str], notes: Sequence[str] = ()
) -> str:
    """HTML: a mark for each function, tall, half or flat. A click shows the names. What is amiss shows without one."""
    if copies := [f"`{COPY}{name}`" for name, function in theirs.items() if is_copy(function, name)]:
        return to_html(f"This runs your copy, {listed(copies)}. Your real answers and their marks do not change.")
    kinds = {name: "failing" if name in failing else "yours" if name in theirs else "course" for name in names}
    yours, not_yet, ours = (
        [f"`{name}`" for name in names if kinds[name] == kind] for kind in ("yours", "failing", "course")
    )
    marks = "".join(f'<i class="{kind}" title="{name}"></i>' for name, kind in kinds.items())
    summary = f"Yours ({len(yours)} of {len(names)})"
    if not yours and not not_yet:
        summary = "This runs only the course's functions."
    lists = paragraphs(_line("Yours", yours), _line("The course's", ours))
    amiss = paragraphs(_line("Yours too, but not passing the check yet", not_yet), *notes)
    return f"<details><summary>{marks}{summary}</summary>{to_html(lists)}</details>{to_html(amiss)}"


def _line(title: str, names: list[str]) -> str:
    return f"{title}: {', '.join(names)}" if names else ""
