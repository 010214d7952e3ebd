"""The pages of `/help` that belong to no one game."""

from bot.cards.markup import RULE, bold, command, italic

PAGES: dict[str, list[str]] = {
    "Dice": [
        f"{command('roll')} needs no character.",
        f"{bold('3d6+2')} adds up",
        f"{bold('4dF+1')} rolls Fudge dice",
        f"{bold('4d6kh3')} keeps the highest three",
        f"{bold('4d6>=15')} tests the total",
        f"{bold('6d10t8')} counts dice of 8 or more",
        f"{bold('d20+5 adv vs 15')} has advantage, and a target",
        f"{bold('3d6!')} explodes",
        f"{bold('6x 3d6')} rolls six times",
        "Words after the dice are a label.",
        f"A name from your sheet rolls that, as in {italic('Fence vs 10')}.",
        "A hidden roll is shown only to you, until you reveal it.",
        f"{command('odds')} gives the exact chances.",
        f"{command('macro save')} names a roll.",
    ],
    "Characters": [
        (
            "A character is yours throughout a server, and sits at one table: the channel where you"
            " made it."
        ),
        f"{command('sheet')} has a control for each roll. Share shows it to the table.",
        f"{command('character list')} shows all of yours.",
        f"{command('character use')} switches character, or moves one to this table.",
        f"{command('character edit')} corrects anything.",
        f"{command('character portrait')} gives them a face.",
        f"{command('character note')} keeps a note on their sheet.",
        f"{command('character export')} saves a file for {command('character import')}.",
        f"{command('character retire')} puts one aside.",
        RULE,
        f"{command('undo')} takes back a change.",
        f"{command('log')} shows what happened.",
    ],
    "Items": [
        f"{command('item add')} gives a character an item, with a count or charges.",
        "A weapon, armour or anything else with a game effect waits for the GM.",
        f"{command('item list')} is where you use, equip, give, drop and correct them.",
        f"With {bold('loot')}, the GM puts an item on the table for anyone to claim.",
    ],
    "Conditions": [
        f"{command('condition')} marks a character as poisoned, prone or anything else.",
        f"{bold('modifier')} goes into their rolls: a number, advantage or disadvantage.",
        f"{bold('applies_to')} keeps that to one trait or kind of roll.",
        f"{bold('until')} ends it: 3 rounds, the scene, 2 days.",
        "Only the GM lifts one that the GM added.",
        f"{command('counter')} keeps any other number, such as ammunition.",
    ],
    "Running a table": [
        "Any channel is a table. Until it has a GM, anyone with Manage Channels counts as one.",
        f"{command('gm screen')} does everything common by tapping, in any game.",
        f"{command('gm add')} makes someone GM.",
        f"{command('roster pin')} keeps the party in view.",
        f"{command('gm ask')} asks for a roll.",
        f"{command('gm forecast')} says how hard a fight would be.",
        f"{command('gm refresh')} refills pools.",
        f"{command('gm houserule')} changes a ruling.",
        f"{command('gm pack')} has ready one-shots, and imports or exports your prep.",
        f"{command('character reveal')} shows an NPC's secret numbers.",
        f"{command('undo')} takes back anyone's change.",
        "To act for a player or an NPC, name them in any command's character option.",
        f"For several, type {italic('Vesna, Sam')}, {italic('Goons')} or {italic('party')}.",
    ],
    "Campaigns": [
        f"{command('say')} posts in a character's voice. {bold('[[2d6]]')} in it rolls.",
        f"{command('journal show')} opens the table's notes and handouts.",
        f"{command('todo')} lists all that waits on you.",
        f"{command('recap')} tells the story that you have missed.",
        "",
        "For the GM:",
        f"{command('session start')} opens a night, and {command('session end')} hands out awards.",
        f"{command('table link')} lets several channels share a table, with one for prep.",
        f"{command('table reminders')} pings whoever is holding things up.",
        f"{command('time')} moves the story's clock on, and heals and finishes what is due.",
        f"{command('clock')} tracks a threat or a project.",
    ],
    "Absence and companions": [
        f"{bold('Away')}, on {command('todo')}, stops your pings until you next play.",
        "The GM stands in for you, and can mark anyone as away.",
        f"{command('character give')} can make a departed player's character an NPC.",
        RULE,
        f"{bold('Companions')}, on {command('character list')}, makes a character a sidekick.",
        "It follows your other one, rolls only when named, and takes no share of awards.",
    ],
    "Your own hack": [
        f"{command('gm homebrew')} adds a clan, specialty, power, role, move or ability.",
        f"{command('gm pack')} saves your homebrew and prep as a file, for another table.",
        (
            "A server's manager can hide the commands of games that nobody plays, in Server"
            " Settings › Integrations › Derring."
        ),
    ],
    "Safety": [
        f"{command('pause')} is an X-card: it asks the table to stop. Nobody sees who asked.",
        f"{command('table lines')} lists what the table leaves out, or keeps off screen.",
        "Anyone can add to that list, unnamed.",
    ],
    "Privacy": [
        (
            "The bot keeps your Discord id, your characters with their portraits, your saved rolls,"
            " and a log of your rolls, changes and posts in character. It cannot read messages."
        ),
        (
            "A table's GM can read hidden rolls. Whoever hosts the bot can read everything, and"
            " is the one to tell about a problem."
        ),
        f"{command('data export')} gives you a copy.",
        f"{command('data forget')} erases it.",
    ],
    "Credits": [
        "Derring plays the games of these blog posts:",
        (
            f"{italic('Agents of OS: Origins')}, {italic('Agents of OS: Abilities')} and"
            f" {italic('Risus: Vampire the Masquerade')}, from timsgeekery.blogspot.com"
        ),
        f"{italic('Fudge: Powered by the Apocalypse')} and {italic('Fudge: Expanding Scale')}",
        f"Sparks, from Derek the Bard's {italic('Girl Genius AND a system mechanic…')}",
        "",
        (
            f"They build on {italic('Risus: The Anything RPG')} by S. John Ross, Fudge, Swords &"
            " Wizardry WhiteBox, Vampire: the Masquerade, Mage: the Ascension, Adventure! and Girl"
            " Genius."
        ),
        "",
        (
            "The Agents of OS and Fudge posts were released as Open Game Content. No text of any of"
            " these works is reproduced. Derring is free and unofficial."
        ),
    ],
}

FRONT = "Start"  # the first page, where a game is picked

ALIASES = {
    FRONT: ["Get started", "Begin", "Make character", "Create new character"],
    "Dice": ["Roll", "R", "Notation", "Syntax", "Hidden roll", "Secret roll"],
    "Characters": [
        "Sheet",
        "PC",
        "Avatar",
        "Picture",
        "Delete",
        "Change name",
        "Rename",
        "Mistake",
    ],
    "Items": ["Belongings", "Inventory", "Equipment", "Loot", "Money"],
    "Conditions": ["Status", "Buff", "Debuff"],
    "Running a table": ["GM", "DM", "ST", "Storyteller", "Game master", "Set up"],
    "Campaigns": ["Play by post", "PbP", "Speak", "Talk"],
    "Absence and companions": ["Away", "Absent", "Companion", "Sidekick"],
    "Your own hack": ["Homebrew", "Custom", "Integrations", "Hide commands"],
    "Safety": ["X-card", "Safety tools", "Lines and veils", "Pause", "Consent"],
    "Privacy": [
        "Data",
        "Erase data",
        "Delete data",
        "Remove data",
        "Delete account",
        "GDPR",
        "Stored",
    ],
}
