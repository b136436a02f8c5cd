"""Games and boards, as a player uses them."""

from tetris_edu._game.rules import chosen_rules
from tetris_edu._game.session import Session


def session_on(*functions, board=None, rules=()):
    session = Session(1, board, chosen_rules(rules))
    session.functions = {function.__name__: function for function in functions}
    session.reset()
    return session


def use(board, label, value=None):
    """A menu's value is the label of an option."""
    controls = board.live.shown.controls
    index = [control["label"] for control in controls].index(label)
    board.live._handle("control", index, controls[index]["options"].index(value) if isinstance(value, str) else value)
