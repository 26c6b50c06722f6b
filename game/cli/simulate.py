"""amar simulate: the computer plays a level many times."""

import argparse
import json
import sys
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from tqdm import tqdm

from game.ai import lab
from game.ai.lab import Result, Trial
from game.ai.player import LEVELS
from game.battle.battle import UnplayableError
from game.battle.history import History
from game.cli.arguments import add_choice, fail, png_path, whole
from game.cli.loading import LEVEL_HELP, load_level
from game.content.faults import printable
from game.content.level import ENEMY, PARTY, Level
from game.content.library import find_level
from game.names import counted, did_you_mean, keyword
from game.rules.systems import RULESETS
from game.storage import saves, slots
from game.storage.envelope import StorageError

_USUAL_BATTLES, _MOST_BATTLES, _MOST_JOBS, _MOST_ROUNDS = 200, 10_000_000, 256, 10_000
_BATTLES_FOR_A_WORKER = 20  # fewer are over before another process has started


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("level", metavar="LEVEL", help=LEVEL_HELP)
    add("-n", type=whole(1, _MOST_BATTLES), default=_USUAL_BATTLES, help="how many battles (default: %(default)s)")
    add_choice(parser, "--rules", RULESETS, "in place of the level's own")
    add("--seed", type=int, default=0, help="the same seed gives the same result (default: %(default)s)")
    add("--ai", type=_player, action="append", default=[], metavar="SIDE=LEVEL", help="easy, normal (default) or hard")
    add("--jobs", type=whole(1, _MOST_JOBS), metavar="N", help="how many processes (default: one for each core)")
    add(
        "--rounds",
        type=whole(1, _MOST_ROUNDS),
        default=lab.ROUND_LIMIT,
        metavar="N",
        help="a battle that lasts longer is a draw (default: %(default)s)",
    )
    add("--plot", type=png_path, metavar="OUT.png", help="draw where each side falls, and the spread of outcomes")
    add("--replays", type=Path, metavar="FOLDER", help="keep a typical win and a typical loss, for `amar replay`")
    add("--json", action="store_true", help="print one line of JSON")


def _player(text: str) -> tuple[str, str]:
    side, _, level = text.rpartition("=")
    if not side or keyword(level) not in LEVELS:
        raise argparse.ArgumentTypeError(printable(f'"{text}" is not like enemy=hard. The levels: {", ".join(LEVELS)}'))
    return side, keyword(level)


def _players(level: Level, chosen: list[tuple[str, str]]) -> dict[str, str]:
    sides = {keyword(side): side for side in (PARTY, ENEMY, *(unit.side for unit in level.units))}
    players = dict.fromkeys(sides.values(), "normal")
    for side, skill in chosen:
        if keyword(side) not in sides:
            hint = did_you_mean(side, sides.values()) or f" It has {', '.join(sides.values())}."
            fail(f'This level has no side called "{side}".{hint}', 2)
        players[sides[keyword(side)]] = skill
    return players


def main(args: argparse.Namespace) -> int:
    level, path = load_level(args.level), find_level(args.level)
    trial = Trial(level, args.seed, args.rules, _players(level, args.ai), None, args.rounds)
    _check_outputs(args.plot, args.replays)
    jobs = args.jobs or min(lab.cores(), max(1, args.n // _BATTLES_FOR_A_WORKER))
    result = Result()
    try:
        with suppress(KeyboardInterrupt), closing(lab.outcomes(trial, args.n, jobs)) as outcomes:
            for outcome in tqdm(outcomes, total=args.n, unit=" battles", leave=False, disable=None):
                result.add(outcome)
    except UnplayableError as error:
        fail(f"{path}:1: {error}")
    if result.battles < args.n:
        print(f"Stopped after {result.battles} of {args.n} battles.", file=sys.stderr)
        _print(trial, result, args.json)
        return 130
    # The files come first, since a reader such as `head` may end the program as it prints.
    try:
        written = [_plot(trial, result, args.plot)] if args.plot else []
        written += _replays(trial, result, args.replays, path) if args.replays else []
    finally:
        _print(trial, result, args.json)
    for line in written:
        print(printable(line), file=sys.stderr if args.json else sys.stdout)
    return 0


def _print(trial: Trial, result: Result, as_json: bool) -> None:
    if result.battles:
        print(json.dumps(_data(trial, result)) if as_json else "\n".join(map(printable, _lines(trial, result))))


def _check_outputs(plot: Path | None, replays: Path | None) -> None:
    """Before the battles, so that a slip does not cost a long run."""
    if plot and (plot.is_dir() or not plot.parent.is_dir()):
        cause = "it is a folder" if plot.is_dir() else f"there is no folder {plot.parent}"
        fail(f"{plot}: cannot be written: {cause}.")
    if replays:
        try:
            replays.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            fail(f"{replays}: cannot be made a folder: {error.strerror}.")


def _data(trial: Trial, result: Result) -> dict[str, object]:
    battles = result.battles
    units = {
        name: {"side": figures.side} | {key: total / battles for key, total in vars(figures).items() if key != "side"}
        for name, figures in result.units.items()
    }
    return {
        "battles": battles,
        "wins": result.wins,
        "draws": result.draws,
        "timed_out": result.timed_out,
        "intervals": {side: result.interval(side) for side in result.wins},
        "rounds": {"mean": result.mean_rounds, "median": result.rounds_at(0.5), "longest": result.rounds_at(1)},
        "units": units,
        "rules": trial.rules or trial.level.rules,
        "seed": trial.seed,
        "players": trial.players,
    }


def _lines(trial: Trial, result: Result) -> Iterator[str]:
    battles, rules = result.battles, RULESETS[trial.rules or trial.level.rules]
    yield f"{trial.level.name}: {counted(battles, 'battle')} under {rules.title}, seed {trial.seed}"
    yield ""
    labels = {side: f"{side} ({trial.players.get(side, 'normal')}) wins" for side in result.sides}
    width = max(map(len, ("draws", *labels.values())))
    for side, label in labels.items():
        low, high = result.interval(side)
        yield f"{label:{width}}  {result.wins[side]:6}  {result.rate(side):6.1%}  (95%: {low:.1%} to {high:.1%})"
    limit = f"  ({result.timed_out} at the limit of {trial.round_limit} rounds)" if result.timed_out else ""
    yield f"{'draws':{width}}  {result.draws:6}  {result.draws / battles:6.1%}{limit}"
    yield ""
    spread = f"8 in 10 last from {result.rounds_at(0.1)} to {result.rounds_at(0.9)}"
    yield f"Rounds: {result.mean_rounds:.1f} on average; {spread}, and the longest {result.rounds_at(1)}."
    yield ""
    names, sides = max(map(len, ("Unit", *result.units))), max(map(len, ("Side", *result.falls)))
    yield f"{'Unit':{names}}  {'Side':{sides}}  Dealt  Taken   Fell   Died  Fell before its first turn"
    for name, unit in sorted(result.units.items(), key=lambda entry: (entry[1].side != PARTY, entry[1].side)):
        points = f"{unit.dealt / battles:5.1f}  {unit.taken / battles:5.1f}"
        shares = "  ".join(f"{count / battles:5.0%}" for count in (unit.fell, unit.died, unit.fell_before_acting))
        yield f"{name:{names}}  {unit.side:{sides}}  {points}  {shares}"


def _plot(trial: Trial, result: Result, path: Path) -> str:
    from game.cli.pictures import write_png
    from game.ui.board.plot import plot

    write_png(plot(trial, result), path)
    return f"The plot is in {path}."


def _replays(trial: Trial, result: Result, folder: Path, source: Path) -> Iterator[str]:
    for word, won in (("win", True), ("loss", False)):
        number = result.typical(won)
        if number is None:
            yield f"The party had no {word} to keep."
            continue
        history = History(trial.start(number))
        for command in trial.commands(history.battle):
            history.do(command)
        path = folder / f"{source.stem}-{word}{slots.SUFFIX}"
        table = saves.Table(dict(trial.players), str(source.resolve()))
        try:
            saves.write(path, saves.encoded(history, table, f"A typical {word}"))
        except StorageError as error:
            fail(str(error))
        yield f"A typical {word} is in {path}."
