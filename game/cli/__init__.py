"""The amar command, one file a subcommand."""
