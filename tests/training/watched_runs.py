"""`watched_runs.py FOLDER`: run FOLDER/commands.json, noting which rows this process handles."""

import json
import os
import sys
from pathlib import Path

import torch

from adversarial_nli.cli.main import main
from adversarial_nli.models.huggingface import predict
from adversarial_nli.models.huggingface.classifier import Classifier
from adversarial_nli.training import learner

seen = {"scored": [], "trained": []}
share_of, logits_of = learner.micro_batches, Classifier.logits


def micro_batches(*arguments, **options):
    passes = share_of(*arguments, **options)
    seen["trained"] += [int(row) for rows in passes for row in rows]
    return passes


def logits(classifier, batch):
    texts = classifier.tokenizer.batch_decode(batch["input_ids"], skip_special_tokens=True)
    seen["scored"] += [
        text for text in texts if text.startswith("the cat sees")
    ]  # not the easy pairs
    return logits_of(classifier, batch)


learner.micro_batches, Classifier.logits = micro_batches, logits
predict.CPU_TOKEN_BUDGET = 3 * 15  # batches of three rows

folder = Path(sys.argv[1])
for name, command in json.loads((folder / "commands.json").read_text()).items():
    assert main([*command, "--output", str(folder / name)]) == 0
    (folder / f"{name}.{os.environ['RANK']}.json").write_text(json.dumps(seen))
    seen = {work: [] for work in seen}

timeout = torch.distributed.group.WORLD._get_backend(torch.device("cpu")).options._timeout
(folder / f"timeout.{os.environ['RANK']}").write_text(str(timeout.days))
