"""Narration, whispers, the journal and random tables."""

from tests.referee.moves import (
    FORM_FIELDS,
    anyone,
    gm,
    gm_for,
    is_npc,
    maybe,
    move,
    one_of,
    player,
    playing,
    someone,
    word,
)


def _page(c):
    return c.pick(c.state.of_kind("page"))


def _title(c):
    return c.state.json(_page(c).key)["title"]


def _ref(c):
    return f"#{_page(c).key.partition(':')[2]}"


def _linking(c):
    return f"*{word(c)}* ||{word(c)}|| [[{_title(c)}]]"


def _entries(c):
    return f"1-3 {word(c)}; 4-6 2d6 {word(c)}"


move("say", gm, weight=0.4, text=one_of(word, _linking), voice=maybe(word, "Narrator"))
move("say", gm_for(fits=is_npc), weight=0.2, text=word, voice=word)
move("say", playing(), weight=0.8, text=word, to=one_of("GM", someone))
move("journal.write", gm, weight=0.7, title=word, text=one_of(word, _linking), gm_text=word)
move("journal.write", player, weight=0.4, title=word, text=word)
move("journal.write", one_of(gm, player), weight=0.3, title=word, text=_entries, kind="table")
move("journal.form", anyone, weight=0.2, title=word)
move("journal.show", anyone, weight=0.7, search=one_of("", "zq"))
move("journal.page", anyone, weight=0.5, page=_ref)
move("journal.reveal", one_of(gm, player), weight=0.7, page=_ref, character=maybe(someone))
move("journal.roll", one_of(gm, player), weight=0.4, page=_ref)
move("journal.edit", one_of(gm, player), weight=0.1, page=_ref, text=word)
move("journal.note", player, weight=0.2, page=_ref, text=word)

FORM_FIELDS["gm_text"] = word
