"""Score SNLI rows against `transformers.pipeline` at its best batch size, on a GPU if there is one.

python -m eval.benchmarks.scoring SOURCE [--config role_swap] [--cross-encoder torch onnx openvino]
"""

import argparse
import json
import subprocess
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from timeit import timeit
from typing import Any

import torch
from datasets import Dataset
from torch.utils.flop_counter import FlopCounterMode
from transformers import pipeline

from adversarial_nli.evaluation.answers import open_answers
from adversarial_nli.evaluation.options import ScoreOptions
from adversarial_nli.evaluation.questions import Task
from adversarial_nli.evaluation.scorer import Scorer
from adversarial_nli.evaluation.selection import config_rows, user_rows
from adversarial_nli.evaluation.windows import windowing_for
from adversarial_nli.models.huggingface.checker import ClassifierChecker, traits_of
from adversarial_nli.models.huggingface.classifier import Classifier
from adversarial_nli.models.huggingface.loading import load_classifier
from adversarial_nli.models.huggingface.precision import DTYPES, resolve_precision
from adversarial_nli.models.huggingface.reading import Reading
from adversarial_nli.runtime.processes import processes
from eval.benchmarks.measure import Work, in_turns, machine

BATCH_SIZES = {"cpu": (1, 4, 8, 16, 32, 64), "cuda": (32, 64, 128, 256, 512, 1024)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", help="as for `adversarial-nli run`")
    parser.add_argument("--model", default="cross-encoder/nli-MiniLM2-L6-H768")
    parser.add_argument("--rows", type=int, default=2000)
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--batch-sizes", nargs="+", type=int, help="those that each peer may try")
    parser.add_argument("--config", default="snli")
    parser.add_argument("--dataset", help="a file of pairs, such as passages, in its place")
    parser.add_argument(
        "--cross-encoder",
        nargs="+",
        default=(),
        metavar="BACKEND",
        help="also race these back ends of sentence-transformers, in fp32",
    )
    parser.add_argument(
        "--peer-python",
        default=sys.executable,
        help="the Python that runs them: onnx and openvino need an older transformers than ours",
    )
    args = parser.parse_args()
    options = ScoreOptions("", source=args.source, seed=0)
    read = partial(user_rows, args.dataset) if args.dataset else partial(config_rows, args.config)
    rows = read("test", options, args.rows).dataset
    device = processes().device
    precisions = dict.fromkeys(("fp32", resolve_precision("auto", device)))
    sizes = args.batch_sizes or BATCH_SIZES[device.type]
    rivals: dict[str, Callable[..., Work]] = {
        "pipeline": partial(_peer, sizes=sizes),
        "ours": _ours,
    }
    timed = in_turns(
        args.rounds,
        **{
            f"{n} {p}": partial(r, args.model, rows, p)
            for p in precisions
            for n, r in rivals.items()
        },
        **{
            f"CrossEncoder {each}": partial(
                _cross_encoder, args.model, rows, each, args.peer_python, sizes
            )
            for each in args.cross_encoder
        },
    )
    card = f", {torch.cuda.get_device_name()}" if device.type == "cuda" else ""
    print(f"{machine()}{card}; {args.model}, {len(rows):,} rows")
    base = timed["pipeline fp32"]
    for name, run in timed.items():
        equal = sum(a == b for a, b in zip(run.result, base.result, strict=True)) / len(rows)
        ratio = base.seconds / run.seconds
        print(
            f"{name}: {len(rows) / run.seconds:,.0f} rows/s, {ratio:.2f}x, {equal:.2%} equal, {run}"
        )

    classifier = load_classifier(args.model)
    with FlopCounterMode(display=False) as counter:
        _choices(classifier, rows, "fp32")
    for precision in precisions:
        ours = counter.get_total_flops() / timed[f"ours {precision}"].seconds
        peak = _matmul_rate(DTYPES[precision], device)
        print(f"{precision}: {ours / 1e9:,.0f} GFLOP/s, {ours / peak:.0%} of the matmul rate")


def _ours(model: str, rows: Dataset, precision: str) -> Work:
    classifier = load_classifier(model)
    _choices(classifier, rows.take(min(len(rows), 64)), precision)
    return partial(_choices, classifier, rows, precision)


def _choices(classifier: Classifier, rows: Dataset, precision: str) -> list[int]:
    traits = traits_of(Reading(classifier.name, "classifier"), precision, processes().device)
    labels, task = classifier.labels, Task("snli", rows, windowing_for(traits, None, None))
    with open_answers(len(labels)) as answers:
        scorer = Scorer(ClassifierChecker(classifier, precision), traits, answers)
        scorer.answer("snli", task)
        found = (each for block in scorer.scored(task) for each in block["probabilities"])
        return [labels.index(max(each, key=each.get)) for each in found]


def _peer(model: str, rows: Dataset, precision: str, sizes: Sequence[int]) -> Work:
    device = processes().device
    classify = pipeline("text-classification", model, dtype=DTYPES[precision], device=device)
    logit = {name: index for index, name in classify.model.config.id2label.items()}
    pairs = [{"text": row["premise"], "text_pair": row["hypothesis"]} for row in rows]
    best = _best_size(lambda some, size: classify(some, batch_size=size), pairs, sizes)
    print(f"the pipeline's best batch size in {precision} is {best}")
    return lambda: [logit[found["label"]] for found in classify(pairs, batch_size=best)]


def _cross_encoder(
    model: str, rows: Dataset, backend: str, python: str, sizes: Sequence[int]
) -> Work:
    device = processes().device
    pairs = list(zip(rows["premise"][:], rows["hypothesis"][:], strict=True))
    script = str(Path(__file__).with_name("cross_encoder.py"))
    words = [python, "-P", script, model, backend, str(device)]  # or our onnx.py hides the library
    peer = subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def ask(pairs: list[tuple[str, str]], size: int) -> list[int]:
        assert peer.stdin and peer.stdout
        print(json.dumps([pairs, size]), file=peer.stdin, flush=True)
        return json.loads(peer.stdout.readline())

    best = _best_size(ask, pairs, sizes)
    print(f"the best batch size of CrossEncoder on {backend} is {best}")
    return partial(ask, pairs, best)


def _best_size(run: Callable[[Any, int], object], pairs: list[Any], sizes: Sequence[int]) -> int:
    trial = pairs[:: max(1, len(pairs) // (3 * max(sizes)))]
    run(trial[: max(sizes)], max(sizes))
    return min(sizes, key=lambda size: timeit(partial(run, trial, size), number=1))


def _matmul_rate(dtype: torch.dtype, device: torch.device) -> float:
    """Operations a second in the fastest of ten products of large square matrices."""
    side = 8192 if device.type == "cuda" else 2048
    matrix = torch.randn(side, side, dtype=dtype, device=device)

    def product() -> float:
        return float(torch.nn.functional.linear(matrix, matrix)[0, 0])  # waits for a GPU

    return 2 * side**3 / min(timeit(product, number=1) for _ in range(10))


if __name__ == "__main__":
    main()
