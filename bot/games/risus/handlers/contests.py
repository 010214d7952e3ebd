"""Single-action conflicts: one roll each, and nobody loses dice for losing."""

from bot.cards.card import Accent, Button, Card
from bot.cards.markup import bold, member
from bot.cards.words import percent
from bot.engine import characters, permissions
from bot.engine.character import Character
from bot.engine.context import Context
from bot.engine.documents import DocumentType
from bot.engine.handlers import handles
from bot.games.risus.actions import AnswerContest, Contest, DeclineContest, PlanMove
from bot.games.risus.handlers import blood, moves
from bot.games.risus.handlers.fight import planner, results
from bot.games.risus.handlers.moves import Extra
from bot.games.risus.views import wording
from rules.model import Model
from rules.refusal import Refusal
from rules.risus import odds, rolls
from rules.risus.rolls import FREE_DICE, Move
from rules.risus.sheet import Sheet
from rules.text import count


class Challenge(Model):
    """A contest that waits for its opponent's choice. Answering it is accepting it."""

    by: str
    opponent: str
    move: Move
    free_dice: bool


CHALLENGE = DocumentType("challenge", Challenge, undoable=False)


@handles(Contest)
def contest(context: Context, action: Contest) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    rival = characters.target(context, Sheet, action.opponent)
    if rival is hero:
        raise Refusal(f"{hero.name} needs someone else as an opponent.")
    move = moves.read(hero.sheet, action.cliche, action.extras, action.pump, action.bonus)
    free_dice = Extra.FREE_DICE in action.extras or move.cliche is None
    rolls.gather(hero.sheet, move, FREE_DICE * free_dice)
    challenge = Challenge(by=hero.ref, opponent=rival.ref, move=move, free_dice=free_dice)
    if action.against:
        if not permissions.may_play(context, rival):
            raise Refusal(f"{rival.name}'s cliché is not yours to choose. Leave out against.")
        return _settle(context, challenge, hero, rival, moves.read(rival.sheet, action.against))
    if rival.is_npc and not rival.sheet.steered:
        if rival.sheet.best.dice == 0:
            raise Refusal(f"{rival.name} is defeated, and cannot compete.")
        return _settle(context, challenge, hero, rival, Move(cliche=rival.sheet.best.name))
    moves.require_open(context, rival)
    key = CHALLENGE.add(context, challenge)
    choices = moves.answers(
        rival,
        lambda c, e: AnswerContest(character=rival.ref, key=key, cliche=c, extras=e),
        no_cliche=True,
    )
    return Card(
        f"{hero.name} challenges {rival.name}",
        ["One roll each, once both have chosen.", wording.waiting_for(context, rival)],
        accent=Accent.PARTIAL,
        controls=[
            *choices,
            planner.more_button(rival, PlanMove(character=rival.ref, challenge=key)),
            Button("Decline", DeclineContest(key=key)),
        ],
        ping=wording.deciders(context, rival),
    )


def open_challenge(context: Context, key: str) -> tuple[Challenge, Character[Sheet]]:
    challenge = CHALLENGE.get(context, key)
    challenger = challenge and characters.by_ref(context, Sheet, challenge.by)
    if not challenge or not challenger:
        raise Refusal("That contest is over.")
    return challenge, challenger


@handles(AnswerContest)
def answer(context: Context, action: AnswerContest) -> Card:
    hero = characters.acting(context, Sheet, action.character)
    challenge, challenger = open_challenge(context, action.key)
    if challenger.table_id != hero.table_id:
        raise Refusal(f"{challenger.name} and {hero.name} are no longer at the same table.")
    if challenger.sheet.best.dice == 0 and not challenge.free_dice:
        raise Refusal(f"{challenger.name} has been defeated since, and cannot compete.")
    if moves.would_surprise(hero.sheet, action.extras):
        return moves.last_die_warning(
            hero,
            AnswerContest(
                character=hero.ref,
                key=action.key,
                cliche=action.cliche,
                extras=moves.warned(action.extras),
            ),
        )
    CHALLENGE.drop(context, action.key)
    return _settle(
        context,
        challenge,
        challenger,
        hero,
        moves.read(hero.sheet, action.cliche, action.extras, action.pump),
    )


@handles(DeclineContest)
def decline(context: Context, action: DeclineContest) -> Card:
    challenge, challenger = open_challenge(context, action.key)
    rival = characters.by_ref(context, Sheet, challenge.opponent)
    if not any(each and permissions.may_play(context, each) for each in (challenger, rival)):
        raise Refusal("Only the two players in that contest, or the GM, can call it off.")
    CHALLENGE.drop(context, action.key)
    title = f"{challenger.name}'s contest is off"
    return Card(title, [f"Declined by {member(context.user)}."], replace=True)


def _settle(
    context: Context,
    challenge: Challenge,
    hero: Character[Sheet],
    rival: Character[Sheet],
    reply: Move,
) -> Card:
    free = FREE_DICE * (challenge.free_dice or reply.cliche is None)
    move = rolls.affordable(hero.sheet, challenge.move, free)
    pools = rolls.gather(hero.sheet, move, free), rolls.gather(rival.sheet, reply, free)
    opening = []
    for each, pool in zip((hero, rival), pools, strict=True):
        sheet, rolled = rolls.roll(each.sheet, pool, context)
        each.save(sheet)
        opening.append(rolled)
    mine, theirs, ties = rolls.contest(opening[0], opening[1], context)

    winner, loser = (hero, rival) if mine.total > theirs.total else (rival, hero)
    score = " to ".join(map(str, sorted([mine.total, theirs.total], reverse=True)))
    card = Card(f"{winner.name} beats {loser.name}, {score}", accent=results.accent(winner, loser))
    chance = odds.of_exchange(pools[0].dice, pools[1].dice).win_in_the_end
    footnote = f"{hero.name}'s chance to win: {percent(chance)}"
    pairs = ((hero, mine), (rival, theirs))
    card.lines = [_line(each, rolled, hide=each.secret) for each, rolled in pairs]
    if hero.secret or rival.secret:
        secrets = [_line(each, rolled, hide=False) for each, rolled in pairs if each.secret]
        card.also = wording.for_the_gm(context, secrets, footnote)
    else:
        card.footnote = footnote
    if ties:
        card.lines = [*card.lines, f"Rolled again after {count(ties, 'tie')}."]
    if move != challenge.move:
        card.lines = [*card.lines, results.EVENTS["trimmed"].format(who=hero.name)]
    for each, rolled in pairs:
        if rolled.pool.boosted:
            blood.note_frenzy(each, card)
        if rolled.pool.move.pump:
            results.after_pumping(context, each, rolled.pool.move.cliche, card)
    return card


def _line(hero: Character[Sheet], rolled: rolls.Roll, *, hide: bool) -> str:
    if hide:
        return f"{bold(hero.name)} rolls {bold(rolled.total)}"
    return f"{bold(hero.name)}: {wording.pool_line(rolled.pool)}\n{wording.faces_line(rolled)}"
