"""The titles of pages, and lists of characters."""

from bot.cards.card import MOST_OPTIONS
from bot.engine.cast import characters, naming
from bot.engine.core.context import Context
from bot.engine.play.autocomplete import Options, Suggester
from bot.features.journal import pages
from rules.model import Model


def _titles(context: Context, options: Options) -> list[str]:
    found = pages.listed(context, MOST_OPTIONS, title=str(options.get("page") or ""))
    return list(dict.fromkeys(page.title for page in found))


def party_list(option: str, *others: str) -> Suggester:
    """Suggest the party's characters and `others`, each after any names typed before a comma."""

    def offer(context: Context, options: Options) -> list[str]:
        earlier, comma, _last = str(options.get(option) or "").rpartition(",")
        names = [*others, *naming.labels(characters.party(context, Model))]
        given = [name.strip() for name in earlier.split(",")]
        return [f"{earlier}, {name}" if comma else name for name in names if name not in given]

    return Suggester(offer, [characters.whole_table])


TITLES = Suggester(_titles, [characters.whole_table])
