"""Packs and one-shots. The referee taps Add and the scenes' buttons as it is shown them."""

import orjson

from tests.referee.moves import anyone, gm, move, word

_NPCS = {
    "risus": {"cliches": "Bouncer (3)"},
    "agents": {"hd": 1, "count": 2},
    "sparks": {"dice": 4},
    "fudge": {"role": "Strong", "scale": "Good"},
}


def _pack(c):
    npc, clock, scene, handout = (word(c) for _ in range(4))
    buttons = [
        {"do": "narrate"},
        {"do": "bring on", "what": npc},
        {"do": "fight", "what": npc},
        {"do": "ask", "target": 6},
        {"do": "reveal", "what": handout},
        {"do": "tick", "what": clock},
    ]
    pack = {
        "homebrew": [{"kind": "specialty", "name": "Sailing", "details": "yes"}],
        "npc": [{"name": npc, "note": word(c), **_NPCS[c.pick(c.games)]}],
        "clock": [{"name": clock}],
        "page": [
            {"name": scene, "text": word(c), "gm_text": word(c), "buttons": buttons},
            {"name": handout, "kind": "handout", "text": word(c)},
        ],
    }
    return orjson.dumps(pack).decode()


move("pack", gm, weight=0.1)
move("pack.one_shots", anyone, weight=0.05)
move("pack.load", gm, weight=0.1, key=lambda c: c.pick(c.games))
move("pack.preview", gm, weight=0.5, pack=_pack)
move("pack.export", gm, weight=0.1)
