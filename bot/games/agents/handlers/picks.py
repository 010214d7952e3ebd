"""Choosing an ability, an increase or an enhancement, at creation or at a new level."""

from dataclasses import replace

from bot.cards.card import Answer, Button, Card, Control, Field, Form, Option, Select
from bot.cards.markup import bold
from bot.cards.words import signed
from bot.engine import characters
from bot.engine.context import Context
from bot.engine.handlers import handles
from bot.games.agents.actions import MakePick
from bot.games.agents.handlers import advancement, creation, scene
from bot.games.agents.views import wording
from bot.games.agents.views.wording import ACCENT, Agent, told
from rules.agents.abilities import Detail
from rules.agents.advancement import Pick, detail_for, increase_step, offered, take
from rules.agents.origins import ABILITY_NOUN
from rules.agents.reference import SUMMARIES
from rules.agents.sheet import Sheet
from rules.refusal import Refusal
from rules.text import NAME_LIMIT


def selects(context: Context, agent: Agent) -> list[Control]:
    """One list for each kind of pick that is open."""
    sheet = agent.sheet
    picks, step = offered(sheet), increase_step(sheet, scene.house(context))
    noun = ABILITY_NOUN[sheet.origin] if sheet.origin else ""
    placeholders = {
        "new": f"A new {noun}",
        "increase": f"Increase a bonus by {step}",
        "enhance": "Add an enhancement",
    }
    call = MakePick(character=agent.ref, made=sheet.picks_made)
    return [
        Select(placeholder, call, "pick", options)
        for kind, placeholder in placeholders.items()
        if (options := [_option(sheet, pick, step) for pick in picks if pick.kind == kind])
    ]


def _option(sheet: Sheet, pick: Pick, step: int) -> Option:
    if pick.kind == "new":
        return Option(pick.name, pick.key, SUMMARIES.get(pick.name, ""))
    ability = sheet.ability(pick.name)
    if pick.enhancement:
        label = f"{ability.label}: {pick.enhancement}"
        return Option(label, pick.key, SUMMARIES[pick.enhancement])
    label = f"{wording.rated(sheet, ability)} → {signed(sheet.bonus(ability) + step)}"
    return Option(label, pick.key)


@handles(MakePick)
def choose(context: Context, action: MakePick) -> Answer:
    """`made` counts the picks before this one, so that an old list cannot make a later pick."""
    agent = characters.acting(context, Sheet, action.character)
    before = agent.sheet
    chosen = next((each for each in offered(before) if each.key == action.pick), None)
    if action.made != before.picks_made or chosen is None:
        raise Refusal("That choice is already made.")
    wanted = detail_for(before, chosen)
    if wanted and action.typing:
        box = Field(f"Which {wanted.noun}?", "detail", limit=NAME_LIMIT)
        return Form(
            chosen.enhancement or chosen.name,
            MakePick(character=action.character, made=action.made, pick=action.pick),
            [box],
        )
    if wanted and not action.detail:
        title = f"{chosen.enhancement or chosen.name}: which {wanted.noun}?"
        return Card(title, accent=ACCENT, controls=details(agent, chosen, wanted), private=True)
    sheet, ability = take(before, chosen, action.detail, scene.house(context))
    agent.save(sheet)
    if not before.abilities:
        return creation.progress(context, agent)
    verb = {"new": "gains", "increase": "increases", "enhance": "enhances"}[chosen.kind]
    notes = [wording.always_on(sheet, ability), wording.enhancements(ability)]
    line = wording.dotted([bold(wording.rated(sheet, ability)), *notes])
    return told(agent, f"{verb} {ability.label}", [line], advancement.onward(context, agent))


def details(agent: Agent, pick: Pick, wanted: Detail) -> list[Control]:
    call = MakePick(character=agent.ref, made=agent.sheet.picks_made, pick=pick.key)
    options = [Option(example, example) for example in wanted.examples]
    listed = Select(f"Choose the {wanted.noun}", call, "detail", options)
    return (
        [listed] if wanted.closed else [listed, Button("Type another", replace(call, typing=True))]
    )
