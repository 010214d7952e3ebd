"""The cards for a roll of a cliché, alone or in a contest."""

from dataclasses import replace

from bot.cards.card import Accent, Button, Card, Waiting
from bot.cards.markup import member, secret, small
from bot.cards.words import percent
from bot.engine.cast import permissions
from bot.engine.core.context import Context
from bot.games.risus import scene
from bot.games.risus.actions import AnswerContest, DeclineContest, PlanMove, RollCliche
from bot.games.risus.state import HOMEBREW, Hero
from bot.games.risus.views.aftermath import EVENTS
from bot.games.risus.views.blood import with_frenzy
from bot.games.risus.views.wording import ACCENT, accent_of, answers, roll_lines
from rules.risus import odds, rolls
from rules.risus.clans import is_physical
from rules.risus.rolls import ContestResult
from rules.text import count


def roll_card(
    hero: Hero,
    rolled: rolls.Roll,
    target: int | None,
    discipline: str | None,
    *,
    again: RollCliche | None,
) -> Card:
    lines = [roll_lines(rolled)]
    if discipline:
        if discipline not in hero.sheet.disciplines:
            lines.insert(0, small("Outside the clan, as the GM allows"))
        lines.insert(0, f"Using {discipline}")
        has_blood = rolled.pool.move.blood or hero.found.boost
        if has_blood and not is_physical(discipline, HOMEBREW.lent(hero).homebrew):
            lines.append(
                f"⚑ Blood is for physical actions. On {discipline} it needs the GM's leave."
            )
    title, footnote, accent = f"{hero.name} rolls {rolled.total}", "", ACCENT
    if target is not None:
        title += f" against {target}: {rolled.verdict(target)}"
        footnote = f"Chance of success: {percent(odds.of_target(rolled.pool.dice, target))}"
        accent = Accent.SUCCESS if rolled.verdict(target) == "success" else Accent.FAILURE
    elif met := rolls.best_target_met(rolled.total):
        footnote = f"Meets a target of {met}, {rolls.TARGETS[met]}"
    lines = [secret(hero, line) for line in lines]
    controls = [Button("Again", _again(hero, rolled, again))] if again else []
    card = Card(title, lines, footnote=secret(hero, footnote), accent=accent, controls=controls)
    return with_frenzy(card, hero, rolled)


def _again(hero: Hero, rolled: rolls.Roll, action: RollCliche) -> RollCliche:
    """The same circumstances, and never the same spending."""
    move = rolled.pool.move
    return replace(
        action,
        character=hero.ref,
        cliche=scene.cliche_ref(hero.sheet, move.cliche),
        extras=tuple(scene.extras(tools=move.tools)),
        pump=0,
    )


def challenge_card(context: Context, hero: Hero, rival: Hero, key: str) -> Card:
    answer = AnswerContest(character=rival.ref, key=key, cliche="")
    plan = answer_to(rival, key)
    return Card(
        f"{hero.name} challenges {rival.name}",
        ["One roll each, once both have chosen."],
        waiting=Waiting(permissions.waiting_for(context, rival), plan),
        accent=Accent.PARTIAL,
        controls=[
            *answers(rival, answer, plan, no_cliche=True),
            Button("Decline", DeclineContest(key=key)),
        ],
        ping=permissions.deciders(context, rival),
    )


def answer_to(rival: Hero, key: str) -> PlanMove:
    return PlanMove(character=rival.ref, challenge=key)


def declined(challenger: Hero, by: int) -> Card:
    return Card(f"{challenger.name}'s contest is off", [f"Declined by {member(by)}."], replace=True)


def contest_card(hero: Hero, rival: Hero, result: ContestResult, *, trimmed: bool) -> Card:
    mine, theirs = result.first, result.second
    winner, loser = (hero, rival) if mine.total > theirs.total else (rival, hero)
    high, low = sorted([mine.total, theirs.total], reverse=True)
    lines = [secret(hero, roll_lines(mine, hero)), secret(rival, roll_lines(theirs, rival))]
    if result.ties:
        lines.append(f"Rolled again after {count(result.ties, 'tie')}.")
    if trimmed:
        lines.append(secret(hero, EVENTS["trimmed"].format(who=hero.name)))
    chance = odds.of_exchange(mine.pool.dice, theirs.pool.dice).win_in_the_end
    card = Card(
        f"{winner.name} beats {loser.name}, {high} to {low}",
        lines,
        footnote=secret([hero, rival], f"{hero.name}'s chance to win: {percent(chance)}"),
        accent=accent_of(winner, loser),
    )
    return with_frenzy(with_frenzy(card, hero, mine), rival, theirs)
