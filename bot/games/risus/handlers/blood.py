"""Spending and regaining Blood Dice."""

from bot.cards.card import Button, Card
from bot.engine import characters
from bot.engine.approvals import require_approval
from bot.engine.character import Character
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.games.risus.actions import Feed, ShowBlood, SpendBlood, Use
from bot.games.risus.handlers import moves
from bot.games.risus.handlers.fight import results
from bot.games.risus.handlers.fight.scene import Scene
from bot.games.risus.views.wording import ACCENT, blood_line, frenzy_line, rated
from rules.refusal import Refusal
from rules.risus import blood
from rules.risus.fight import harm
from rules.risus.sheet import Cliche, Sheet
from rules.text import count

_FEASTS = {"Give 2 Blood Dice": {"amount": 2}, "Give 3 Blood Dice": {"amount": 3}}


def _is_vampire(sheet: Sheet) -> bool:
    return sheet.clan is not None


@handles(SpendBlood)
def spend(context: Context, action: SpendBlood) -> Card:
    hero = characters.acting(context, Sheet, action.character, _is_vampire)
    sheet, scene = hero.sheet, Scene(context)
    scene.require_round(hero, action.stamp)
    blood.require_vampire(sheet)
    named = [sheet.cliche(action.cliche)] if action.cliche else None
    healable = [each for each in scene.healable(hero) if named is None or each in named]
    if not action.may_be_last and sheet.blood == 1:
        return moves.last_die_warning(
            hero,
            SpendBlood(
                character=hero.ref, use=action.use, cliche=action.cliche, stamp=action.stamp
            ),
        )
    if action.use == "boost" or (action.use is None and not sheet.hurt):
        return _boost(hero)
    blood.require_blood(sheet)
    if len(healable) > 1 or (action.use is None and (healable or not sheet.boost)):
        return _choice(hero, healable, boost_too=action.use is None)
    if not (hurt := healable or named or sheet.hurt):
        raise Refusal(f"{hero.name} has all of their dice, so there is nothing to heal.")
    return _heal(scene, hero, hurt[0], action.stamp)


def _boost(hero: Character[Sheet]) -> Card:
    hero.save(blood.boost(hero.sheet))
    last = ["That was the last one: frenzy follows the roll."] * (hero.sheet.blood == 0)
    return _card(hero, "boosts their next roll", ["It gets one more die.", *last])


def _heal(scene: Scene, hero: Character[Sheet], cliche: Cliche, stamp: int | None) -> Card:
    card = _card(hero, "heals with blood")
    results.conclude(scene, harm.heal(scene.melee(), hero.ref, cliche), card)
    card.controls = [*heal_buttons(hero, scene.healable(hero), stamp), *card.controls]
    note_frenzy(hero, card)
    return card


def _choice(hero: Character[Sheet], healable: list[Cliche], *, boost_too: bool) -> Card:
    buttons = heal_buttons(hero, healable, once="s")
    if boost_too and not hero.sheet.boost:
        buttons.insert(0, boost_button(hero, once="s"))
    title = f"What does {hero.name} spend a Blood Die on?"
    lines = [blood_line(hero.sheet), *["That cliché cannot be healed now."] * (not healable)]
    return Card(title, lines, accent=ACCENT, controls=buttons, private=True)


@handles(Feed)
def feed(context: Context, action: Feed) -> Card:
    hero = characters.acting(context, Sheet, action.character, _is_vampire)
    before = hero.sheet
    sheet = blood.feed(before, action.amount)
    if hero.profile.scene or action.amount > 1:
        when = " during the fight" * bool(hero.profile.scene)
        request = (
            f"{hero.name} asks to feed{when}, for {count(action.amount, 'Blood Die', 'Blood Dice')}"
        )
        require_approval(context, request, terms=_FEASTS if action.amount == 1 else None)
    hero.save(sheet)
    card = _card(hero, "feeds")
    if sheet.blood < sheet.blood_cap:
        card.controls = [Button("Feed again", Feed(character=hero.ref))]
    elif sheet.blood < before.blood + action.amount:
        card.lines = [f"The cap is {sheet.blood_cap}, so the rest is lost."]
    return card


@handles(ShowBlood, read_only=True)
def show(context: Context, action: ShowBlood) -> Card:
    hero = characters.viewed(context, Sheet, action.character, _is_vampire)
    sheet = hero.sheet
    blood.require_vampire(sheet)
    lines = [blood_line(sheet), *[frenzy_line(hero.name)] * sheet.in_frenzy]
    footnote = "A Blood Die boosts one physical action, or heals one lost die"
    return Card(
        f"{hero.name}'s blood",
        lines,
        footnote=footnote,
        accent=ACCENT,
        controls=buttons(hero),
        about=hero,
    )


def buttons(hero: Character[Sheet]) -> list[Button]:
    """Everything that a vampire can do with its blood just now."""
    sheet, shown = hero.sheet, []
    if moves.can_boost(sheet):
        shown.append(boost_button(hero))
    if sheet.blood and sheet.hurt:
        shown.append(_spend_button(hero, "Heal", "heal"))
    if sheet.blood < sheet.blood_cap:
        shown.append(Button("Feed", Feed(character=hero.ref), "good"))
    return shown


def boost_button(hero: Character[Sheet], once: str = "") -> Button:
    return _spend_button(hero, "Boost next roll", "boost", once=once)


def heal_buttons(
    hero: Character[Sheet],
    cliches: list[Cliche],
    stamp: int | None = None,
    once: str = "h",
    label: str = "",
) -> list[Button]:
    sheet = hero.sheet
    return [
        _spend_button(hero, label or f"Heal {rated(each)}", "heal", sheet.ref(each), stamp, once)
        for each in cliches
        if sheet.blood
    ]


def _spend_button(
    hero: Character[Sheet],
    label: str,
    use: Use,
    cliche: str | None = None,
    stamp: int | None = None,
    once: str = "",
) -> Button:
    last = hero.sheet.blood == 1
    call = SpendBlood(character=hero.ref, use=use, cliche=cliche, may_be_last=last, stamp=stamp)
    if last:
        return Button(f"{label}: last Blood Die", call, "danger", once)
    return Button(label, call, "good" if use == "heal" else "plain", once)


def note_frenzy(hero: Character[Sheet], card: Card) -> None:
    """Add the frenzy, and the way out of it, to the card on which blood was spent."""
    if hero.sheet.in_frenzy and (card.private or not hero.secret):
        card.lines = [*card.lines, frenzy_line(hero.name)]
        card.controls = [*card.controls, Button("Feed", Feed(character=hero.ref), "good")]


def _card(hero: Character[Sheet], did: str, lines: list[str] | None = None) -> Card:
    return Card(f"{hero.name} {did}", lines or (), accent=ACCENT, about=hero)
