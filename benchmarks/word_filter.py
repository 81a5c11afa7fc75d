"""Measures the word filter on lists in UTF-8 with one entry on each line, and prints a table."""

import argparse
import csv
import tomllib
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path

from benchmarks.figures import median_ms, row, seconds
from dudeln.rules.rudeness import is_rude, is_rude_name

LABELS = Path(__file__).with_name("word_filter_labels.toml")
BUNDLED = Path(__file__).parent.parent / "question_sets" / "bundled"


def entries(path: Path) -> set[str]:
    return {line.strip() for line in path.read_text("utf-8-sig").splitlines()} - {""}


def bundled_answers() -> set[str]:
    return {
        text.strip()
        for path in BUNDLED.glob("*.csv")
        for question in csv.DictReader(path.read_text("utf-8").splitlines())
        for column in ("answer", "decoys")
        for text in question[column].split("|")
    } - {""}


def misses(title: str, rude: Collection[str], show: bool) -> None:
    missed = sorted(text for text in rude if not is_rude(text))
    row(title, f"{1 - len(missed) / len(rude):.1%} of {len(rude):,} caught")
    if show:
        print(*missed, sep=", ")


def alarms(title: str, texts: Collection[str], check: Callable[[str], bool], show: bool) -> None:
    refused = sorted(filter(check, texts))
    rate = 1000 * len(refused) / len(texts)
    row(title, f"{len(refused)} of {len(texts):,} refused, {rate:.2f} in 1,000")
    if show:
        print(*refused, sep=", ")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.word_filter", description=__doc__)
    for kind in ("rude", "words", "names"):
        parser.add_argument(f"--{kind}", nargs="+", type=Path, default=[], metavar="FILE")
    parser.add_argument("--show", action="store_true", help="List what was missed or refused.")
    arguments = parser.parse_args()
    labels = tomllib.loads(LABELS.read_text("utf-8"))

    row("List", "Result")
    row("---", "---")
    for path in arguments.rude:
        misses(path.name, entries(path), arguments.show)
        if mild := labels["mild"].get(path.stem):
            misses(f"{path.name}, labelled", entries(path).difference(mild), arguments.show)
    for path in arguments.words:
        alarms(path.name, entries(path), is_rude, arguments.show)
        if innocent := labels["innocent"].get(path.stem):
            wrong = sum(map(is_rude, innocent))
            row(f"{path.name}, labelled", f"{1000 * wrong / len(entries(path)):.2f} in 1,000")
    for path in arguments.names:
        alarms(path.name, entries(path), is_rude_name, arguments.show)
    answers = bundled_answers()
    alarms("Bundled answers and decoys", answers, is_rude, arguments.show)
    total = sum(seconds(partial(is_rude, text)) for text in answers)
    row("Mean time for one of them", f"{1000 * total / len(answers):.3f} ms")
    longest = " ".join(sorted(answers))[-200:]
    row("Time for 200 characters", f"{median_ms(partial(is_rude, longest)):.2f} ms")


if __name__ == "__main__":
    main()
