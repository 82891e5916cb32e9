"""`check` on a labelled log, against `CrossEncoder` on each claim with every chunk.

python -m eval.benchmarks.check ragtruth_traces.test.jsonl.gz

Both load the model on the clock, use one precision, and judge the same claims.
"""

import argparse
import io
import json
from contextlib import redirect_stdout
from functools import partial
from heapq import nsmallest
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scipy.stats import bootstrap
from sklearn.metrics import roc_auc_score

from adversarial_nli import ReadOptions
from adversarial_nli.cli.main import main as command
from adversarial_nli.evaluation.chunks import sentence_spans
from adversarial_nli.runtime.hashing import stable_hash
from adversarial_nli.userdata.dataset import read_dataset
from adversarial_nli.userdata.logs import read_log
from adversarial_nli.userdata.rows import filled_rows, open_rows
from eval.benchmarks.measure import Work, in_turns, machine


def main() -> None:
    import torch

    from adversarial_nli.models.huggingface.precision import resolve_precision

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", help="rows of contexts, answer and label")
    parser.add_argument("--model", default="cross-encoder/nli-MiniLM2-L6-H768")
    parser.add_argument("--limit", type=int, default=60, help="answers, in a seeded sample")
    parser.add_argument("--precision", default="auto")
    parser.add_argument("--chunk-words", type=int, default=100, help="of the script's chunks")
    parser.add_argument("--batch-size", type=int, default=16, help="the script's")
    args = parser.parse_args()
    precision = resolve_precision(args.precision, torch.device("cpu"))
    rows = [row for *_, row in filled_rows(open_rows(args.file, None, ReadOptions()))]
    rows = nsmallest(args.limit, rows, key=stable_hash)
    with TemporaryDirectory() as scratch:
        log = Path(scratch, "log.jsonl")
        log.write_text("".join(f"{json.dumps(row)}\n" for row in rows))
        labelled = read_dataset(log).dataset
        true = np.equal(labelled["label"][:], labelled.features["label"].str2int("entailment"))
        timed = in_turns(
            1,
            script=partial(_peer, log, args.model, precision, args.chunk_words, args.batch_size),
            check=partial(_ours, log, args.model, precision),
        )
    print(f"{machine()}; {args.model} in {precision}; {len(rows)} answers, {true.sum()} supported")
    for name, run in timed.items():
        print(
            f"{name}: {len(rows) / run.seconds:.2f} answers/s, "
            f"{timed['script'].seconds / run.seconds:.2f}x as fast, "
            f"AUROC {roc_auc_score(true, run.result):.3f}, {run}"
        )
    low, high = bootstrap(
        (true, timed["check"].result, timed["script"].result),
        lambda gold, ours, peer: roc_auc_score(gold, ours) - roc_auc_score(gold, peer),
        n_resamples=1000,
        paired=True,
        method="percentile",
        rng=0,
    ).confidence_interval
    print(f"check's AUROC less the script's: {low:+.3f} to {high:+.3f} (95%)")


def _ours(log: Path, model: str, precision: str) -> Work:
    from transformers import AutoModelForSequenceClassification  # noqa: F401 (off the clock)

    def work() -> list[float]:
        output = log.with_name("verdicts.jsonl")
        flags = ["--model", model, "--dataset", str(log), "--output", str(output)]
        with redirect_stdout(io.StringIO()):
            assert command(["check", *flags, "--precision", precision, "--device", "cpu"]) == 0
        return [json.loads(line)["support"] for line in output.read_bytes().splitlines()]

    return work


def _peer(log: Path, model: str, precision: str, words: int, batch_size: int) -> Work:
    from sentence_transformers import CrossEncoder

    from adversarial_nli.models.huggingface.precision import DTYPES

    def work() -> list[float]:
        encoder = CrossEncoder(model, device="cpu", model_kwargs={"dtype": DTYPES[precision]})
        rows = [(_chunks(r.premise, words), r.claims) for r in read_log(log, None, ReadOptions())]
        pairs = [(chunk, claim) for chunks, claims in rows for claim in claims for chunk in chunks]
        logits = encoder.predict(
            pairs, batch_size=batch_size, show_progress_bar=False, convert_to_tensor=True
        )
        yes = encoder.model.config.label2id["entailment"]
        support = dict(zip(pairs, logits.float().softmax(1)[:, yes].tolist(), strict=True))
        return [
            min(
                (max((support[c, claim] for c in chunks), default=0) for claim in claims), default=0
            )
            for chunks, claims in rows
        ]

    return work


def _chunks(text: str, size: int) -> list[str]:
    """Runs of sentences of up to `size` words, which do not overlap."""
    chunks: list[str] = []
    room = 0
    for start, end, words in sentence_spans(text, size, size):
        if words > room:
            chunks.append("")
            room = size
        chunks[-1], room = f"{chunks[-1]} {text[start:end]}".lstrip(), room - words
    return chunks


if __name__ == "__main__":
    main()
