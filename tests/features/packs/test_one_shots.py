"""Each one-shot, from the first tap to its last page."""

import random
import re

import pytest

from bot.engine.core.context import seeded_dice
from bot.engine.play.games import games
from bot.features.clocks.state import CLOCK
from bot.features.packs import journal
from bot.features.packs.reading import one_shots

KEYS = ["agents", "risus", "fudge", "sparks"]


async def seat(world, key, size):
    """Give each of several players a different ready character, as `/help` does."""
    players = [world.ann, world.bob, *(world.member(f"player{n}") for n in range(size - 2))]
    game = games()[key]
    for player, archetype in zip(players, game.guide.archetypes, strict=False):
        page = await player.tap(await player.does("help"), game.title)
        form = await player.tap(await player.tap(page, "Make me a character"), archetype.title)
        assert not (await player.submit(form, name=archetype.name)).refused
    return players


def last_words(scene):
    return scene.text.strip().replace("*", "")[-30:]


async def load(world, key, gm=None):
    gm = gm or world.gm
    return await gm.tap(await gm.does("gm pack"), one_shots()[key].name)


@pytest.fixture(autouse=True)
def fair_dice(world):
    world.bot.engine.dice = seeded_dice(7)


@pytest.mark.parametrize("key", KEYS)
async def test_a_gm_is_narrating_four_taps_after_help(world, key):
    pack, card = one_shots()[key], await world.gm.does("help")
    for label in ("Run a one-shot", pack.name, "First scene", "Narrate"):
        assert world.history() == [] or all(each.private for each in world.history())
        card = await world.gm.tap(card, label)
    [seen] = world.history()
    scene = pack.page[2]
    assert last_words(scene) in seen
    assert scene.gm_text[:30] not in seen


@pytest.mark.parametrize("key", KEYS)
async def test_it_is_played_to_its_end(world, key):
    gm, pack, game = world.gm, one_shots()[key], games()[key]
    players = await seat(world, key, 2)
    card = await gm.tap(await load(world, key), "First scene")
    scenes = [page for page in pack.page if page.is_narrated]
    for scene in scenes:
        assert scene.name in card
        assert scene.gm_text.strip().replace("*", "")[-15:] in card
        assert len(card.text) < 650
        for button, label in zip(scene.buttons, card.labels, strict=False):
            world.wait(5)
            answer = await gm.tap(card, label)
            assert not answer.refused, (scene.name, label)
            if button.do == "ask":
                await roll_for(world, players, answer)
            if button.do == "fight" and game.scenes:
                await fight_it_out(world, game, players, button.how_many[1])
            elif button.do == "fight":
                assert button.what in await world.ann.tap(answer, "Clever")
            if button.do in ("ask", "fight"):
                await recover(world)
        card = answer
    told = "\n".join(each.text for each in world.history()).replace("\n> ", "\n")
    assert all(last_words(scene) in told for scene in scenes)
    assert not any(npc.note[:30] in told for npc in pack.npc)
    pages = await world.look(journal.own_pages)
    assert [page.title for page in pages.values() if page.heading.shown] == [pack.page[1].name]
    [clock] = (await world.look(CLOCK.at_table)).values()
    assert clock.filled == sum(b.do == "tick" for scene in scenes for b in scene.buttons)


async def recover(world):
    for hero in await world.characters():
        if hero.unable == "dead" and not hero.is_npc:
            await world.gm.does("agent heal", character=hero.ref, amount=1, revive=True)
    await world.gm.slash("gm refresh", what="everything")


async def roll_for(world, players, request):
    for player in players:
        rolled = await player.tap(request, "Roll")
        if rolled.private and rolled.controls:  # it asks what to roll
            first = rolled.labels[0]
            if "options" in rolled.control(first):
                rolled = await player.pick(rolled, first, rolled.options(first)[0])
            else:
                rolled = await player.tap(rolled, first)
        assert not rolled.private, rolled


async def fight_it_out(world, game, players, foes):
    """The party attacks until one side is down."""
    fighters = [each.plain_name for each in await world.characters() if each.profile.scene]
    assert len(fighters) == len(players) + foes
    command = {"risus": "fight attack", "agents": "agent attack", "sparks": "spark attack"}
    for _ in range(300):
        up = [c for c in await world.characters() if c.profile.scene and not c.unable]
        party, npcs = [c for c in up if not c.is_npc], [c for c in up if c.is_npc]
        if not (party and npcs):
            break
        world.wait(5)
        hero = random.Random(world.now).choice(party)
        await world.gm.does(command[game.key], character=hero.ref, target=npcs[0].ref)
    else:
        pytest.fail("the fight did not end")
    if await world.scene(game.scenes.type):
        await world.gm.does("encounter end" if game.scenes.turns else "fight end")


@pytest.mark.parametrize("size", [2, 3, 4])
@pytest.mark.parametrize("key", ["agents", "risus", "sparks"])
async def test_the_first_fight_is_likely_won_and_the_last_is_a_real_one(world, key, size):
    await seat(world, key, size)
    await load(world, key)
    everyone = await world.characters()
    party, chances = [each for each in everyone if not each.is_npc], []
    for button in (b for page in one_shots()[key].page for b in page.buttons if b.do == "fight"):
        named = [
            c for n in button.named for c in everyone if re.match(rf"{n}( \d)?$", c.plain_name)
        ]
        foes = named[: button.how_many[size - 1]]
        prepare = games()[key].forecasting.prepare
        fight = await world.look(lambda context, f=foes, p=prepare: p(context, party, f))
        dice = seeded_dice(1)
        chances.append(sum(fight(dice).party_won for _ in range(400)) / 400)
    first, last = chances
    assert first >= 0.7, chances
    assert 0.6 <= last <= 0.98, chances


async def test_a_scenes_whole_page_is_a_tap_away(world):
    scene = await world.gm.tap(await load(world, "risus"), "First scene")
    whole = await world.gm.tap(scene, "Whole page")
    assert last_words(one_shots()["risus"].page[2]) in whole
    assert {"Narrate", "Edit"} <= set(whole.labels)


async def test_loading_it_again_only_opens_it(world):
    await load(world, "risus")
    before = len(await world.characters())
    again = await load(world, "risus")
    assert len(await world.characters()) == before
    assert "Apologies for Absence" in await world.gm.tap(again, "First scene")


async def test_a_clash_is_shown_before_anything_is_added(world):
    await world.gm.does("clock", name="sunrise", segments=3)
    preview = await load(world, "risus")
    assert "keeps its own" in preview
    assert await world.characters() == []
    await world.gm.tap(preview, "Add")
    assert [each.segments for each in (await world.look(CLOCK.at_table)).values()] == [3]


async def test_a_player_may_look_but_not_load(world):
    listed = await world.ann.tap(await world.ann.does("help"), "Run a one-shot")
    assert (await world.ann.tap(listed, "The Night Ferry")).refused_because("GM can run")


async def test_the_invitation_leads_to_a_character(world):
    invitation = await world.gm.tap(await load(world, "sparks"), "Invite the players")
    assert not invitation.private
    assert "Inventor" in (await world.ann.tap(invitation, "Make me a character")).labels


async def test_a_fight_needs_a_party_and_shows_no_foe_without_one(world):
    await load(world, "risus")
    page = await world.gm.does("journal show", page="2. Matters Arising")
    assert (await world.gm.tap(page, "Fight")).refused_because("No Risus character")
    assert all(each.offstage for each in await world.characters())


async def test_from_prep_the_story_is_told_at_the_table(world):
    prep = world.new_channel()
    asked = await world.gm.does("table link", channel=prep, prep=True)
    if asked.private and asked.controls:
        await world.gm.tap(asked, asked.labels[0])
    gm = world.gm.at(prep)
    scene = await gm.tap(await load(world, "risus", gm), "First scene")
    await gm.tap(scene, "Narrate")
    await gm.tap(scene, "Bring on")
    narration, entrance = world.history()[-2:]
    assert "Midnight at Marine Court" in narration
    assert "Enter Mrs Okonedo-Platt" in entrance
