"""The GM's screen: the table at a glance, and the parts that open in its place."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any

from bot.cards import pages
from bot.cards.card import MOST_OPTIONS, Action, Button, Card, Control, Option, Select
from bot.cards.markup import bold, command, italic, small
from bot.engine.cast import effects
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.live import waits
from bot.engine.play import fights, groups, screens, story_time
from bot.engine.play.forecasts import ShowForecast
from bot.engine.play.games import Game, game_of
from bot.engine.play.screens import Part, ShowScreen
from bot.features.characters.actions import ListCharacters
from bot.features.clocks import state as clocks
from bot.features.clocks.actions import PassTime, ShowClock, TickClock
from bot.features.history.actions import ShowLog, Undo
from bot.features.items import state as loot
from bot.features.journal.actions import ShowJournal, ShowPage
from bot.features.packs import current_scene
from bot.features.packs.actions import ListOneShots, ShowPacks
from bot.features.refills.actions import ChooseRefills
from bot.features.roster.actions import PinRoster
from bot.features.screen import actions, cast
from bot.features.sessions.actions import ChooseEnding, StartSession
from bot.features.sessions.state import SESSION
from bot.features.speech.actions import OpenSpeechForm
from bot.features.speech.state import NARRATOR
from bot.features.tables.actions import AddGm, LinkChannel, ShowHouseRules
from bot.features.todo.actions import ShowTodo
from rules.text import abridged, clip, upper_first

Controls = Sequence[Control | Sequence[Button]]

BACK = Button("Back", ShowScreen())

_MOST_WAITS, _MOST_LISTED, _MOST_CLOCKS = 2, 8, 3
_SPANS = ("10 minutes", "1 hour", "8 hours", "Next morning", "Next night")


def table(context: Context, number: int = 1) -> Card:
    everyone, awaited = cast.everyone(context), waits.at_table(context)
    page = pages.even_page(number, everyone, most=MOST_OPTIONS)
    options = list(map(_option, groups.options(everyone[page.cut]), everyone[page.cut]))
    party = [each for each in everyone if not each.is_npc]
    pause = next((wait for wait in awaited if wait.halts_play), None)
    lines = [f"⏸️ {bold('The table is paused')}"] if pause else []
    lines += _wait_lines([wait for wait in awaited if not wait.halts_play])
    lines += _cast_lines(party, [each for each in everyone if each.is_npc])
    lines += [" · ".join(abridged(faces, _MOST_CLOCKS))] if (faces := _clocks(context)) else []
    if not party:
        lines.append(f"Nobody is seated yet. Players get a character from {command('help')}.")
    first = [Button("Go on", pause.answer, "primary")] if pause else []
    if scene := current_scene.page(context):
        first.append(Button(f"📖 {clip(scene.title, 24)}", ShowPage(page=scene.ref)))
    last = [Button("Waiting", ShowTodo(), "plain" if pause else "primary")] if awaited else []
    last += [Button("Refresh", ShowScreen()), _opens("More", "more")]
    if page.last > 1:
        last.append(Button("Others", ShowScreen(page=page.number % page.last + 1)))
    minute = story_time.now(context)
    return Card(
        "GM screen" if minute is None else f"GM screen · {story_time.written(minute)}",
        lines,
        footnote=page.footnote,
        controls=[
            first,
            *([] if party else _new_table(context)),
            Select("Harm or heal: choose who", actions.ShowCharacter(), "target", options),
            *_common(context, has_party=bool(party)),
            last,
        ],
        private=True,
        replace=True,
        shows=ShowScreen(page=page.number),
    )


def unclaimed(context: Context) -> Card:
    """For someone who is not the GM, but could be."""
    return Card(
        "This table has no GM", controls=[_taking(context)], private=True, shows=ShowScreen()
    )


def _common(context: Context, *, has_party: bool) -> list[list[Button]]:
    """In rows that a phone does not wrap."""
    played = cast.party_games(context)
    making = actions.OpenNpcForm(game=played[0].key) if len(played) == 1 else ShowScreen(part="npc")
    new_npc = Button("New NPC", making)
    narrate = Button("Narrate", OpenSpeechForm(character=None, voice=NARRATOR))
    time, undo = _opens("Time", "time"), Button("Undo", Undo())
    if not has_party:
        return [[new_npc, narrate, time], [undo]]
    award = awarding(played[0]) if len(played) == 1 else ShowScreen(part="award")
    looting = ShowScreen(part="loot") if loot.on_table(context) else _form("loot")
    looting_here = [] if context.secluded else [Button("Loot", looting)]
    return [
        [Button("Ask for a roll", _form("ask")), new_npc],
        [_opens("Fight", "fight"), narrate, *looting_here],
        [Button("Award", award), time, undo],
    ]


def awarding(game: Game[Any], ref: str | None = None) -> Action:
    """Return the action that opens a game's award form; or that awards, if it asks nothing."""
    screen = screens.of(game)
    if screen and screen.award.fields:
        return actions.OpenAwardForm(game=game.key, character=ref)
    return actions.Award(game=game.key, character=ref)


def _new_table(context: Context) -> Controls:
    buttons = [*_setting_up(context), Button("Run a one-shot", ListOneShots())]
    if context.table.prep:
        return [buttons]
    # The pick brings the facts about its channel.
    link = LinkChannel(channel=0, prep=True, manages_it=False, is_open=True, here_is_open=True)
    return [buttons, Select("Link a private prep channel", link, "channel", (), of_channels=True)]


def _setting_up(context: Context) -> list[Button]:
    buttons = [] if context.user in context.table.gms else [_taking(context)]
    if context.table.roster is None and not context.secluded:
        buttons.append(Button("Pin the roster", PinRoster()))
    return buttons


def _taking(context: Context) -> Button:
    return Button("Take the table", AddGm(user=context.user), "primary")


def _prep_hint(context: Context) -> list[str]:
    hint = small(f"{command('table link')} with prep adds a private channel for your NPCs")
    return [] if context.table.prep else [hint]


def _wait_lines(awaited: Sequence[waits.Wait]) -> list[str]:
    """Those who have the same thing to do share a line."""
    lines = []
    for what, same in groupby(awaited, lambda wait: wait.what):
        who = groups.listed([wait.character for wait in same if wait.character], most=3)
        lines.append(f"⏳ {bold(who)} to {what}" if who else f"⏳ {upper_first(what)}")
    return abridged(lines, _MOST_WAITS, "⏳ And {} more")


def _cast_lines(party: Sequence[Character[Any]], npcs: Sequence[Character[Any]]) -> list[str]:
    """A line for each. In a crowd, the party and the NPCs share the room."""
    on_stage = [npc for npc in npcs if not npc.offstage]
    for_party = max(_MOST_LISTED - len(on_stage), _MOST_LISTED // 2 + 1)
    lines = abridged([*map(_line, party)], for_party, "And {} more")
    foes = abridged([*map(_line, on_stage)], max(_MOST_LISTED - len(lines), 2), "And {} more")
    offstage = len(npcs) - len(on_stage)
    heading = small(bold("NPCS") + (f" · {offstage} offstage" if offstage else ""))
    return [*lines, heading, *foes] if npcs else lines


def _line(hero: Character[Any]) -> str:
    line = f"{bold(groups.short(hero, 16))} {game_of(hero).roster_brief(hero.sheet)}"
    if conditions := effects.condition_names(hero, most=1):
        line += f" · {italic(conditions)}"
    return f"⚠️ {line}" if hero.unable else line


def _option(option: Option, hero: Character[Any]) -> Option:
    kind = "Offstage NPC" if hero.offstage else "NPC" if hero.is_npc else game_of(hero).title
    return option._replace(description=kind)


def _clocks(context: Context) -> list[str]:
    return [
        f"{'🔒' if clock.secret else '🕑'} {clip(clock.name, 20)} {clock.filled}/{clock.segments}"
        for clock in clocks.visible(context).values()
    ]


def _npc(_context: Context) -> Card:
    buttons = [Button(game.title, actions.OpenNpcForm(game=game.key)) for game in cast.all_games()]
    return _part("npc", "An NPC of which game?", [], [buttons])


def _award(context: Context) -> Card:
    buttons = [Button(game.title, awarding(game)) for game in cast.party_games(context)]
    return _part("award", "An award for which game's characters?", [], [buttons])


def _fight(context: Context) -> Card:
    fighting = fights.games_fighting(context)
    played = fighting or cast.party_games(context)
    foes = [npc for npc in cast.free_foes(context) if game_of(npc) in played][:MOST_OPTIONS]
    options = list(map(_option, groups.options(foes), foes))
    verb = "Bring in" if fighting else "Choose the foes"
    choosing = Select(verb, actions.Fight(), "picked", options, most=MOST_OPTIONS)
    if fighting and (on := fights.of(fighting[0])):
        buttons = [Button("Show it", on.show, "primary"), Button("End it", on.end, "danger")]
        return _part("fight", "A fight is on", [], [choosing, buttons])
    if not foes:
        making = [Button(f"New {g.title} NPC", actions.OpenNpcForm(game=g.key)) for g in played]
        return _part("fight", "There is nobody to fight yet", [], [making])
    first = [npc for npc in foes if not npc.offstage and game_of(npc) is game_of(foes[0])]
    refs = [npc.ref for npc in first]
    buttons = [Button("Start the fight", actions.Fight(picked=refs), "primary")] if first else []
    if first and game_of(first[0]).forecasting:
        buttons.append(Button("Forecast", ShowForecast(picked=refs)))
    lines = [f"Against {groups.listed(first)}, unless you choose."] if first else []
    return _part("fight", "Start a fight", lines, [buttons, choosing])


def _loot(context: Context) -> Card:
    lying = [effects.item_name(item) for item in loot.on_table(context)]
    buttons = [Button("Put out more", _form("loot"), "primary")]
    buttons += [Button("Show it to the table", actions.ShowLoot())] if lying else []
    return _part("loot", "Loot", lying or ["None is left."], [buttons])


def _time(context: Context) -> Card:
    every, minute = clocks.visible(context), story_time.now(context)
    options = [Option(c.name, key, f"{c.filled}/{c.segments}") for key, c in every.items()]
    unfilled = [option for option in options if not every[option.value].is_full]
    return _part(
        "time",
        "Time and clocks" if minute is None else f"It is {story_time.written(minute)}",
        abridged(_clocks(context), _MOST_LISTED, "And {} more"),
        [
            Select("Pass time", PassTime(span=""), "span", [Option(s, s) for s in _SPANS]),
            Select("Tick a clock", TickClock(key="", by=1), "key", unfilled),
            Select("Show a clock", ShowClock(key=""), "key", options),
            Button("Other span", _form("time")),
            Button("New clock", _form("clock")),
            Button("Secret clock", _form("secret clock")),
        ],
    )


def _more(context: Context) -> Card:
    looking = [
        Button("Journal", ShowJournal()),
        Button("Log", ShowLog()),
        Button("House rules", ShowHouseRules()),
    ]
    tending = [
        Button("Refill", ChooseRefills()),
        Button("Sheets", ListCharacters()),
        _opens("Any game's NPC", "npc"),
    ]
    running = [_session_button(context), Button("Packs", ShowPacks())]
    return _part(
        "more", "More", _prep_hint(context), [running, looking, tending, _setting_up(context)]
    )


def _session_button(context: Context) -> Button:
    session = SESSION.get(context)
    if session and not session.ended:
        return Button("End the session", ChooseEnding())
    return Button("Start a session", StartSession())


def _part(part: Part, title: str, lines: Sequence[str], controls: Controls) -> Card:
    return Card(
        title,
        lines,
        controls=[*controls, BACK],
        private=True,
        replace=True,
        shows=ShowScreen(part=part),
    )


def _opens(label: str, part: Part) -> Button:
    return Button(label, ShowScreen(part=part))


def _form(form: actions.TableForm) -> Action:
    return actions.OpenTableForm(form=form)


PARTS: dict[Part, Callable[[Context], Card]] = {
    "npc": _npc,
    "fight": _fight,
    "award": _award,
    "loot": _loot,
    "time": _time,
    "more": _more,
}
