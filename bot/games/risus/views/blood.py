"""The cards and buttons for Blood Dice."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import Action, Button, Card, Option, Select
from bot.cards.markup import secret
from bot.games.risus.actions import (
    AnswerContest,
    Attack,
    ChooseVictim,
    Defend,
    Extra,
    Feed,
    ShowBlood,
    SpendBlood,
    Use,
)
from bot.games.risus.state import Hero
from bot.games.risus.views.wording import ACCENT, blood_line, notice, rated
from rules.risus.rolls import Roll
from rules.risus.sheet import Cliche

_MOST_VICTIMS = 50


def blood_card(hero: Hero) -> Card:
    lines = [blood_line(hero.sheet)]
    if hero.sheet.in_frenzy:
        lines.append(_frenzy_line(hero))
    return Card(
        f"{hero.name}'s blood",
        lines,
        footnote="A Blood Die boosts one physical action, or heals one lost die",
        accent=ACCENT,
        controls=buttons(hero),
        shows=ShowBlood(character=hero.ref),
        about=hero,
    )


def boosted(hero: Hero) -> Card:
    lines = ["It gets one more die."]
    if hero.sheet.blood == 0:
        lines.append("That was the last one: frenzy follows the roll.")
    return notice(f"{hero.name} boosts their next roll", *lines, about=hero)


def healed(hero: Hero, still_hurt: Sequence[Cliche], token: str | None) -> Card:
    controls = heal_buttons(hero, still_hurt, token=token)
    card = Card(f"{hero.name} heals with blood", accent=ACCENT, controls=controls, about=hero)
    return _in_frenzy(card, hero) if hero.sheet.in_frenzy else card


def fed(hero: Hero, *, spilled: bool) -> Card:
    cap, card = hero.sheet.blood_cap, notice(f"{hero.name} feeds", about=hero)
    if hero.sheet.blood < cap:
        return card.plus(controls=[Button("Feed again", Feed(character=hero.ref))])
    return card.plus(lines=[f"The cap is {cap}, so the rest is lost."] if spilled else [])


def choice(hero: Hero, healable: Sequence[Cliche], *, boost_too: bool) -> Card:
    controls = heal_buttons(hero, healable, once="s")
    if boost_too:
        controls.insert(0, _boost_button(hero, once="s"))
    lines = [blood_line(hero.sheet)]
    if not healable:
        lines.append("That cliché cannot be healed now.")
    title = f"What does {hero.name} spend a Blood Die on?"
    # Once it is used it loses its buttons. New ones would take the second half of a double tap.
    return Card(title, lines, accent=ACCENT, controls=controls, private=True)


def last_die_warning(hero: Hero, confirmed: Action) -> Card:
    """The answer to a button that was drawn while there was still blood to spare."""
    return Card(
        f"That would take {hero.name}'s last Blood Die",
        ["Frenzy follows, until they feed. Nothing is spent yet."],
        accent=ACCENT,
        controls=[Button("Spend the last Blood Die", confirmed, "danger", once="l")],
        private=True,
    )


def warning_for(hero: Hero, move: Attack | Defend | AnswerContest) -> Card | None:
    """Return that warning, if this move would spend the last Blood Die without having said so."""
    if Extra.NOT_THE_LAST not in move.extras or hero.sheet.blood != 1 or hero.sheet.boost:
        return None
    extras = [extra for extra in move.extras if extra is not Extra.NOT_THE_LAST]
    return last_die_warning(hero, replace(move, character=hero.ref, extras=extras))


def with_frenzy(card: Card, hero: Hero, rolled: Roll) -> Card:
    """Add the frenzy, and what can be done about it, to a roll that was made in it or began it."""
    return _in_frenzy(card, hero, named=rolled.pool.in_frenzy) if hero.sheet.in_frenzy else card


def victims_card(hero: Hero, near: Sequence[Hero]) -> Card:
    options = [Option(each.name, each.ref) for each in near[:_MOST_VICTIMS]]
    attack = Select("Attack…", ChooseVictim(character=hero.ref), "target", options, once="v")
    bystander = Button("A bystander, who is fed on", Feed(character=hero.ref), "good", once="v")
    title = f"Who is nearest to {hero.name}?"
    return Card(title, accent=ACCENT, controls=[attack, bystander], private=True)


def buttons(hero: Hero) -> list[Button]:
    """Everything that a vampire can do with its blood just now."""
    sheet, shown = hero.sheet, []
    if sheet.can_boost:
        shown.append(_boost_button(hero))
    if sheet.blood and sheet.hurt:
        shown.append(_spend_button(hero, "Heal", "heal"))
    if sheet.blood < sheet.blood_cap:
        shown.append(_feed_button(hero))
    return shown


def heal_buttons(
    hero: Hero,
    cliches: Sequence[Cliche],
    *,
    token: str | None = None,
    once: str = "h",
    label: str = "",
) -> list[Button]:
    return [
        _spend_button(hero, label or f"Heal {rated(each)}", "heal", once, each, token)
        for each in (cliches if hero.sheet.blood else ())
    ]


def _in_frenzy(card: Card, hero: Hero, *, named: bool = False) -> Card:
    lines = [] if named else [secret(hero, _frenzy_line(hero))]
    victim = Button("GM: choose the victim", ChooseVictim(character=hero.ref), about=hero)
    return card.plus(lines=lines, controls=[_feed_button(hero), victim])


def _frenzy_line(hero: Hero) -> str:
    return f"{hero.name} attacks whatever is nearest, to feed."


def _feed_button(hero: Hero) -> Button:
    return Button("Feed", Feed(character=hero.ref), "good", about=hero)


def _boost_button(hero: Hero, once: str = "") -> Button:
    return _spend_button(hero, "Boost next roll", "boost", once)


def _spend_button(
    hero: Hero,
    label: str,
    use: Use,
    once: str = "",
    cliche: Cliche | None = None,
    token: str | None = None,
) -> Button:
    is_last, ref = hero.sheet.blood == 1, hero.sheet.ref(cliche) if cliche else None
    action = SpendBlood(character=hero.ref, use=use, cliche=ref, may_be_last=is_last, stamp=token)
    if is_last:
        return Button(f"{label}: last Blood Die", action, "danger", once, about=hero)
    return Button(label, action, "good" if use == "heal" else "plain", once, about=hero)
