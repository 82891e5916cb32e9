"""A causal model on contrast sets, against lm-evaluation-harness on the same rows and prompt.

python -m eval.benchmarks.causal SOURCE    (needs `pip install lm_eval`)
"""

import argparse
import math
from functools import partial
from timeit import timeit

from transformers import AutoTokenizer

from adversarial_nli.evaluation.answers import Texts
from adversarial_nli.evaluation.options import ScoreOptions
from adversarial_nli.evaluation.selection import config_rows, user_rows
from adversarial_nli.models.find import find_model
from adversarial_nli.models.options import ModelOptions
from adversarial_nli.models.prompts import DEFAULT_PROMPT, fill
from adversarial_nli.runtime.processes import processes
from adversarial_nli.runtime.workers import batches
from eval.benchmarks.measure import Work, in_turns, machine

BATCH_SIZES = {"cpu": (4, 16), "cuda": (32, 128, 512)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", help="as for `adversarial-nli run`")
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--config", default="role_swap")
    parser.add_argument("--dataset", help="a file of contrast sets, in its place")
    parser.add_argument("--rows", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=2)
    args = parser.parse_args()
    read = partial(user_rows, args.dataset) if args.dataset else partial(config_rows, args.config)
    rows = read("test", ScoreOptions("", source=args.source), args.rows).dataset
    pairs = list(zip(rows["premise"][:], rows["hypothesis"][:], strict=True))
    rivals = {"lm_eval": _peer, "ours": _ours}
    timed = in_turns(args.rounds, **{n: partial(r, args.model, pairs) for n, r in rivals.items()})
    print(f"{machine()}; {args.model} in fp32, {len(pairs):,} rows")
    base = timed["lm_eval"]
    for name, run in timed.items():
        both = list(zip(run.result, base.result, strict=True))
        equal = sum((a > 0.5) == (b > 0.5) for a, b in both) / len(both)
        print(
            f"{name}: {len(pairs) / run.seconds:,.1f} rows/s, {base.seconds / run.seconds:.2f}x, "
            f"{equal:.2%} equal, support within {max(abs(a - b) for a, b in both):.3f}, {run}"
        )


def _ours(model: str, pairs: list[Texts]) -> Work:
    found = find_model(ModelOptions(model, precision="fp32"))
    checker = found.load()

    def supports(pairs: list[Texts]) -> list[float]:
        parts = (zip(*part, strict=True) for part in batches(pairs, found.traits.part))
        return [p for part in parts for p in checker.answer(*part).probabilities[:, 0].tolist()]

    supports(pairs[:4])
    return partial(supports, pairs)


def _peer(model: str, pairs: list[Texts]) -> Work:
    """It compares "Yes" with "No", in one pass a row, where we add up their spellings."""
    from lm_eval.api.instance import Instance
    from lm_eval.models.huggingface import HFLM

    device, tokenizer = processes().device, AutoTokenizer.from_pretrained(model)
    harness = HFLM(model, dtype="float32", device=str(device))

    def supports(pairs: list[Texts], size: int) -> list[float]:
        chats = [[{"role": "user", "content": fill(DEFAULT_PROMPT, *pair)}] for pair in pairs]
        prompts = tokenizer.apply_chat_template(chats, tokenize=False, add_generation_prompt=True)
        asked = [
            Instance("loglikelihood", {}, (p, word), 0) for p in prompts for word in ("Yes", "No")
        ]
        harness.batch_size_per_gpu = size
        logs = [log for log, _ in harness.loglikelihood(asked, disable_tqdm=True)]
        return [1 / (1 + math.exp(no - yes)) for yes, no in batches(logs, 2)]

    sizes = BATCH_SIZES[device.type]
    supports(pairs[:4], 4)
    best = min(sizes, key=lambda n: timeit(partial(supports, pairs[: max(sizes)], n), number=1))
    return partial(supports, pairs, best)


if __name__ == "__main__":
    main()
