"""The quick recipe holds the hidden states of distilled rows near the starting ones."""

from dataclasses import replace

import pytest
import torch
from transformers import AutoConfig, AutoModelForSequenceClassification

from adversarial_nli import train
from adversarial_nli.models.huggingface.loading import load_classifier
from adversarial_nli.models.ports import table
from adversarial_nli.training.original import Original

SMALL = {"vocab_size": 20, "hidden_size": 8, "num_attention_heads": 2, "pad_token_id": 1}
KINDS = {
    "bert": {"num_hidden_layers": 2},
    "deberta-v2": {"num_hidden_layers": 2, "pooler_hidden_size": 8},
    "bart": {"encoder_layers": 1, "decoder_layers": 1, "decoder_attention_heads": 2},
    "gpt2": {"num_hidden_layers": 2},
    "funnel": {"block_sizes": [1, 1]},
}
TOKENS = torch.tensor([[5, 6, 7, 2, 1, 1], [8, 9, 5, 6, 7, 2]])


def drift(original, network, tokens, rows):
    batch = {"input_ids": tokens, "attention_mask": (tokens != 1).long()}
    output = network(**batch, output_hidden_states=True)
    return original.drift(output, batch, torch.tensor(rows)).item()


def shaken(kind):
    torch.manual_seed(0)
    config = AutoConfig.for_model(kind, **SMALL, **KINDS[kind])
    network = AutoModelForSequenceClassification.from_config(config).eval()
    original = Original(network)
    assert drift(original, network, TOKENS, [0, 1]) == pytest.approx(0, abs=1e-9)
    for weights in network.parameters():
        weights.data += 0.05 * torch.randn_like(weights)
    return original, network


@pytest.mark.parametrize("kind", KINDS)
def test_each_chosen_row_adds_its_own_drift(kind):
    one, other, both = (drift(*shaken(kind), TOKENS, rows) for rows in ([0], [1], [0, 1]))
    assert min(one, other) > 1e-3 and one != other
    assert both == pytest.approx(one + other, rel=1e-4)


def test_padding_adds_no_drift():
    padded, bare = (drift(*shaken("bert"), tokens, [0]) for tokens in (TOKENS, TOKENS[:1, :4]))
    assert padded == pytest.approx(bare, rel=1e-4)


def test_training_moves_the_states_of_distilled_rows_less(checkpoint, rows, tmp_path, monkeypatch):
    lesson, known = [row | {"label": "neutral"} for row in rows[::2]], rows[1::2]
    start = load_classifier(checkpoint)
    texts = ([row[side] for row in known] for side in ("premise", "hypothesis"))
    batch = start.collate(start.encode(*texts))

    def moved(name):
        data = {"distil_on": known, "dataset": known, "output": tmp_path / name}
        settings = {"recipe": "quick", "epochs": 20, "learning_rate": 0.003, "precision": "fp32"}
        train(checkpoint, lesson, **data, **settings)
        output = load_classifier(tmp_path / name / "model").network(
            **batch, output_hidden_states=True
        )
        return Original(start.network).drift(output, batch, torch.arange(len(known)))

    held = moved("held")
    answers_alone = replace(table.QUICK_FINE_TUNING, state_weight=0)
    monkeypatch.setattr(table, "QUICK_FINE_TUNING", answers_alone)
    assert 0 < held < moved("free") / 2
