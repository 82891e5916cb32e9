"""Score a file of a million distinct rows, and of a tenth of them, and compare peak memory.

python -m eval.benchmarks.memory SOURCE
"""

import argparse
import json
import tempfile
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from transformers import AutoConfig, AutoModelForSequenceClassification, AutoTokenizer

from adversarial_nli import score
from adversarial_nli.schema import Pair
from adversarial_nli.sources.locate import locate
from adversarial_nli.sources.snli import read_snli
from eval.benchmarks.measure import Work, in_turns, machine

# Shrunk to almost nothing and given random weights, so that it hides none of the harness's cost.
MODEL = "cross-encoder/nli-MiniLM2-L6-H768"
TINY = {"hidden_size": 8, "intermediate_size": 8, "num_attention_heads": 1, "num_hidden_layers": 1}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", help="as for `adversarial-nli run`")
    parser.add_argument("--rows", type=int, default=1_000_000)
    args = parser.parse_args()
    pairs = [row for row in read_snli(locate(args.source).folder, "test") if isinstance(row, Pair)]
    print(machine())
    with tempfile.TemporaryDirectory() as scratch:
        model = Path(scratch) / "model"
        config = AutoConfig.from_pretrained(MODEL, **TINY)
        AutoModelForSequenceClassification.from_config(config).save_pretrained(model)
        AutoTokenizer.from_pretrained(MODEL).save_pretrained(model)
        for count in (args.rows // 10, args.rows):
            file = Path(scratch) / f"{count}.jsonl"
            with file.open("w") as lines:
                for number, pair in enumerate(islice(cycle(pairs), count)):
                    premise = f"{number // len(pairs)}: {pair.premise}"
                    row = {"premise": premise, "hypothesis": pair.hypothesis, "label": pair.label}
                    print(json.dumps(row), file=lines)
            [run] = in_turns(1, ours=partial(_ours, model, file)).values()
            print(f"{run.result:,} rows: {run}", flush=True)


def _ours(model: Path, file: Path) -> Work:
    run = partial(score, model, dataset=file, output=file.with_suffix(""), precision="fp32")
    return lambda: run().configs[file.stem].n


if __name__ == "__main__":
    main()
