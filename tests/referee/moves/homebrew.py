"""Homebrew: writing it, and making characters who use it."""

from tests.referee.moves import FORM_FIELDS, anyone, gm, maybe, move, one_of, player, playing, word

_WRITTEN = [
    ("risus", "clan", "Salubri", ("Auspex, Fortitude, Obeah", "Auspex, Valeren (physical)")),
    ("agents", "specialty", "Piloting", ("yes", "no")),
    ("agents", "power", "Mending", ("Knits flesh | Healing", "Shrugs it off | Toughness", "Glows")),
    ("fudge", "role", "Driver", ("Quick, Careful, Forceful", "Flashy, Quick, Sneaky")),
    ("fudge", "move", "Chase", ("Away | Barely | Caught", "Gone; Seen; Crashed")),
    ("sparks", "ability", "Ride", ("Skill", "Knowledge, Wits")),
]
for game, kind, name, details in _WRITTEN:
    move("homebrew.write", gm, only_in=game, kind=kind, name=name, details=one_of(*details))
    move("homebrew.open", gm, weight=0.3, only_in=game, entry=f"{kind} {name}")

move("homebrew.show", anyone, weight=0.5, name=maybe(*(each[2] for each in _WRITTEN)))
move("homebrew.show", gm, weight=0.5)
move("homebrew.list", gm, weight=0.3, page=2)

_CLICHES = "Healer (4), Nomad (3)"
move("risus.create", player, only_in="risus", name=word, cliches=_CLICHES, clan="Salubri")
move("agent.create", player, only_in="agents", name=word, ability=one_of("Piloting", "Mending"))
move("fudge.create", player, only_in="fudge", name=word, role="Driver")
move("fudge.roll", playing("fudge"), only_in="fudge", approach="Quick", stunt="Chase")
move("spark.buy", playing("sparks"), only_in="sparks", dots="ride +1")
move("spark.roll", playing("sparks"), only_in="sparks", pool="Dexterity + Ride")

FORM_FIELDS.update(details=one_of("yes", "Skill"), second="", third="", fourth="")
