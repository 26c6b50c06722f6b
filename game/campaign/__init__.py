"""The party and the calendar between battles."""
