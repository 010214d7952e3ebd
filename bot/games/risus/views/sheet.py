"""A character's sheet, as made, played and advanced, and its summary for the roster and changes."""

from collections.abc import Sequence

from bot.cards import faces
from bot.cards.card import MOST_OPTIONS, Accent, Button, Card, Control, Field, Form, Option, Select
from bot.cards.faces import Pip
from bot.cards.markup import RULE, bold, small
from bot.cards.words import percent
from bot.engine.play import forecasts, groups
from bot.engine.play.games import TrackedStats
from bot.engine.play.guides import ShowSheet
from bot.games.risus.actions import (
    BranchOut,
    ChooseDisciplines,
    Embrace,
    NameNewCliche,
    OpenClichesForm,
    PlanMove,
    RewriteCliches,
    RollCliche,
)
from bot.games.risus.state import HOMEBREW, Hero
from bot.games.risus.views import blood
from bot.games.risus.views.wording import ACCENT, blood_brief, blood_line, cliche_line, notice
from rules.risus import asides, clans, line
from rules.risus.advancement import Attempt
from rules.risus.clans import CAITIFF_PICKS
from rules.risus.line import Pasted
from rules.risus.sheet import Cliche, Sheet
from rules.text import PHRASE_LIMIT, abridged, clip, count_dice, listing

_POOLS = ("Blood", "Lucky Shots", "in frenzy")
_MOST_IN_BRIEF = 5


def roster_line(sheet: Sheet) -> str:
    """Blood, and then the clichés in small print, with any that are hurt in bold."""
    parts = [_rated(cliche) for cliche in sheet.cliches]
    if sheet.full_lucky_shots:
        parts.append(f"Lucky Shots {sheet.lucky_shots}/{sheet.full_lucky_shots}")
    dice = small(" · ".join(parts))
    return f"{blood_line(sheet)}\n{dice}" if sheet.clan else dice


def _rated(cliche: Cliche) -> str:
    text = f"{clip(cliche.name, 24)} {cliche.dice}/{cliche.full}"
    return bold(text) if cliche.dice < cliche.full else text


def roster_brief(sheet: Sheet) -> str:
    cliches = sheet.cliches
    if len(cliches) <= _MOST_IN_BRIEF:
        dice = " ".join(f"{cliche.dice}/{cliche.full}" for cliche in cliches)
    else:
        dice = f"{sum(c.dice for c in cliches)}/{sum(c.full for c in cliches)} dice"
    return dice + blood_brief(sheet)


def tracked_stats(sheet: Sheet) -> TrackedStats:
    stats = {f"{c.name} (cliché)" if c.name in _POOLS else c.name: c.dice for c in sheet.cliches}
    stats["Blood"], stats["Lucky Shots"] = sheet.blood, sheet.lucky_shots
    stats["in frenzy"] = sheet.in_frenzy
    return stats


_ROOM_FOR_CLICHES = 900  # characters, so that they fit in a message with the longest Tale


def sheet_card(hero: Hero, did: str = "", *, replace: bool = False) -> Card:
    sheet = hero.sheet
    width = _ROOM_FOR_CLICHES // len(sheet.cliches)
    lines = ["Mortal"]
    if sheet.clan:
        lines = [sheet.clan, small(", ".join(sheet.disciplines) or "Disciplines not yet chosen")]
    lines += [RULE, *(cliche_line(cliche, width) for cliche in sheet.cliches)]
    if sheet.clan:
        lines.append(blood_line(sheet))
    if sheet.full_lucky_shots:
        lines.append(
            f"Lucky Shots {faces.pool(sheet.lucky_shots, sheet.full_lucky_shots, Pip.STAR)}"
        )
    story = {"Hook": clip(sheet.hook, PHRASE_LIMIT), "Tale": sheet.tale}
    if told := [f"{bold(label)}: {text}" for label, text in story.items() if text]:
        lines += [RULE, *told]
    title = f"{hero.name} {did}" if did else hero.name
    return Card(
        title,
        lines,
        accent=ACCENT,
        controls=_controls(hero),
        about=hero,
        replace=replace,
        shows=ShowSheet(character=hero.ref),
    )


def new_character(
    hero: Hero,
    d4: int | None,
    pasted: Pasted | None = None,
    *,
    waived: bool = False,
    unspent: int = 0,
) -> Card:
    sheet, notes, offers = hero.sheet, [], []
    if d4 is not None:
        notes.append(_d4_line(sheet, d4))
    elif clan := clans.mentioned_in(" ".join(sheet.cliche_names), HOMEBREW.around(hero)):
        notes.append("With no clan given, they are a mortal.")
        embrace = Embrace(character=hero.ref, clan=clan)
        offers.append(Button(f"Make them a {clan} vampire", embrace, "good"))
    if reading := _how_read(hero, pasted):
        notes += reading
        is_several = line.might_be_several(sheet.cliches)
        label = "Those are separate clichés" if is_several else "Correct the clichés"
        offers.append(Button(label, OpenClichesForm(character=hero.ref)))
    if hero.is_npc:
        offers.append(forecasts.button([hero]))
    if waived:
        notes.append(small("The GM waived the limits."))
    elif unspent:
        notes.append(small(f"{count_dice(unspent)} left unspent."))
    return sheet_card(hero, "is ready").plus(lines=notes, controls=offers)


def new_npcs(npcs: Sequence[Hero], pasted: Pasted) -> Card:
    sheet = npcs[0].sheet
    lines = [f"{groups.short(npcs[0])} to {groups.short(npcs[-1])}, each with:"]
    lines += [cliche_line(cliche, 40) for cliche in sheet.cliches]
    if sheet.clan:
        lines.append(
            f"{sheet.clan} · Blood, in order: {', '.join(str(e.sheet.blood) for e in npcs)}"
        )
    return Card(
        f"{len(npcs)} NPCs are ready",
        [*lines, *_how_read(npcs[0], pasted)],
        accent=ACCENT,
        controls=[forecasts.button(npcs)],
        private=True,
    )


def _how_read(hero: Hero, pasted: Pasted | None) -> list[str]:
    """Say what was left out of the clichés, and which may hold more than was meant."""
    cliches = hero.sheet.cliches
    doubtful = line.might_be_several(cliches)
    if pasted:
        doubtful += asides.doubtful(cliches, "" if hero.is_npc else hero.plain_name)
    named = asides.may_hold_a_name(cliches, pasted.heading) if pasted else []
    readings = {
        "Read as one cliché": list(dict.fromkeys(cliche.name for cliche in doubtful)),
        "Read as a heading": [pasted.heading] if pasted and pasted.heading else [],
        "Kept whole, though it may begin with a name": [c.name for c in named if c not in doubtful],
        "Moved to the note": [*filter(None, [pasted.description]), *pasted.asides]
        if pasted
        else [],
    }
    return [
        f"{how}: {listing(abridged([f'“{clip(each, 40)}”' for each in texts], 3))}."
        for how, texts in readings.items()
        if texts
    ]


def embraced(hero: Hero, d4: int) -> Card:
    return notice(f"{hero.name} is a vampire now", _d4_line(hero.sheet, d4), about=hero)


def cliches_form(hero: Hero) -> Form:
    apart = line.written_apart(hero.sheet.cliches)
    field = Field("Clichés, each with its dice", "cliches", apart, limit=4000, long=True)
    return Form(hero.name, RewriteCliches(character=hero.ref), [field])


def _d4_line(sheet: Sheet, d4: int) -> str:
    capped = f", held to the cap of {sheet.blood}" if d4 > sheet.blood else ""
    return f"The d4 for blood showed {faces.die(d4, 4)}{capped}."


def _controls(hero: Hero) -> list[Control | Sequence[Button]]:
    sheet = hero.sheet
    rolls = [
        Button(clip(cliche.name, 28), RollCliche(character=hero.ref, cliche=sheet.ref(cliche)))
        for cliche in sheet.cliches
        if cliche.dice
    ]
    attack = Button("Attack…", PlanMove(character=hero.ref), "primary")
    controls: list[Control | Sequence[Button]] = [rolls, [attack, *blood.buttons(hero)]]
    if sheet.clan and not sheet.disciplines:
        controls.insert(0, _discipline_select(hero))
    return controls


def more_disciplines(hero: Hero, picked: Sequence[str]) -> Card:
    title = f"{hero.name} has picked {', '.join(picked)} so far"
    return Card(title, accent=ACCENT, controls=[_discipline_select(hero, picked)], private=True)


def _discipline_select(hero: Hero, picked: Sequence[str] = ()) -> Select:
    """With too many for one list, the picks can be made a few at a time."""
    offered = clans.every_discipline(HOMEBREW.lent(hero).homebrew)
    options = [Option(each, each) for each in offered if each not in picked]
    left = CAITIFF_PICKS - len(picked)
    return Select(
        f"Choose {left} more" if picked else f"Choose {left} Disciplines",
        ChooseDisciplines(character=hero.ref, earlier=tuple(picked)),
        "picks",
        options,
        least=left if len(options) <= MOST_OPTIONS else 1,
        most=left,
    )


def attempts_card(hero: Hero, attempts: Sequence[Attempt]) -> Card:
    gains = [attempt.cliche for attempt in attempts if attempt.gained]
    outcome = f"gains {count_dice(len(gains))}" if gains else "no gain"
    return Card(
        f"{hero.name} rolls to advance: {outcome}",
        [line for attempt in attempts for line in _lines(attempt)],
        footnote="A cliché gains a die when all of its dice are even",
        accent=Accent.SUCCESS if gains else ACCENT,
        controls=[
            Button(
                f"New cliché instead of {clip(cliche.name, 18)}",
                NameNewCliche(character=hero.ref, cliche=hero.sheet.ref(cliche)),
            )
            for cliche in gains
        ],
        about=hero,
    )


def new_cliche_form(hero: Hero, instead_of: str) -> Form:
    field = Field("Its name", "name", hint="It starts at one die")
    return Form("A new cliché", BranchOut(character=hero.ref, cliche=instead_of), [field])


def branched_out(hero: Hero, old: Cliche) -> Card:
    return notice(
        f"{hero.name} starts a new cliché",
        f"{hero.sheet.cliches[-1].name} (1)",
        f"{old.name} is rated {old.full - 1} again.",
        about=hero,
    )


def _lines(attempt: Attempt) -> tuple[str, str]:
    line = f"{clip(attempt.cliche.name, 60)}: {faces.dice(attempt.faces, 6)}"
    if attempt.gained:
        line += f" · {bold(f'now rated {attempt.cliche.full + 1}')}"
    return line, small(f"Chance: {percent(attempt.chance)}")
