"""Generate `passive` and `passive_rev`, against spaCy alone parsing the same distinct hypotheses.

python -m eval.benchmarks.passives SOURCE
"""

import argparse
from functools import partial
from itertools import islice

from adversarial_nli.generation.generate import SHARD_ROWS, generate
from adversarial_nli.language.pipeline import load_pipeline, pipeline_name
from adversarial_nli.schema import DEFAULT_SEED, Pair
from adversarial_nli.sources.locate import locate
from adversarial_nli.sources.snli import read_snli
from adversarial_nli.transforms.choice import chosen_transforms
from eval.benchmarks.measure import Work, empty_cache, in_turns, machine


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", help="as for `adversarial-nli build`")
    parser.add_argument("--rows", type=int, default=16_000)
    parser.add_argument("--rounds", type=int, default=4)
    args = parser.parse_args()
    source = locate(args.source)
    rows = (row for row in read_snli(source.folder, "train") if isinstance(row, Pair))
    pairs = list(islice(rows, args.rows))
    timed = in_turns(
        args.rounds,
        pipe=partial(_peer, pairs),
        one=partial(_ours, pairs, 1),
        two=partial(_ours, pairs, 2),
    )
    pipe, one, two = timed.values()
    print(f"{machine()}; {len(pairs):,} pairs")
    print(f"nlp.pipe: {pipe.result:,} sentences, {pipe}")
    print(
        f"one worker: {one.seconds / pipe.seconds:.2f}x its time, {len(one.result):,} rows, {one}"
    )
    same = "the same" if one.result == two.result else "DIFFERENT"
    print(f"two workers: {one.seconds / two.seconds:.2f}x as fast, {same} rows, {two}")


def _peer(pairs: list[Pair]) -> Work:
    nlp, texts = load_pipeline(pipeline_name()), sorted({pair.hypothesis for pair in pairs})
    return lambda: sum(1 for _ in nlp.pipe(texts))


def _ours(pairs: list[Pair], workers: int) -> Work:
    def passives(pairs: list[Pair]) -> list[Pair]:
        with empty_cache():
            both = chosen_transforms(["passive", "passive_rev"])
            made = generate(pairs, both, seed=DEFAULT_SEED, workers=workers, title="passives")
            return [
                r for each in made for rows in each.values() for r in rows if isinstance(r, Pair)
            ]

    passives(pairs[: SHARD_ROWS * workers])  # starts the workers
    return partial(passives, pairs)


if __name__ == "__main__":
    main()
