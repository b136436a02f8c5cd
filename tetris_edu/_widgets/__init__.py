"""What a notebook shows: boards, cards and the work panel. Private."""

from tetris_edu._widgets.error_cards import explain_errors
from tetris_edu._widgets.reveal import reveal_results

explain_errors()
reveal_results()
