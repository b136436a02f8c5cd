"""Changes to whole lines: their order, their indentation, and their first word. Each undoes a kind of slip."""

import ast
from collections.abc import Iterator

from tetris_edu._checking.diagnoses.edits import Edit, changed
from tetris_edu._checking.diagnoses.reading import LOOPS, Source, is_words, names

Block = list[ast.stmt]
_WHOLE = slice(None)


def _edit(slip: str, statement: ast.stmt, *blocks: tuple[Block, Block]) -> Edit:
    """Each pair is a block, and the lines that it is to have."""
    return Edit(slip, statement.lineno, statement, [(block, _WHOLE, new) for block, new in blocks])


def _without(block: Block, statement: ast.stmt) -> tuple[Block, Block]:
    return block, [other for other in block if other is not statement] or [ast.Pass()]


def _with(block: Block, at: int, statement: ast.stmt) -> tuple[Block, Block]:
    return block, [*block[:at], statement, *block[at:]]


def line_edits(source: Source) -> Iterator[Edit]:
    for block in source.blocks():
        for at, statement in enumerate(block):
            if not is_words(statement) and not isinstance(statement, ast.FunctionDef):
                for slip, new in _rewritten(statement, source):
                    tag = "" if slip == "line_not_needed" else f"{type(new).__name__} {names(new, ast.Store)}"
                    yield Edit(slip, statement.lineno, statement, [(block, at, new)], tag)
                yield from _moved(block, at)
                yield from _moved_out(block, at)
                yield from _branches(block, at, source)


def _rewritten(statement: ast.stmt, source: Source) -> Iterator[tuple[str, ast.stmt]]:
    match statement:
        case ast.Expr(ast.Compare(target, [ast.Eq()], [value])) if hasattr(target, "ctx"):
            yield "compared_for_assigned", ast.Assign([changed(target, ctx=ast.Store())], value)
        case ast.Expr(value) if "canvas" not in names(value):  # painting has no result
            yield "result_not_kept", ast.Return(value)
            for name in names(value):
                yield "result_not_kept", ast.Assign([ast.Name(name, ast.Store())], value)
        case ast.Assign([ast.Name() as target], value) if source.is_in_loop(statement):
            yield "total_replaced", ast.AugAssign(target, ast.Add(), value)
        case ast.Break() | ast.Return() if source.is_in_loop(statement):
            yield "break_for_skip", ast.Continue()
            yield "break_for_skip", ast.Pass()
            if isinstance(statement, ast.Return) and sum(isinstance(o, LOOPS) for o in source.around(statement)) > 1:
                yield "return_for_break", ast.Break()
            return
        case ast.Continue() | ast.Pass() if source.is_in_loop(statement):
            yield "loop_goes_on", ast.Break()
        case ast.If(test, body, []):
            yield "if_for_while", ast.While(test, body, [])
    if isinstance(statement, ast.Assign | ast.AugAssign | ast.Expr | ast.Break | ast.Return | ast.If):
        yield "line_not_needed", ast.Pass()


def _depend(first: ast.stmt, second: ast.stmt) -> bool:
    """Can their order matter?"""
    if all(isinstance(line, ast.Assign) and names(line, ast.Store) for line in (first, second)):
        return bool({*names(first, ast.Store)} & {*names(second)} or {*names(second, ast.Store)} & {*names(first)})
    return not is_words(second)


def _moved(block: Block, at: int) -> Iterator[Edit]:
    """A line goes to another place in its block, or into a block that is inside that one."""
    statement = block[at]
    rest = block[:at] + block[at + 1 :]
    for to in range(max(at - 3, 0), min(at + 4, len(block))):
        # One place up is the same as the line above going one place down.
        if to not in (at, at - 1) and _depend(statement, block[to]):
            yield _edit("wrong_order", statement, (block, _with(rest, to, statement)[1]))
    if isinstance(statement, ast.Assign):
        for loop in (inner for later in block[at + 1 :] for inner in ast.walk(later) if isinstance(inner, LOOPS)):
            yield _edit("not_reset", statement, _with(loop.body, 0, statement))
            if isinstance(loop, ast.While) and {*names(statement, ast.Store)} & {*names(loop.test)}:
                yield _edit("not_updated", loop.body[-1], _with(loop.body, len(loop.body), statement))
    above = block[at - 1] if at else None
    while isinstance(above, ast.For | ast.While | ast.If):
        inner = above.orelse or above.body
        yield _edit("not_indented", statement, (block, rest), _with(inner, len(inner), statement))
        above = inner[-1]


def _moved_out(block: Block, at: int) -> Iterator[Edit]:
    """A line that is inside this statement goes before it, or after it."""
    outer = block[at]
    if isinstance(outer, LOOPS):
        for inner in (part.body for part in ast.walk(outer) if isinstance(part, LOOPS)):
            for statement in inner[:-1]:
                if isinstance(statement, ast.Assign):
                    yield _edit("reset_each_round", statement, _without(inner, statement), _with(block, at, statement))
    last = outer
    while isinstance(last, ast.For | ast.While | ast.If):
        inner = last.orelse or last.body
        last = inner[-1]
        slip = "return_in_loop" if isinstance(last, ast.Return) and isinstance(outer, LOOPS) else "indented_too_far"
        yield _edit(slip, last, _without(inner, last), _with(block, at + 1, last))


def _branches(block: Block, at: int, source: Source) -> Iterator[Edit]:
    if not isinstance(choice := block[at], ast.If):
        return
    match choice.orelse:
        case [ast.If() as second] if second.col_offset == choice.col_offset:
            yield _edit("elif_for_if", second, (choice.orelse, []), _with(block, at + 1, second))
        case [first, *_]:
            yield _edit("line_not_needed", first, (choice.orelse, []))
    if source.is_in_loop(choice) and not isinstance(choice.body[-1], ast.Return | ast.Break | ast.Continue):
        yield _edit("loop_goes_on", choice.body[-1], _with(choice.body, len(choice.body), ast.Break()))
    if source.is_in_loop(choice) and not choice.orelse:
        yield _edit("loop_goes_on", choice, (choice.orelse, [ast.Break()]))
    joined: list[tuple[Block, Block]] = []
    for end, following in enumerate(block[at + 1 :], at + 2):
        while len(choice.orelse) == 1 and isinstance(choice.orelse[0], ast.If):
            choice = choice.orelse[0]
        if choice.orelse or not isinstance(following, ast.If):
            return
        joined.append((choice.orelse, [following]))
        edit = _edit("if_for_elif", following, *joined, (block, block[: at + 1] + block[end:]))
        if following.orelse and following.orelse[0].col_offset > following.col_offset and len(joined) > 1:
            edit = edit._replace(slip="else_of_last_if", line=following.orelse[0].lineno - 1)
        yield edit
        choice = following
