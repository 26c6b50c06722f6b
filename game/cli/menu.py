"""`amar` with no command: the main menu."""

import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The menu takes no arguments."""


def main(args: argparse.Namespace) -> int:
    from game.ui.app import open_window
    from game.ui.scenes.menu import MainMenu

    return open_window(MainMenu())
