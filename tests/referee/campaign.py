"""Playing a campaign or a script under the laws, and shortening a script that breaks one."""

import pkgutil
import tempfile
import traceback
from collections import Counter
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from tests.referee import laws
from tests.referee.players import Players
from tests.referee.world import World, noting_handlers

for module in pkgutil.iter_modules(laws.__path__):
    import_module(f"{laws.__name__}.{module.name}")

LENGTH = 400  # steps


class Breach(NamedTuple):
    law: str
    action: str
    sentence: str
    steps: int  # how many had been taken

    @property
    def kind(self):
        return self.law, self.action, self.sentence.partition(":")[0]


class Campaign:
    def __init__(self, seed):
        self.seed, self.script, self.breaches = seed, [], []
        self.carried_out, self.offered = Counter(), set()  # actions, by id and by class

    async def play(self, script=None):
        """Play a script, or else let the players choose."""
        with tempfile.TemporaryDirectory() as folder, noting_handlers():
            world = World(Path(folder, "campaign.db"), self.seed)
            players, judges = Players(world), [law(world) for law in laws.LAWS]
            try:
                for step in players.steps(LENGTH) if script is None else script:
                    self.script.append(step)
                    await self._take(step, world, players, judges)
            except Exception as error:  # noqa: BLE001 - a crash is a breach like any other
                place = traceback.extract_tb(error.__traceback__)[-1]
                trace = traceback.format_exc(limit=-3, chain=False)
                self._note("NothingCrashes", "", f"{type(error).__name__} in {place.name}: {trace}")
            finally:
                world.store.close()
        return self

    async def _take(self, step, world, players, judges):
        for law in judges:
            await law.foresee(step)
        async for turn in world.take(step):
            players.saw(turn)
            if not (turn.refusal or turn.asked):
                self.carried_out.update({turn.action, *turn.ran})
            for message in turn.shown:
                self.offered |= {type(each.action) for each, _id in message.controls.values()}
            for law in judges:
                for sentence in [*law.check(turn), *[each async for each in law.probe(turn)]]:
                    self._note(type(law).__name__, turn.action, sentence)

    def _note(self, law, action, sentence):
        if all(each.sentence != sentence for each in self.breaches):  # a bad state can last
            self.breaches.append(Breach(law, action, sentence, len(self.script)))

    async def shortest(self, breach):
        """The steps that lead to a breach, less every run of them that it does not need."""
        script, run = self.script[: breach.steps], breach.steps // 2
        while run:
            for start in reversed(range(0, len(script) - 1, run)):
                shorter = script[:start] + script[min(start + run, len(script) - 1) :]
                replayed = await Campaign(self.seed).play(shorter)
                if any(each.kind == breach.kind for each in replayed.breaches):
                    script = shorter
            run //= 2
        return script

    async def report(self, breach):
        steps = "".join(f"    {step},\n" for step in await self.shortest(breach))
        return (
            f"{breach.law}, at {breach.action}: {breach.sentence}\n\n"
            f"await keeps_the_laws({self.seed}, [\n{steps}])"
        )


async def keeps_the_laws(seed, script=None):
    """For tests: play, and fail with the shortest script that breaks a law."""
    campaign = await Campaign(seed).play(script)
    assert not campaign.breaches, await campaign.report(campaign.breaches[0])
    return campaign
