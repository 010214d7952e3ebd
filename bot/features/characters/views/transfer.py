"""A character's files, to import and to print, and its arrival from one."""

import html
import math
import re
from collections.abc import Sequence
from string import Template
from typing import Any

from bot.cards import markup
from bot.cards.card import Card, File
from bot.cards.markup import BOLD, RULE, SMALL, command
from bot.cards.words import dotted
from bot.engine.cast import effects, portraits
from bot.engine.core import audiences
from bot.engine.core.character import Character
from bot.engine.core.context import Context
from bot.engine.play import belongings
from bot.engine.play.games import game_of
from bot.features.characters.views.sheet import sheet_card
from rules.belongings import Item
from rules.text import fold


def file_name(hero: Character[Any], extension: str) -> str:
    stem = "-".join(re.findall("[a-z0-9]+", fold(hero.plain_name))) or "character"
    return f"{stem}.{extension}"


def exported(hero: Character[Any], content: bytes) -> Card:
    return Card(
        hero.name,
        [f"{command('character import')} loads this file, in any server."],
        accent=game_of(hero).accent,
        files=[File(file_name(hero, "json"), content)],
        private=True,
    )


def imported(context: Context, hero: Character[Any]) -> Card:
    return sheet_card(context, hero, title=f"{hero.name} is imported")


_MOST_DESCRIBED, _MOST_ON_LINES = 25, 60  # items
_MOST_KEPT_TOGETHER = 700  # characters of a part that is not split between the columns
_USUAL_POINTS = 12
_LINE_LENGTH, _LINES_ON_A_PAGE = 29, 64  # at that size, in two columns, on A4 or Letter
_PIPS = re.compile("[●○▰▱]+")
_BLANK = '<p class="blank"></p>'

_PAGE = Template("""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>$name</title>
<style>
@page { margin: 14mm }
body { font: ${points}pt/1.35 Georgia, serif; color: #111; max-width: 182mm; margin: 0 auto }
body { display: flex; flex-direction: column; min-height: 245mm }
@media screen { body { font-size: 12pt; padding: 5mm } }
header { display: flex; gap: 5mm; align-items: center; border-bottom: 3pt solid #$accent }
header img { width: 28mm; height: 28mm; object-fit: cover; border-radius: 2mm; margin-bottom: 3mm }
h1 { font-size: 22pt; line-height: 1.1; margin: 0 }
header p { font-size: 11pt; margin-bottom: 3mm }
main { columns: 2 70mm; column-gap: 8mm; margin-top: 4mm }
h2 { font-size: 1em; letter-spacing: .08em; text-transform: uppercase; break-after: avoid }
h1, p { overflow-wrap: anywhere }
h2, hr { margin: 1em 0 .3em }
p { margin: 0 0 .15em }
.short { break-inside: avoid }
main hr { border: 0; border-top: 1pt solid #$accent; margin: .6em 0 }
h2, .pips { color: #$accent }
footer { flex: 1 1 0; contain: strict; break-inside: avoid }
small { color: #555 }
.blank { height: 1.6em; border-bottom: .5pt solid #aaa }
</style>
<header>$portrait<div><h1>$name</h1><p>$game</p></div></header>
<main>
$body
</main>
<footer>$rest_of_the_page</footer>
</html>
""")


def printable(context: Context, hero: Character[Any]) -> Card:
    game, webp = game_of(hero), portraits.encoded(hero)
    card = game.sheet_card(context, hero)
    parts = {
        "": _lines(card.lines),
        "Conditions": [effects.condition_line(each) for each in hero.profile.conditions],
        "Belongings": _items(belongings.of(hero)),
    }
    rest = _BLANK * _LINES_ON_A_PAGE  # to write on; what does not fit is cut off
    may_read_note = audiences.includes(context, audiences.of_note(hero))
    if may_read_note and (notes := _lines([hero.profile.note])):
        parts["Notes"] = notes
    else:
        rest = f"<h2>Notes</h2>{rest}"
    page = _PAGE.substitute(
        name=html.escape(hero.plain_name),
        game=html.escape(game.title),
        accent=f"{game.accent:06x}",
        points=_type_size([line for lines in parts.values() for line in lines]),
        portrait=f'<img alt="" src="data:image/webp;base64,{webp}">' if webp else "",
        body="\n".join(_part(heading, lines) for heading, lines in parts.items()),
        rest_of_the_page=rest,
    )
    return Card(
        hero.name,
        ["Open this in a browser, and print it or save it as a PDF."],
        accent=game.accent,
        files=[File(file_name(hero, "html"), page.encode())],
        private=True,
    )


def _lines(texts: Sequence[str]) -> list[str]:
    return [line for text in texts for line in markup.for_gm(text).split("\n") if line.strip()]


def _items(items: Sequence[Item]) -> list[str]:
    if len(items) > _MOST_ON_LINES:
        packed = ", ".join(effects.item_name(item) for item in items if not item.equipped)
        return [*(effects.item_line(item) for item in items if item.equipped), packed]
    if len(items) > _MOST_DESCRIBED:
        return [effects.item_line(item) for item in items]
    return [dotted([effects.item_line(i), i.description]) for i in items]


def _type_size(lines: Sequence[str]) -> float:
    """The largest, in points, at which the text fits a page."""
    lengths, points = [len(markup.plain(line)) for line in lines], float(_USUAL_POINTS)
    while True:
        scale = _USUAL_POINTS / points
        needed = sum(math.ceil(length / (_LINE_LENGTH * scale)) or 1 for length in lengths)
        if needed + 20 <= _LINES_ON_A_PAGE * scale or points <= 1:  # with headings and blanks
            return points
        points -= 0.5


def _part(heading: str, lines: Sequence[str]) -> str:
    """With room to write in, under a heading."""
    written = "\n".join(map(_paragraph, lines))
    if heading:
        written = f"<h2>{heading}</h2>\n{written}{_BLANK * 4}"
    is_short = sum(map(len, lines)) <= _MOST_KEPT_TOGETHER
    return f'<section class="{"short" if is_short else "long"}">{written}</section>'


def _paragraph(line: str) -> str:
    if line == RULE:
        return "<hr>"
    pieces = [html.escape(markup.plain(piece)) for piece in line.split(BOLD)]
    text = "".join(f"<b>{each}</b>" if at % 2 else each for at, each in enumerate(pieces))
    text = _PIPS.sub(r'<span class="pips">\g<0></span>', text)
    return f"<p><small>{text}</small></p>" if line.startswith(SMALL) else f"<p>{text}</p>"
