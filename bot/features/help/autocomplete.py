"""What autocomplete offers for `/help` and `/rules`."""

from bot.engine.play.autocomplete import Suggester
from bot.features.help import catalogue, pages

PAGES = Suggester(lambda _context, _options: [*catalogue.guides(), *pages.PAGES])
TOPICS = Suggester(lambda context, _options: [rule.label for rule in catalogue.rules_at(context)])
