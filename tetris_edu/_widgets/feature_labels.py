"""What the bot's board and its tuner call the six features."""

from tetris_edu._language import pgettext


def feature_labels() -> list[str]:
    """FEATURE_NAMES, translated. That constant is part of a model answer, so it stays English."""
    return [
        pgettext("a feature", "landing height"),
        pgettext("a feature", "eroded cells"),
        pgettext("a feature", "row transitions"),
        pgettext("a feature", "column transitions"),
        pgettext("a feature", "holes"),
        pgettext("a feature", "wells"),
    ]
