"""What must be true after every step. The laws follow the manual, and read only what was stored
and shown: they never call the code that they judge.
"""

LAWS = []


class Law:
    """One is made for each campaign. Its methods yield a sentence for each breach.

    What comes before a sentence's colon says which kind of breach it is.
    """

    def __init_subclass__(cls):
        LAWS.append(cls)

    def __init__(self, world):
        self.world = world

    async def foresee(self, step):
        """Look at the world just before a step."""

    def check(self, turn):
        """Judge a turn by what it showed and stored."""
        return ()

    async def probe(self, turn):
        """Judge a turn by trying things, inside `world.trial()`."""
        return
        yield
