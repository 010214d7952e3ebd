"""What Risus cards share: their phrases, and the controls that answer an attack or a challenge."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards import faces
from bot.cards.card import Accent, Button, Card, Control, Option, Select
from bot.cards.faces import Pip
from bot.cards.markup import bold, small
from bot.games.risus import scene
from bot.games.risus.actions import AnswerContest, Defend, PlanMove
from bot.games.risus.scene import NO_CLICHE
from bot.games.risus.state import Hero
from rules.modifiers import Modifiers
from rules.risus.rolls import Pool, Roll
from rules.risus.sheet import Cliche, Sheet
from rules.text import abridged, clip, count_dice, listing

ACCENT = 0xA3243B

_MOST_NAMED, _MOST_MODIFIERS = 6, 8


def notice(title: str, *lines: str, about: Hero | None = None, replace: bool = False) -> Card:
    return Card(title, lines, accent=ACCENT, about=about, replace=replace)


def accent_of(winner: Hero, loser: Hero) -> int:
    """Good or bad news for the players, or neither."""
    if winner.is_npc == loser.is_npc:
        return ACCENT
    return Accent.FAILURE if winner.is_npc else Accent.SUCCESS


def some_names(names: list[str]) -> str:
    return listing(abridged(names, _MOST_NAMED, "{} others"))


def rated(cliche: Cliche, limit: int = 28) -> str:
    """A cliché with the dice that it has left, as Risus writes it."""
    name = clip(cliche.name, limit)
    return f"{name} [{cliche.dice}]" if cliche.double_pump else f"{name} ({cliche.dice})"


def cliche_line(cliche: Cliche, width: int) -> str:
    line = f"{faces.pool(cliche.dice, cliche.full, Pip.DIE)} {clip(cliche.name, width)}"
    return f"{line} [double-pump]" if cliche.double_pump else line


def blood_line(sheet: Sheet) -> str:
    return f"Blood {faces.pool(sheet.blood, sheet.blood_cap, Pip.DROP)}{_blood_state(sheet)}"


def blood_brief(sheet: Sheet) -> str:
    return f" · Blood {sheet.blood}{_blood_state(sheet)}" if sheet.clan else ""


def _blood_state(sheet: Sheet) -> str:
    if sheet.in_frenzy:
        return f" · {bold('Frenzy')}"
    return " · boost held" if sheet.boost else ""


def blood_words(sheet: Sheet) -> str:
    return "last Blood Die" if sheet.blood == 1 else "blood"


def pool_line(gathered: Pool) -> str:
    """Where a roll's dice came from: "Fence, 5 dice (3 + 1 pump + blood)"."""
    move, cliche = gathered.move, gathered.cliche
    steps = (
        (gathered.free, f" + {gathered.free} free"),
        (not move.tools, ", halved without tools"),
        (gathered.vengeance, ", doubled for vengeance"),
        (move.pump, f" + {move.pump} pump"),
        (move.lucky, " + luck"),
        (move.bonus > 0, f" + {move.bonus} bonus"),
        (move.bonus < 0, f" − {-move.bonus} penalty"),
        (gathered.boosted, " + blood"),
        (gathered.modifiers.parts, _modifiers(gathered.modifiers)),
    )
    sources = "".join([words for applies, words in steps if applies])
    working = f" ({cliche.dice if cliche else 0}{sources})" if sources else ""
    name = clip(cliche.name, 80) if cliche else "No cliché"
    if move.inappropriate:
        name += " (inappropriate)"
    if gathered.in_frenzy:
        working += ", in frenzy"
    return f"{name}, {count_dice(gathered.dice)}{working}"


def _modifiers(modifiers: Modifiers) -> str:
    """Every advantage and disadvantage together make one term, as they do not stack."""
    terms, edges = [], []
    for source, value in modifiers.parts:
        if isinstance(value, int):
            terms.append((value, clip(source, 24)))
        else:
            edges.append(clip(source, 24))
    if edges:
        terms.append((modifiers.edge, listing(abridged(edges, _MOST_NAMED))))
    shown = [f" {'−' if dice < 0 else '+'} {abs(dice)} {source}" for dice, source in terms]
    return "".join(shown[:_MOST_MODIFIERS]) + (" and more" if shown[_MOST_MODIFIERS:] else "")


def roll_lines(roll: Roll, hero: Hero | None = None) -> str:
    """The faces, and below them in small print where the dice came from."""
    thrown, source = faces_line(roll), small(pool_line(roll.pool))
    if hero:
        return f"{bold(hero.name)} {thrown}\n{source}{hero.mark}"
    return f"{thrown}\n{source}".lstrip(" ")


def faces_line(roll: Roll) -> str:
    """Every face, with the Blood Die last."""
    shown = faces.dice(roll.faces, 6)
    if roll.pool.boosted:
        shown = f"{faces.dice(roll.faces[:-1], 6)} {faces.blood_die(roll.faces[-1])}".lstrip()
    return f"{shown} = {bold(roll.total)}"


def answers(
    hero: Hero, answer: Defend | AnswerContest, plan: PlanMove, *, no_cliche: bool
) -> list[Control | Sequence[Button]]:
    """A button for each cliché, the same with blood, and the way to every other option."""
    sheet = hero.sheet
    usable = [cliche for cliche in sheet.cliches if cliche.dice]
    buttons = [
        Button(rated(cliche), replace(answer, cliche=sheet.ref(cliche)), "primary", about=hero)
        for cliche in usable
    ]
    if no_cliche:
        buttons.append(Button("No fitting cliché", replace(answer, cliche=NO_CLICHE), about=hero))
    controls: list[Control | Sequence[Button]] = [buttons]
    if sheet.can_boost:
        words = blood_words(sheet)
        options = [Option(f"{rated(each, 60)} + {words}", sheet.ref(each)) for each in usable]
        boosted = replace(answer, extras=scene.with_blood(sheet))
        controls.append(Select(f"Answer with {words}…", boosted, "cliche", options, about=hero))
    return [*controls, Button("GM: answer…" if hero.is_npc else "More options…", plan)]
