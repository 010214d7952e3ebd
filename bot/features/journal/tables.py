"""Rolling on the pages that are random tables."""

import re
from dataclasses import dataclass, field

from bot.cards.card import Action
from bot.cards.markup import bold
from bot.cards.prose import DIE, formatted
from bot.engine.core.context import Context
from bot.features.journal import pages
from bot.features.journal.actions import RollTable
from bot.features.journal.pages import Page
from rules import random_tables
from rules.dice.notation import parse
from rules.dice.rolling import roll_all
from rules.prose import BRACKETS
from rules.random_tables import Table
from rules.refusal import Refusal
from rules.text import loose, quoted

MOST_ROLLS = 30  # on tables, for one result

_WITH_BONUS = re.compile(r"(.+?) ?([-+]) ?([0-9]{1,3})")


def named(context: Context, typed: str) -> Action | None:
    """Return the roll on the table with this title, which may end in a bonus: `Rumours +2`.

    It is None if the caller may read no such table.
    """
    if page := _titled(context, typed):
        return RollTable(page=page.ref)
    if (found := _WITH_BONUS.fullmatch(typed.strip())) and (page := _titled(context, found[1])):
        return RollTable(page=page.ref, bonus=int(found[2] + found[3]))
    return None


def titles(context: Context, holding: str = "") -> list[str]:
    """Return the titles of the newest tables that the caller may read."""
    return [page.title for page in pages.of_kind(context, "table", holding)]


def drawn_on(context: Context, page: Page) -> list[Page]:
    """Return the other tables that a roll on this one can lead to, as far as the caller knows."""
    found = [page]
    for table in found:  # it grows
        for title in dict.fromkeys(BRACKETS.findall(pages.contents_of(context, table).text)):
            inner = _titled(context, title) if len(found) <= MOST_ROLLS else None
            if inner and all(inner.key != each.key for each in found):
                found.append(inner)
    return found[1:]


def check(context: Context, page: Page) -> None:
    """Refuse a page that is no good as a table. Call it once the page is saved."""
    visited = set[str]()

    def leads_back(title: str) -> bool:
        other = _titled(context, title)
        if other is None or other.key in visited:
            return False
        if other.key == page.key:
            return True
        visited.add(other.key)
        titles = BRACKETS.findall(pages.contents_of(context, other).text)
        return len(visited) < 100 and any(map(leads_back, titles))

    random_tables.refuse_loop(_table(context, page), leads_back)


@dataclass
class Rolling:
    """One result, which may draw on several tables."""

    context: Context
    used: list[Page] = field(default_factory=list)
    working: list[str] = field(default_factory=list)
    links: list[str] = field(default_factory=list)  # titles in the result that are not tables

    def on(self, page: Page, bonus: int = 0, within: tuple[str, ...] = ()) -> str:
        """Roll on a table, and return its entry with the dice and tables in that rolled too."""
        if len(self.used) >= MOST_ROLLS:
            raise Refusal(f"One result can take {MOST_ROLLS} rolls on tables at most.")
        table, within = _table(self.context, page), (*within, page.key)
        total, entry = table.roll(self.context, bonus)
        self.used.append(page)
        self.working.append(f"{page.title}: {table.dice}{f'{bonus:+}' if bonus else ''} = {total}")

        def filled(typed: str) -> str:
            if random_tables.is_dice(typed):
                return self._dice(typed)
            inner = _titled(self.context, typed)
            if inner is None:
                self.links.append(typed)
                return typed
            if inner.key in within:  # a link between channels or a reveal can close a loop
                raise Refusal(f"Line {entry.line} of {quoted(page.title)} makes a loop.")
            return self.on(inner, within=within)

        return " ".join(formatted(entry.text, filled))

    def _dice(self, typed: str) -> str:
        totals = ", ".join(str(each.total) for each in roll_all(parse(typed), self.context))
        self.working.append(f"{typed} = {totals}")
        return f"{DIE} {bold(totals)}"


def _titled(context: Context, title: str) -> Page | None:
    found = pages.written(context, title) if loose(title) else []
    return next((page for page in found if page.heading.kind == "table"), None)


def _table(context: Context, page: Page) -> Table:
    return random_tables.read(pages.contents_of(context, page).text)
