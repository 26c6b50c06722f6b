"""`python -m tests.benchmarks.strength [STRONGER:WEAKER ...]`: win rates on mirrored maps, with sides swapped."""

import argparse

from game.ai import lab
from game.content.level import ENEMY, PARTY
from game.rules.systems import RULESETS
from tests.ai.arenas import arena
from tests.ai.playing import simulate

# Weights are tuned on seeds below 100, and never on these. Every second map has mixed troops in place of the heroes.
SEEDS = range(1000, 1010)


def match(first, second, battles, rules, jobs):
    """The first player's wins, the draws, and the battles played."""
    wins = draws = played = 0
    for seed in SEEDS:
        level = arena(seed, mixed=seed % 2 == 1)
        for number, (own, other) in enumerate(((PARTY, ENEMY), (ENEMY, PARTY))):
            share = max(1, battles // (2 * len(SEEDS)))
            result = simulate(lab.Trial(level, 2 * seed + number, rules, {own: first, other: second}), share, jobs)
            wins, draws, played = wins + result.wins[own], draws + result.draws, played + result.battles
    return wins, draws, played


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.strength")
    parser.add_argument("pairs", nargs="*", default=["hard:easy", "hard:normal", "normal:easy"])
    parser.add_argument("-n", type=int, default=1000, help="battles for each pair")
    parser.add_argument("--rules", choices=RULESETS, default="amar-lite")
    parser.add_argument("--jobs", type=int, default=1)
    args = parser.parse_args()
    for first, second in (pair.split(":") for pair in args.pairs):
        wins, draws, played = match(first, second, args.n, args.rules, args.jobs)
        low, high = lab.wilson(wins, played)
        rate = f"{wins / played:.1%} (95%: {low:.1%} to {high:.1%})"
        print(f"{args.rules}: {first} beats {second} in {rate} of {played} battles, with {draws} draws", flush=True)


if __name__ == "__main__":
    main()
