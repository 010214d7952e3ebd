"""What `/gm refresh` can refill."""

from bot.engine.play.autocomplete import Suggester
from bot.engine.play.games import games
from bot.features.refills import kinds

REFILLS = Suggester(lambda _context, _options: [kinds.EVERYTHING, *kinds.labels(games().values())])
