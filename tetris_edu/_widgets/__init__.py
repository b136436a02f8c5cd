"""What a notebook shows: boards, cards and the work panel. Private."""

from tetris_edu._widgets.reveal import reveal_results

reveal_results()
