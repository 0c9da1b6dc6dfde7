"""Fit each rulebook's chance to win, and measure the review on other battles, on one core.

    python -m benchmarks.review fit FOLDER KIND ...
    python -m benchmarks.review chances FOLDER [KIND ...]
    python -m benchmarks.review moments FOLDER [KIND ...]

A kind is a rulebook, or `sundown` for the fights of that trail. Battles are kept in FOLDER.

`fit` prints one rulebook's `Strategy.weights`: the frontier's are of `frontier sundown`.
For `chances`, each band should be within 10 points of what came, and the skill 0.3 or more.
For `moments`, a first graph should take at most 1 s and a whole review 20 s. A planted blunder
should be found, and what is called a mistake should prove one on fresh dice.
"""

import argparse
import gc
from itertools import chain
from pathlib import Path

from benchmarks.review import chances, moments
from benchmarks.review.battles import KINDS, battles

_FITTED, _FRESH = 1_000, 9_000


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("job", choices=["fit", "chances", "moments"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("kinds", nargs="*", default=KINDS)
    parser.add_argument("--battles", type=int, default=200, help="of each kind")
    parser.add_argument("--seed", type=int, help=f"the first: {_FITTED} to fit, else {_FRESH}")
    parser.add_argument("--pairs", type=int, default=12, help="of play-outs for each mistake")
    args = parser.parse_args()
    if unknown := set(args.kinds) - set(KINDS):
        parser.error(f"{min(unknown)} is not one of {', '.join(KINDS)}")
    if args.job == "fit" and len(set(args.kinds) - {"sundown"}) > 1:
        parser.error("fit one rulebook at a time")
    args.folder.mkdir(parents=True, exist_ok=True)
    seed = args.seed or (_FITTED if args.job == "fit" else _FRESH)
    if args.job == "fit":
        pooled = (battles(args.folder, kind, seed, args.battles) for kind in args.kinds)
        print(chances.fit(chain.from_iterable(pooled)))
        return
    for kind in args.kinds:
        played = battles(args.folder, kind, seed, args.battles)
        if args.job == "chances":
            lines = list(chances.calibration(played))
        else:
            lines = list(moments.report([moments.trial(each, args.pairs) for each in played]))
        print(kind, *lines, sep="\n  ", flush=True)


if __name__ == "__main__":
    gc.set_threshold(100_000)
    main()
