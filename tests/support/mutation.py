"""Small changes to a function's source, of the kinds that make a right answer wrong."""

import ast
import itertools

from tetris_edu.game import State
from tetris_edu.shapes import Piece

# Any member of a family can be written for any other.
OPERATORS = [
    (ast.Add, ast.Sub, ast.Mult, ast.FloorDiv, ast.Mod),
    (ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE),
    (ast.In, ast.NotIn),
    (ast.Is, ast.IsNot),
    (ast.And, ast.Or),
]
CONSTANTS = ("WIDTH", "HEIGHT", "SQUARE_SIZE", "EMPTY")
FIELDS = (Piece._fields, State._fields)
CALLS = [
    ("min", "max"),
    ("piece_cells", "srs_cells"),
    ("collides", "srs_fits", "can_enter", "has_landed"),
    ("drop_piece", "try_rotate"),
    ("score_for", "level_for"),
]

# What an expression can be turned into. It stands for the {}.
NUMBERS = ["{} + 1", "{} - 1", "-{}", "abs({})", "max({}, 1)", "min({}, 3)", "min({}, 18)", "0", "1"]
ITEMS = [f"list({{}})[{part}]" for part in ("1:", ":-1", ":1", "-1:", "::-1", "::2", ":3")]
CONDITIONS = ["True", "False", "not {}"]
BOARDS = [  # each overlooks one edge of the board, or one shape's cells
    *(f"{{}} * (np.arange(HEIGHT) != {y})[:, None]" for y in (0, 19)),
    *(f"{{}} * (np.arange(WIDTH) != {x})" for x in (0, 9)),
    *(f"{{0}} * ({{0}} != {shape})" for shape in (1, 7)),
]
PIECES = [f"{{0}}._replace(direction={{0}}.direction % {count})" for count in (1, 2, 3)]
BY_NAME = {
    "board": BOARDS,
    "piece": PIECES,
    "shape": ["{} + 1", "{} - 1", "min({}, 6)", "max({}, 2)"],
    "shapes": ["sorted({})", "{}[:20]"],
    "bag": ["sorted({})"],
    "weights": ["DELLACHERIE", "[int(w) for w in {}]", *(f"[*{{0}}[:{n}], 0, *{{0}}[{n + 1}:]]" for n in range(6))],
}


def mutants(source):
    """The source of each function that is one change away from this one, with no docstring."""
    [function] = ast.parse(source).body
    if ast.get_docstring(function):
        del function.body[0]
    original = ast.unparse(function)
    changes = Changes(function)
    found = dict.fromkeys(ast.unparse(mutant) for mutant in changes.below(function, in_loop=False))
    return [mutant for mutant in found if mutant != original]


def changed(node, **fields):
    return ast.copy_location(type(node)(**dict(ast.iter_fields(node)) | fields), node)


def spliced(items, index, *new, count=1):
    return [*items[:index], *new, *items[index + count :]]


def swaps(items):
    for first, second in itertools.combinations(range(len(items)), 2):
        yield spliced(spliced(items, first, items[second]), second, items[first])


def relatives(member, families):
    return [other for family in families if member in family for other in family if other != member]


def wrapped(node, templates):
    return [ast.parse(template.format(f"({ast.unparse(node)})"), mode="eval").body for template in templates]


class Changes:
    """Each method gives changed copies of a part of the function, and leaves the part itself as it was."""

    def __init__(self, function):
        nodes = list(ast.walk(function))
        names = [node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)]
        self.variables = tuple(dict.fromkeys([parameter.arg for parameter in function.args.args] + names))
        self.texts = [node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)]
        self.ending = function.body[-1] if isinstance(function.body[-1], ast.Return) else ast.Return(None)

    def below(self, node, in_loop):
        for field, child in ast.iter_fields(node):
            if isinstance(child, list) and child and isinstance(child[0], ast.stmt):
                others = self.block(child, in_loop or (field == "body" and isinstance(node, ast.For | ast.While)))
            elif isinstance(child, list):
                others = [spliced(child, n, other) for n, item in enumerate(child) for other in self.part(item)]
            elif field == "func" and isinstance(child, ast.Name):
                others = [ast.Name(name) for name in relatives(child.id, CALLS)]
            elif field in ("iter", "test"):
                others = [*self.part(child), *wrapped(child, ITEMS if field == "iter" else CONDITIONS)]
            else:
                others = self.part(child)
            yield from (changed(node, **{field: other}) for other in others)

    def block(self, statements, in_loop):
        exits = [self.ending, ast.Break(), ast.Continue()] if in_loop else [self.ending]
        for n, statement in enumerate(statements):
            others = [ast.Pass(), *exits, *self.below(statement, in_loop)]
            yield from (spliced(statements, n, other) for other in others)
            if isinstance(statement, ast.While):
                yield spliced(statements, n, ast.If(statement.test, statement.body, []))
            if isinstance(statement, ast.For | ast.While | ast.If):
                *rest, last = statement.body  # the last line is not indented far enough
                yield spliced(statements, n, changed(statement, body=rest or [ast.Pass()]), last)
        for n, (first, second) in enumerate(itertools.pairwise(statements)):
            yield spliced(statements, n, second, first, count=2)
            if isinstance(first, ast.For | ast.While | ast.If):  # the next line is indented too far
                yield spliced(statements, n, changed(first, body=[*first.body, second]), count=2)
            if isinstance(second, ast.For | ast.While):  # a line belongs before the loop
                yield spliced(statements, n, changed(second, body=[first, *second.body]), count=2)
        yield from ([*statements, way_out] for way_out in exits)

    def part(self, node):
        yield from (operator() for operator in relatives(type(node), OPERATORS))
        if isinstance(node, ast.expr | ast.keyword | ast.comprehension):
            yield from self.instead_of(node)
            yield from self.below(node, in_loop=False)
        if isinstance(node, ast.Name | ast.Attribute | ast.Subscript | ast.Call | ast.BinOp):
            if not isinstance(getattr(node, "ctx", None), ast.Store):
                name = getattr(node, "id", None) or getattr(node, "attr", None)
                yield from wrapped(node, BY_NAME.get(name, NUMBERS))

    def instead_of(self, node):
        match node:
            case ast.Constant(bool(value)):
                return [ast.Constant(not value)]
            case ast.Constant(int(value) | float(value)):
                return [ast.Constant(number) for number in (value + 1, value - 1, 0, -1000)]
            case ast.Constant(str()):
                return [ast.Constant(text) for text in self.texts]
            case ast.Name(name):
                return [ast.Name(other) for other in relatives(name, [self.variables, CONSTANTS])]
            case ast.Attribute(attr=field):
                return [changed(node, attr=other) for other in relatives(field, FIELDS)]
            case ast.UnaryOp(operand=operand):
                return [operand]
            case ast.BinOp(left, _, right):
                return [left, right, changed(node, left=right, right=left)]
            case ast.BoolOp(values=values):
                return values
            case ast.Compare(left, [first, second], [middle, right]):
                return [ast.Compare(left, [first], [middle]), ast.Compare(middle, [second], [right])]
            case ast.Tuple(items) | ast.List(items):
                shorter = [spliced(items, n) for n in range(len(items)) if isinstance(node, ast.List)]
                return [changed(node, elts=other) for other in [*swaps(items), *shorter]]
            case ast.Call(ast.Attribute(owner, "copy")):
                return [owner]
            case ast.Call(args=arguments):
                return [*arguments, *(changed(node, args=other) for other in swaps(arguments))]
        return []
