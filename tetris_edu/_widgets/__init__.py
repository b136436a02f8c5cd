"""What a notebook shows: boards, cards and the work panel. Private."""
