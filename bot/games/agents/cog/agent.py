"""The /agent commands. Discord wants a group in one class."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.discord_io.respond import Interaction, respond
from bot.engine.play.scenes import MOST_MEMBERS
from bot.games.agents.actions import (
    Attack,
    AwardXp,
    CreateAgent,
    CreateFoes,
    Heal,
    LevelUp,
    Rest,
    RollCheck,
    RollSave,
    SetExposure,
    SetGear,
    SetStance,
    TakeDamage,
    Use,
    UseAbility,
)
from bot.games.agents.cog import options
from bot.games.agents.cog.options import (
    Abilities,
    Modifier,
    Others,
    Playable,
    Points,
    Target,
    Total,
)
from rules.agents.attributes import Attribute
from rules.agents.origins import Origin
from rules.agents.sheet import MOST_ARMOR, MOST_ATTACKS, MOST_HIT_DICE, UNARMORED, Stance, Weapon

_HELP = {
    "ability": "Add an ability's bonus, once a round. Join several with +",
    "effort": options.EFFORT,
    "modifier": "The GM's bonus or penalty to the d20",
}


class Agent(commands.GroupCog):
    """Agents of OS: make, play and advance an agent."""

    @app_commands.command()
    async def create(
        self,
        interaction: Interaction,
        name: str,
        origin: Origin | None = None,
        ability: options.FirstAbility | None = None,
        detail: options.Detail | None = None,
        weakness: options.Weakness | None = None,
        attributes: str | None = None,
        npc: bool = False,
    ) -> None:
        """Make an agent. Only the name is needed: the rest is rolled or asked for.

        Args:
            name: The agent's name
            origin: Left out, it is rolled on a d6
            ability: The first specialty, power or augmentation
            detail: The ability's element, energy, material or attribute, if it takes one
            weakness: Artificial: what upsets the augmentations
            attributes: Str Int Wis Con Dex Cha, such as 12 9 15 10 13 8. Left out, they are rolled
            npc: GM: make an NPC with secret numbers
        """
        action = CreateAgent(
            name=name,
            origin=origin,
            ability=ability,
            detail=detail,
            weakness=weakness,
            attributes=attributes,
            npc=npc,
        )
        await respond(interaction, action)

    @app_commands.command()
    async def foe(
        self,
        interaction: Interaction,
        name: str,
        hd: Range[int, 1, MOST_HIT_DICE],
        count: Range[int, 1, MOST_MEMBERS] = 1,
        ac: Range[int, 0, UNARMORED + MOST_ARMOR] = UNARMORED,
        plus: Range[int, -5, 100] = 0,
        weapon: Weapon = "normal",
        ability: options.FoeAbility | None = None,
        attacks: Range[int, 1, MOST_ATTACKS] = 1,
    ) -> None:
        """GM: make foes from their hit dice, with secret numbers.

        Args:
            name: What players see. Several are numbered
            hd: Hit dice, which set HP, attack bonus and save
            count: How many
            ac: Ascending: 10 is unarmored, and higher is better
            plus: Extra HP, as in 2+1 hit dice
            weapon: Light is 1d6-1, heavy 1d6+1
            ability: Powers or specialties, such as Toughness + Resistance (fire)
            attacks: How many attacks it makes in a turn
        """
        await respond(
            interaction,
            CreateFoes(
                name=name,
                hd=hd,
                count=count,
                ac=ac,
                plus=plus,
                weapon=weapon,
                ability=ability,
                attacks=attacks,
            ),
        )

    @app_commands.command()
    @app_commands.describe(**_HELP)
    async def check(
        self,
        interaction: Interaction,
        attribute: Attribute,
        ability: Abilities | None = None,
        effort: bool = False,
        modifier: Modifier = 0,
        target: Total | None = None,
        character: Playable | None = None,
        hidden: bool = False,
    ) -> None:
        """Roll an attribute check.

        Args:
            attribute: Which attribute
            target: The total to reach, if the GM sets one
        """
        action = RollCheck(
            character=character,
            ability=ability,
            effort=effort,
            attribute=attribute,
            target=target,
            modifier=modifier,
        )
        await respond(interaction, action, hidden=hidden)

    @app_commands.command()
    @app_commands.describe(**_HELP)
    async def save(
        self,
        interaction: Interaction,
        ability: Abilities | None = None,
        effort: bool = False,
        modifier: Modifier = 0,
        character: Playable | None = None,
        hidden: bool = False,
    ) -> None:
        """Roll a saving throw."""
        action = RollSave(character=character, ability=ability, effort=effort, modifier=modifier)
        await respond(interaction, action, hidden=hidden)

    @app_commands.command()
    @app_commands.rename(kind="type")
    @app_commands.describe(**_HELP, others=options.OTHERS)
    async def attack(
        self,
        interaction: Interaction,
        target: Target | None = None,
        ability: Abilities | None = None,
        effort: bool = False,
        modifier: Modifier = 0,
        missile: bool = False,
        weapon: Weapon | None = None,
        kind: options.AttackType | None = None,
        others: Others | None = None,
        character: Playable | None = None,
        hidden: bool = False,
    ) -> None:
        """Roll to hit, and deal the damage.

        Args:
            target: Who is attacked. Left out, both rolls are only shown
            missile: At range, which uses Dexterity and not Strength
            weapon: If not the usual one. Light is 1d6-1, heavy 1d6+1
            kind: The type of damage, such as fire
        """
        action = Attack(
            character=character,
            ability=ability,
            effort=effort,
            missile=missile,
            target=target,
            others=others,
            modifier=modifier,
            weapon=weapon,
            kind=kind,
        )
        await respond(interaction, action, hidden=hidden)

    @app_commands.command()
    @app_commands.describe(effort=options.EFFORT, others=options.OTHERS)
    async def use(
        self,
        interaction: Interaction,
        ability: options.OneAbility,
        on: Use | None = None,
        target: Target | None = None,
        others: Others | None = None,
        effort: bool = False,
        character: Playable | None = None,
    ) -> None:
        """Put an ability's bonus on AC, movement or initiative, or use Healing.

        Args:
            ability: Which ability
            on: What it is used for. Left out, buttons ask
            target: With Affects Others: who is helped
        """
        await respond(
            interaction,
            UseAbility(
                character=character,
                ability=ability,
                effort=effort,
                on=on,
                target=target,
                others=others,
            ),
        )

    @app_commands.command()
    async def stance(
        self, interaction: Interaction, stance: Stance, character: Playable | None = None
    ) -> None:
        """Trained: trade AC for attack, or attack for AC.

        Args:
            stance: Offensive is +1 to hit and damage and -1 to AC. Defensive is the reverse
        """
        await respond(interaction, SetStance(character=character, stance=stance))

    @app_commands.command()
    async def weakness(
        self,
        interaction: Interaction,
        exposed: bool | None = None,
        character: Playable | None = None,
    ) -> None:
        """Artificial: switch the weakness's -4 on or off.

        Args:
            exposed: Whether the weakness is present. Left out, it switches
        """
        await respond(interaction, SetExposure(character=character, exposed=exposed))

    @app_commands.command()
    async def gear(
        self,
        interaction: Interaction,
        armor: Range[int, 0, MOST_ARMOR] | None = None,
        weapon: Weapon | None = None,
        character: Playable | None = None,
    ) -> None:
        """Set the armor worn and the usual weapon.

        Args:
            armor: What it adds to AC: leather 2, chain 4, plate 6, a shield 1 more
            weapon: Light is 1d6-1, normal 1d6, heavy 1d6+1
        """
        await respond(interaction, SetGear(character=character, armor=armor, weapon=weapon))

    @app_commands.command()
    @app_commands.rename(kind="type")
    async def damage(
        self,
        interaction: Interaction,
        amount: Points,
        kind: options.DamageType | None = None,
        character: Playable | None = None,
    ) -> None:
        """Take damage, less Toughness, Resistance and Control.

        Args:
            amount: The damage before any is stopped
            kind: Its element, energy or material, such as fire
        """
        await respond(interaction, TakeDamage(character=character, amount=amount, kind=kind))

    @app_commands.command()
    async def heal(
        self,
        interaction: Interaction,
        amount: Points,
        revive: bool = False,
        character: Playable | None = None,
    ) -> None:
        """Regain hit points.

        Args:
            amount: How many
            revive: GM: bring back a dead agent with that many
        """
        await respond(interaction, Heal(character=character, amount=amount, revive=revive))

    @app_commands.command()
    async def rest(
        self,
        interaction: Interaction,
        days: Range[int, 1, 365],
        party: bool = False,
        character: Playable | None = None,
    ) -> None:
        """Rest, for 1 HP a day.

        Args:
            days: How many full days. 28 heal everything
            party: GM: every agent at the table rests
        """
        await respond(interaction, Rest(character=character, days=days, party=party))

    @app_commands.command()
    async def xp(
        self,
        interaction: Interaction,
        amount: Range[int, -1_000_000, 1_000_000],
        character: Playable | None = None,
    ) -> None:
        """GM: award XP to the whole party, or to one agent.

        Args:
            amount: The XP that each one gets
            character: Only this agent
        """
        await respond(interaction, AwardXp(amount=amount, character=character))

    @app_commands.command()
    async def levelup(self, interaction: Interaction, character: Playable | None = None) -> None:
        """Gain a level that your XP has earned, or make a pick that is waiting."""
        await respond(interaction, LevelUp(character=character))
