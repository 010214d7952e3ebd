"""Dice that show what a test says."""

import random
from collections import deque


class ScriptedDice:
    """Shows the queued faces in order, and seeded ones after that. Fudge dice are d3s."""

    def __init__(self, *faces, seed=0):
        self.queued = deque(faces)
        self._random = random.Random(seed)

    def will_show(self, *faces):
        self.queued.extend(faces)

    def roll(self, count, sides):
        faces = [
            self.queued.popleft() if self.queued else self._random.randint(1, sides)
            for _ in range(count)
        ]
        assert all(1 <= face <= sides for face in faces), f"a d{sides} cannot show {faces}"
        return faces


def fudge_dice(faces):
    """Dice that show Fudge faces, written as in "++-0"."""
    return ScriptedDice(*("-0+".index(face) + 1 for face in faces))
