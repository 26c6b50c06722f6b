"""The d20 prototype: roll under a skill to hit, and under another to dodge or parry."""
