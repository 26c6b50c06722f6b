"""The computer player: from one side's view to a command."""
