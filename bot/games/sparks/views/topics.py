"""What `/rules` can say about Sparks."""

from bot.engine.play.games import Topic
from bot.games.sparks.views import specs
from rules.sparks.creation import BUNDLES
from rules.sparks.daring import EDITS
from rules.sparks.design import HASTE, SIZES, Design, quote
from rules.sparks.effects import Effect, needs
from rules.sparks.health import LEVELS
from rules.sparks.samples import SAMPLES
from rules.sparks.spheres import DOMAINS, MOST_RANK, Sphere, can_do
from rules.sparks.traits import ABILITY_GROUPS, ATTRIBUTE_GROUPS, BACKGROUNDS
from rules.sparks.weapons import WEAPONS, write_damage
from rules.text import count_dice, listing

_RULES = {
    "Spark": "Starts at 2. It caps a machine's dice and, at five points a level, the cost of each"
    " Effect. It is also the dice for a Daring-Do Effect, and the most by which Daring-Do lowers"
    " one difficulty.",
    "Making a Spark": "Attributes start at 1, with 7, 5 and 3 free dots for the three groups in"
    " any order. Abilities get 13, 9 and 5, at most 3 in one, and Backgrounds 7. Then spend 20"
    " Spark Points. No trait passes 5. Willpower is 5.",
    "Sparks dice pools": "Roll a d10 for each dot. Each die that reaches the difficulty, from 2 to"
    " 10, is a success, and each 1 cancels one. An untrained Skill is 1 harder; an untrained"
    " Knowledge counts only if the GM allows it.",
    "Botch": "At least one 1, and no die that reached the difficulty. Successes that are all"
    " cancelled make a plain failure. A machine's botch takes 5 uses and counts as 3 failures.",
    "Sparks specialty": "With 4 dots in a trait that is rolled, each 10 counts and rolls again."
    " A 1 on such a die cancels as usual. The GM judges when a specialty applies.",
    "Willpower": "A point, declared first, gives one success that no 1 cancels, so the roll cannot"
    " botch. It helps your own rolls and Daring-Do Effects, but not a machine.",
    "Soak": "Roll Stamina against bashing damage, and armour or a shield against any kind, at"
    " difficulty 6. Each success stops a level.",
    "Sparks initiative": "A d10 + Dexterity + Wits, once for the encounter. The highest goes first,"
    " and a tie goes to the higher rating. Tap End turn when you have acted.",
    "Sparks attack": "Roll Dexterity + Brawl, Melee, Firearms or Athletics at difficulty 6, or at a"
    " machine's difficulty to hit. Damage is the weapon's dice, plus one for each success after the"
    " first, at difficulty 6. Each success is a level, and it cannot botch.",
    "Dodge": "Roll Dexterity + Dodge at difficulty 6; each success cancels one of the attack's. It"
    " is free, and one die smaller for each earlier dodge this round.",
    "Machine Pool": "(Spark + Intelligence + Science) × 4, plus any that is bought. Building spends"
    " it, and the GM refills it between stories.",
    "Machine Effect": "It costs the total of its Sphere ranks times the highest, and at most five"
    " times the builder's Spark. Each Effect in a machine is priced and capped by itself.",
    "Activation": "A machine rolls 1 die, and 1 more for each MP, up to its builder's Spark in all."
    " Whoever holds it can use it, and adds nothing but Daring-Do.",
    "Efficiency": "A machine's difficulty is 8. Each MP lowers it by one, down to 4. Each step up,"
    " to 10, takes 1 MP off the price.",
    "Machine uses": "A machine has 5 uses, and 5 more for each MP; 5 MP makes them unlimited. Run"
    " dry, it needs repair. If over half of its uses were failures, it is broken instead.",
    "Duplicates and copies": "Its designer duplicates a machine for a quarter of the price. Another"
    " Spark copies it for the whole price, within their own caps, and may then duplicate it too.",
    "Daring-Do": "A pool of Spark + Wits + Stamina + Charisma, which the GM refills each session."
    " A point lowers your difficulty by one, up to your Spark. Two raise a foe's by one, up to 10."
    " It also pays for Effects and dramatic edits.",
    "Daring-Do Effect": "Something that could pass for coincidence, with Spheres up to rank 3, or 5"
    " for a rare talent that the GM gives. It costs the sum of the ranks, win or lose. Roll Spark"
    " against the highest rank + 3.",
}

_RULINGS = {
    "Price of Spark": "A level costs 5 Spark Points. The author gives both 3 and 5, and at 3 the"
    " pools that it adds nearly pay for it. House rule: sparks.spark_cost.",
    "Spare dots": "A bundle of dots may be split within its kind. Dots and points that you have"
    " not placed wait for you, so buying one at a time costs no more.",
    "Sparks advancement": "The GM grants more Spark Points, which buy at the same prices.",
    "Paradox and Quintessence": "They are not used, nor are foci: the two pools take their place.",
    "Invested Machine Points": "Under the house rule sparks.machine_pool, a machine's price stays"
    " tied up until it is scrapped, and then returns to whoever paid it.",
    "Cheapest machine": "No machine or duplicate costs under 1 MP. A duplicate's quarter rounds up;"
    " house rule: sparks.duplicate_rounding.",
    "Repair and rebuilding": "Any Spark may repair a machine for nothing if the GM agrees. That"
    " restores uses and Stability, and clears failures. A broken machine is rebuilt for the price"
    " of a duplicate. Neither takes a roll, and nor does building.",
    "Stability": "A machine's hit points, with no soak and no penalties. At 0 it is broken.",
    "Sphere damage": "Two levels a success, and Forces adds a success to a roll that has one. The"
    " activation roll is the attack. House rule: sparks.damage.",
    "Aggravated damage": "Prime 2 goes inside the Effect, so Forces 3 + Prime 2 costs 15 and needs"
    " Spark 3. No machine needs Prime for power.",
    "Cost of a Daring-Do Effect": "The sum of its ranks, so that a stronger feat is dearer. The"
    " author also says the number of Spheres; house rule: sparks.daring_cost.",
    "Held Daring-Do": "A lowering or raising waits for the next attack, dodge or other public roll,"
    " never soak or damage. The two are netted, and the difficulty then stays within 2 to 10.",
    "Sparks conditions": "A condition's or an item's number adds or takes dice. Advantage lowers"
    " the difficulty by one, and disadvantage raises it. Damage, soak and Clanks are untouched.",
    "Clanks and vehicles": "Any machine but a tool can be a Clank, up to Spark of them. In an"
    " encounter it acts just after its Spark, rolling its own dice and spending a use. It cannot"
    " dodge, and its Stability is its health. A vehicle is a large machine.",
    "Projects": "Once the table keeps time, a machine takes its time to design and build; a"
    " duplicate, copy or rebuild takes building time alone. A Spark works on one at a time. The GM"
    " can finish one early.",
    "Concealing a machine": "Roll Dexterity + Stealth against its difficulty to conceal. With a"
    " success it cannot be aimed at until it is used or deployed.",
    "Mooks and brutes": "A foe has one number of dice to attack and dodge, and half of it, rounded"
    " up, in each Attribute. It has 3 health levels unless given more, no wound penalties and no"
    " pools.",
    "Incapacitated": "With no health left, a Spark rolls nothing but soak, builds nothing, and"
    " spends Daring-Do only on a stroke of luck. Their Clanks fight on.",
    "Sparks natural healing": "As story time passes, a level of bashing heals in an hour, lethal in"
    " two days and aggravated in a week, the lightest first.",
}


_ALIASES = {
    "Spark": ("Arete",),
    "Machine Pool": ("MP", "Machine Points"),
    "Daring-Do": ("DP", "Derring-Do", "Daring-Do Pool"),
    "Spark Points": ("SP", "Freebies"),
    "Willpower": ("WP",),
    "Dramatic editing": ("Stroke of luck",),
}


def _sphere(sphere: Sphere) -> Topic:
    alone = [Effect(((sphere, rank),)) for rank in range(1, MOST_RANK + 1)]
    ranks = [
        f"{effect}: {can_do(sphere, effect.highest)}. {effect.cost} MP, Spark {effect.spark_needed}"
        for effect in alone
    ]
    heading = f"The Sphere of {DOMAINS[sphere]}. Each rank, and its price alone in a machine:"
    return Topic(sphere.value, "Sphere", "\n".join([heading, *ranks]))


def _tables() -> dict[str, list[str]]:
    sizes = [Design(effect="Matter 1", size=size) for size in SIZES]
    speeds = [Design(effect="Matter 1", haste=haste) for haste in range(len(HASTE))]
    groups = {**ATTRIBUTE_GROUPS, **ABILITY_GROUPS, "Backgrounds, or your own": BACKGROUNDS}
    return {
        "Spark Points": [
            *(f"+{size} {kind}: {price} SP" for kind, (size, price) in BUNDLES.items()),
            "+1 Spark: 5 SP, or 3 by house rule",
        ],
        "Sparks traits": [f"{name}: {listing(traits)}" for name, traits in groups.items()],
        "Health levels": [
            *(f"{name}: −{count_dice(lost)}" if lost else name for name, lost in LEVELS[1:]),
            "Wounds take no dice from Spark, Willpower, soak or a machine.",
        ],
        "Machine size": [
            f"{specs.size_of(d)}: {quote(d).size} MP · {specs.body_of(d)}" for d in sizes
        ],
        "Sparks weapons": [f"{weapon.name}: {write_damage(weapon)}" for weapon in WEAPONS],
        "Purposes": [
            "Each Effect is for one of these, which its holder can change for nothing.",
            "Once a machine has been used, making a weapon of it takes the GM's leave.",
            f"Weapon: damage. It takes {needs('weapon')}.",
            "Healing: two levels a success, lightest first. Life 2 heals its user, and 3 anyone.",
            "Only healing with Prime 2 reaches aggravated wounds.",
            f"Shield: a die of armour a success until the scene ends. It takes {needs('shield')}.",
            "Tool: successes, which the GM reads.",
        ],
        "Sample designs": [f"{name}: {spheres}" for name, (spheres, _) in SAMPLES.items()],
        "Machine haste": [f"{d.haste} MP: {specs.time_of(d)}" for d in speeds],
        "Dramatic editing": [
            "A stroke of luck, at a price in Daring-Do that the GM sets. As a guide:",
            *(f"{price}: {what}" for price, what in EDITS.items()),
        ],
    }


def topics() -> list[Topic]:
    return [
        *(Topic(name, "rule", text, _ALIASES.get(name, ())) for name, text in _RULES.items()),
        *(
            Topic(name, "table", "\n".join(rows), _ALIASES.get(name, ()))
            for name, rows in _tables().items()
        ),
        *map(_sphere, Sphere),
        *(Topic(name, "ruling", text) for name, text in _RULINGS.items()),
    ]
