"""The esper world in which a battle is fought."""
