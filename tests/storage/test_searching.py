"""Finding documents by their companions' summaries."""

from rules.text import NAME_LIMIT, loose
from storage import searching
from tests.storage.jobs import GUILD, put


async def add(store, key, name, words, *, shared=False, summed_up=None):
    summary = searching.summary(name, words if summed_up is None else summed_up, shared=shared)
    await put(store, key, table_id=1, name=name)
    await put(store, f"words:{key}", "".join(words), kind="words", table_id=1, name=summary)


async def keys(store, *words, **options):
    def find(session):
        return searching.newest(
            session, "thing", 1, 9, companion="words:", all_in_companion=words, **options
        )

    return [each.key for each in await store.read(GUILD, (), find)]


async def test_every_beginning_of_a_word_is_found(store):
    words = ["Snapdragons", " ящеров", " 312"]
    await add(store, "a", "moat", words)
    await add(store, "b", "keep", ["Dragon"])
    for word in words:
        for length in range(2, len(word) + 1):
            assert await keys(store, word[:length]) == ["a"]
    assert await keys(store, "Snapdragoon") == []
    assert await keys(store, "Snap", "Dragon") == []


async def test_a_body_is_searched_only_if_its_summary_passes(store):
    await add(store, "a", "moat", ["Dragon"], summed_up=["Eel"])
    assert await keys(store, "Dragon") == []
    assert await keys(store, "Eel") == []


async def test_a_summary_gives_the_name_and_whether_it_is_shared(store):
    await add(store, "a", "старый 100%", ["Eel"], shared=True)
    await add(store, "b", "старый 1000", [f" {n}" for n in range(1000, 1800)])
    assert await keys(store, in_name="старый") == ["b", "a"]
    assert await keys(store, in_name="00%") == ["a"]
    assert await keys(store, in_name="0000") == []
    assert await keys(store, only_shared=True) == ["a"]


async def test_the_longest_folded_title_fits_in_the_indexes(store):
    name = loose("\ufdfa" * NAME_LIMIT)  # the character that folds to the most
    await add(store, "a", name, [f" {n}" for n in range(1000, 1800)])
    assert await keys(store, " 1799", in_name=name) == ["a"]
