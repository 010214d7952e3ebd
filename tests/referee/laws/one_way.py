"""One way to play: what the bot says is likely is what happens through the commands."""

import re
from math import sqrt

from bot.cards.card import Accent
from tests.referee.laws import Law
from tests.referee.steps import Tap, Type

_PLAYS, _MOST_STEPS = 120, 200
_CHANCE = re.compile(r"(?:Chance of success:|Full) (\d+\.\d)%")
_FORECAST = re.compile(r"The party wins: (?:under |over )?(\d+)%")


def _is_far(said, times, plays):
    """Whether a count lies over four standard errors, and a rounding, from what was said."""
    return abs(times / plays - said) > 4 * sqrt(max(said * (1 - said), 0.01) / plays) + 0.02


class OddsAreTrue(Law):
    """Now and then a roll is first made many times over, to compare with its card's chance."""

    outcomes = ()

    async def foresee(self, step):
        self.outcomes = []
        if not isinstance(step, Type) or step.at % 40 or not step.action.endswith(_ROLLS):
            return
        for luck in range(_PLAYS):
            with self.world.trial():
                turn = await self.world.play(step, luck)
            if not (turn.rolled and _CHANCE.search(turn.sent[0].text)):
                self.outcomes = []
                return
            self.outcomes.append(turn.sent[0])

    def check(self, turn):
        if self.outcomes and turn.who:
            said = float(_CHANCE.search(self.outcomes[0].text)[1]) / 100
            won = sum(message.card.accent == Accent.SUCCESS for message in self.outcomes)
            if _is_far(said, won, _PLAYS):
                yield f"the odds are wrong: {won} of {_PLAYS} for {self.outcomes[0].text!r}"


_ROLLS = ("risus.roll", "fudge.roll", "spark.roll", "agent.check", "agent.save", "scale.check")


class ForecastsAreTrue(Law):
    """A duel that was forecast is then played many times, each side making its plain attack."""

    has_played = False  # it is slow, so once in a campaign is enough

    async def probe(self, turn):
        said = turn.action == "forecast" and turn.sent and _FORECAST.search(turn.sent[0].text)
        names = re.findall(
            r"^(Zq[a-z]+) against (Zq[a-z]+)$", turn.text_for(turn.who), re.MULTILINE
        )
        pair = [h for name in (names or [()])[0] for h in turn.after.heroes if h.name == name]
        if not (said and len(pair) == 2) or not all(map(_fights_plainly, pair)):
            return
        if self.has_played:
            return
        results, self.has_played = [], True
        for luck in range(_PLAYS):
            with self.world.trial():
                results.append(await _Duel(self.world, turn, luck, *pair).party_wins())
            if results[-1] is None:
                return
        if _is_far(int(said[1]) / 100, sum(results), _PLAYS):
            yield f"a forecast is wrong: {said[0]}, and won {sum(results)} of {_PLAYS}"


class _Duel:
    def __init__(self, world, turn, luck, hero, foe):
        self.world, self.turn, self.luck, self.hero, self.foe = world, turn, luck, hero, foe
        self.at = turn.step.at

    async def does(self, action, **arguments):
        self.at += 3
        step = Type(self.at, self.turn.who, self.turn.where, action, arguments)
        return await self.world.play(step, self.luck)

    async def party_wins(self):
        """Return nothing if the commands cannot play it out."""
        play = self._risus if self.hero.game == "risus" else self._in_turns
        for _ in range(_MOST_STEPS):
            hero, foe = (self.world.state.hero(each.ref) for each in (self.hero, self.foe))
            if _is_beaten(hero) or _is_beaten(foe):
                return not _is_beaten(hero)
            if (await play(hero, foe)).refusal:
                return None
        return None

    async def _risus(self, hero, foe):
        best = max(hero.sheet["cliches"], key=lambda each: each["dice"])["name"]
        cliche = None if hero.scene else best
        return await self.does("fight.attack", character=hero.ref, target=foe.ref, cliche=cliche)

    async def _in_turns(self, hero, foe):
        if not hero.scene:
            return await self.does("encounter.start", agents=hero.name, foes=foe.name)
        up = self.world.state.json(hero.scene)["state"]["up"]
        attacker, target = (hero, foe) if up == hero.ref else (foe, hero)
        attack = "agent.attack" if hero.game == "agents" else "spark.attack"
        skilled = {"ability": "Combat"} if _abilities(attacker) == ["Combat"] else {}
        turn = await self.does(attack, character=attacker.ref, target=target.ref, **skilled)
        for message in turn.sent:
            if "Dodge" in (label := next(iter(message.controls), "")):
                self.at += 3
                await self.world.play(Tap(self.at, turn.who, message.id, label), self.luck)
        is_on = self.world.state.json(hero.scene)["state"]["up"] == up
        if is_on and not turn.refusal:
            await self.does("encounter.next")
        return turn


def _is_beaten(hero):
    if hero.game == "risus":
        return any(not each["dice"] for each in hero.sheet["cliches"])
    return hero.has_fallen


def _abilities(hero):
    return [each["name"] for each in hero.sheet["abilities"]] if hero.game == "agents" else []


def _fights_plainly(hero):
    """Whether its best attack is the one that `_Duel` makes."""
    has_choices = hero.machines or hero.json["equipped"] or _abilities(hero) not in ([], ["Combat"])
    return not (hero.scene or hero.conditions or has_choices)
