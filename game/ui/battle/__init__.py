"""The battlefield: what is shown of a battle, and how a player commands it."""
