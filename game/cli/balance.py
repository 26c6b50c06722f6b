"""amar balance: the lab's figures for each mission of a campaign, as a Markdown table."""

import argparse
import sys
from pathlib import Path

from game.campaign.balance import Line, balance
from game.campaign.opposition import DIFFICULTIES
from game.campaign.reader import campaign_file, read_campaign
from game.cli.arguments import add_choice, whole
from game.content.faults import printable
from game.content.library import CAMPAIGN_FILE
from game.folders import LEVELS
from game.rules.systems import RULESETS

MOST_BATTLES = 100_000
_HEAD = (
    "| Mission | Won | 95% interval | Rounds | Deaths | Most often felled before acting |\n|---|---|---|---|---|---|"
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    shipped = LEVELS / "campaign"
    parser.add_argument(
        "pack", nargs="?", type=Path, default=shipped, help="its folder (default: the shipped campaign)"
    )
    parser.add_argument(
        "-n", type=whole(1, MOST_BATTLES), default=50, metavar="N", help="battles for each mission (default: 50)"
    )
    add_choice(parser, "--rules", RULESETS, "the rule system (default: %(default)s)", default=next(iter(RULESETS)))
    add_choice(parser, "--difficulty", DIFFICULTIES, "of the missions (default: %(default)s)", default="normal")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="the same seed gives the same result")


def main(args: argparse.Namespace) -> int:
    path = campaign_file(args.pack) or args.pack / CAMPAIGN_FILE
    campaign, errors, _ = read_campaign(path, advise=False)
    if campaign is None:
        print(*(printable(fault.located(path)) for fault in errors), sep="\n", file=sys.stderr)
        return 1
    print(_HEAD, flush=True)
    for line in balance(campaign, args.n, args.rules, args.difficulty, args.seed):
        print(_row(line), flush=True)
        if not line.result.rate():
            print("\nThat mission was never won, so no party went on from it.")
    return 0


def _row(line: Line) -> str:
    result, (name, share) = line.result, line.unluckiest
    cells = (
        line.name,
        f"{result.rate():.0%}",
        "{:.0%} to {:.0%}".format(*result.interval()),
        f"{result.mean_rounds:.1f}" + (f" ({result.timed_out} unfinished)" if result.timed_out else ""),
        f"{line.deaths:.2f}",
        f"{name}, {share:.1%}" if share else "Nobody",
    )
    return "| " + " | ".join(printable(cell).replace("|", "\\|") for cell in cells) + " |"
