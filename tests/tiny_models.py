"""Tiny stand-ins for GloVe, GPT-1 and a Hub encoder, and pairs that only word order decides."""

import json
import string
from itertools import permutations

import numpy as np
import pytest
import torch
from transformers import (
    BertConfig,
    BertForSequenceClassification,
    BertModel,
    BertTokenizer,
    OpenAIGPTConfig,
    OpenAIGPTModel,
    OpenAIGPTTokenizer,
)

from adversarial_nli.models.ports import ftlm
from adversarial_nli.models.ports.port import Start
from adversarial_nli.models.ports.table import PORTS
from adversarial_nli.schema import THREE_WAY

ANIMALS = ("cat", "dog", "fox", "owl")
WORDS = (*ANIMALS, "a", "the", "is", "sees", "old", "sleeps", "man", "woman", ".")


@pytest.fixture(scope="session")
def rows():
    """36 pairs. A hypothesis repeats its premise, reverses it, or is about something else."""
    return [
        {"premise": f"The {one} sees the {other}.", "hypothesis": hypothesis, "label": label}
        for one, other in permutations(ANIMALS, 2)
        for label, hypothesis in (
            ("entailment", f"A {one} sees a {other}."),
            ("neutral", f"The {one} is old."),
            ("contradiction", f"A {other} sees a {one}."),
        )
    ]


@pytest.fixture(scope="session")
def save_rows(tmp_path_factory):
    def save(rows, name="pairs"):
        path = tmp_path_factory.mktemp("data") / f"{name}.jsonl"
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))
        return path

    return save


@pytest.fixture(scope="session")
def pairs_file(rows, save_rows):
    return save_rows(rows)


@pytest.fixture(scope="session")
def vectors(tmp_path_factory):
    path = tmp_path_factory.mktemp("glove") / "vectors.txt"
    table = np.random.default_rng(0).normal(size=(len(WORDS), 8)).round(4)
    lines = (" ".join([word, *map(str, row)]) for word, row in zip(WORDS, table, strict=True))
    path.write_text("\n".join(lines) + "\n")
    return path


@pytest.fixture(scope="session")
def gpt_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gpt")
    letters = [letter + end for letter in string.ascii_lowercase + "." for end in ("", "</w>")]
    vocabulary = {token: index for index, token in enumerate(["<unk>", *letters])}
    OpenAIGPTTokenizer(vocab=vocabulary, merges=[]).save_pretrained(folder)
    torch.manual_seed(0)
    shape = {"n_positions": 256, "n_embd": 16, "n_layer": 3, "n_head": 2}
    config = OpenAIGPTConfig(vocab_size=len(vocabulary), initializer_range=0.2, **shape)
    OpenAIGPTModel(config).save_pretrained(folder)
    return folder


@pytest.fixture
def tiny_gpt(gpt_folder, monkeypatch):
    monkeypatch.setattr(ftlm, "CHECKPOINT", str(gpt_folder))


@pytest.fixture
def new_port(rows, vectors, tiny_gpt):
    """Makes a small untrained port. `options` go to those that read word vectors."""

    def new(name, **options):
        torch.manual_seed(0)
        texts = [row[side] for row in rows for side in ("premise", "hypothesis")]
        options = {"vectors": vectors, "hidden_size": 16} | options
        return PORTS[name].new(Start(labels=THREE_WAY, texts=texts, **options))

    return new


def save_bert(folder, network, **settings):
    """It has no dropout, so that two ways to compute one update can be compared."""
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *WORDS]
    BertTokenizer(vocab={token: i for i, token in enumerate(tokens)}).save_pretrained(folder)
    torch.manual_seed(0)
    config = BertConfig(
        vocab_size=len(tokens),
        hidden_size=16,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=16,
        hidden_dropout_prob=0,
        attention_probs_dropout_prob=0,
        initializer_range=0.3,
        **settings,
    )
    network(config).save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def checkpoint(tmp_path_factory):
    """An NLI checkpoint whose labels are not in our order."""
    labels = dict(enumerate(["CONTRADICTION", "ENTAILMENT", "NEUTRAL"]))
    return save_bert(tmp_path_factory.mktemp("nli"), BertForSequenceClassification, id2label=labels)


@pytest.fixture(scope="session")
def encoder(tmp_path_factory):
    """A checkpoint with no head."""
    return save_bert(tmp_path_factory.mktemp("encoder"), BertModel)


@pytest.fixture(scope="session")
def probabilities():
    """Reads the probabilities that a run saved for one set, by row id."""

    def read(output, name="pairs"):
        lines = (output / "predictions" / f"{name}.jsonl").read_text().splitlines()
        return [(row["id"], row["probabilities"]) for row in map(json.loads, lines)]

    return read
