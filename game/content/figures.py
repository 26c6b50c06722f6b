"""The built-in figures that a unit can be drawn as."""

FIGURES = (
    *("aleena", "endragoel", "barghan", "sivirda", "tharian", "alathriel"),
    *("goblin", "goblin_guard", "goblin_archer", "goblin_chieftain", "goblin_shaman"),
    *("human", "woman", "bandit", "crossbowman", "guard", "knight", "cloak", "necromancer"),
    *("zombie", "troll", "ogre", "wolf", "giant_spider", "lizard_man", "baladrun", "leena"),
)
