"""A session that follows a student's choices."""

from tetris_edu._game.choices import Choices
from tetris_edu._game.session import SPEEDS, Session
from tetris_edu._pictures.words import letter


class OwnSession(Session):
    def __init__(self, choices: Choices, seed: int | None) -> None:
        self.choices, self.changes = choices, choices.changes
        super().__init__(seed, None, ())
        self.name_of = lambda shape: f"number {shape}" if shape in choices.shapes else letter(shape)

    def reset(self) -> None:
        self.choices.start_again()
        super().reset()

    def _pace(self) -> float:
        """Their time is for the normal speed, and a player can still choose a slower or a faster one."""
        return self.choices.seconds(self.game.lines) / SPEEDS["Normal"] if "seconds" in self.choices.functions else 1
