"""Tiny checkpoints of several families, with their own tokenizers, made on the spot."""

import json
import shutil
import string

import torch
import transformers
from tokenizers.pre_tokenizers import ByteLevel

from adversarial_nli.models.easy_pairs import EASY_PAIRS

NAMES = ("entailment", "neutral", "contradiction")
FAMILIES = ("bert", "roberta", "deberta", "bart", "gpt2")
POSITIONS = 128
_SIZES = {
    "hidden_size": 16,
    "num_hidden_layers": 1,
    "num_attention_heads": 2,
    "intermediate_size": 16,
    "max_position_embeddings": POSITIONS,
    "initializer_range": 0.5,  # large, so that predictions differ from row to row
}


def _numbered(tokens):
    return {token: number for number, token in enumerate(dict.fromkeys(tokens))}


def _tokenizer(family):
    characters = string.ascii_letters + string.digits + string.punctuation
    if family == "bert":
        words = " ".join(" ".join(probe) for probe in EASY_PAIRS).lower().replace(".", "").split()
        special = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
        pieces = [*special, *words, *characters, *(f"##{c}" for c in characters)]
        return transformers.BertTokenizer(vocab=_numbered(pieces))
    if family == "deberta":
        special = [(token, 0.0) for token in ("[PAD]", "[CLS]", "[SEP]", "[UNK]", "[MASK]")]
        return transformers.DebertaV2Tokenizer(
            vocab=[*special, *((c, -5.0) for c in f"▁{characters}")], unk_id=3
        )
    bytes_ = sorted(ByteLevel.alphabet())
    if family == "gpt2":
        return transformers.GPT2Tokenizer(vocab=_numbered([*bytes_, "<|endoftext|>"]), merges=[])
    vocabulary = _numbered(["<s>", "<pad>", "</s>", "<unk>", *bytes_, "<mask>"])
    return transformers.RobertaTokenizer(vocab=vocabulary, merges=[])


def _config(family, **settings):
    if family == "bart":
        sizes = {"layers": 1, "attention_heads": 2, "ffn_dim": 16}
        settings |= {f"{side}_{k}": v for side in ("encoder", "decoder") for k, v in sizes.items()}
        return transformers.BartConfig(
            d_model=16, max_position_embeddings=POSITIONS, init_std=0.5, **settings
        )
    if family == "gpt2":
        settings |= dict.fromkeys(("bos_token_id", "eos_token_id"), settings["vocab_size"] - 1)
        return transformers.GPT2Config(
            n_embd=16, n_layer=1, n_head=2, n_positions=POSITIONS, initializer_range=0.5, **settings
        )
    if family == "deberta":
        settings |= {"relative_attention": True, "pos_att_type": ["p2c", "c2p"]}
        settings |= {"position_buckets": 96, "share_att_key": True}
    kind = {"deberta": "deberta-v2", "deberta-v1": "deberta"}.get(family, family)
    return transformers.AutoConfig.for_model(kind, **_SIZES, **settings)


def _untrained(family, names, seed=0):
    torch.manual_seed(seed)
    tokenizer = _tokenizer(family)
    config = _config(family, vocab_size=len(tokenizer), id2label=dict(enumerate(names)))
    return transformers.AutoModelForSequenceClassification.from_config(config), tokenizer


def _saved(folder, network, tokenizer):
    network.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder


def random_checkpoint(folder, family="bert", names=NAMES, seed=0):
    return _saved(folder, *_untrained(family, names, seed))


def constant_checkpoint(folder, logits, names=NAMES):
    """Gives `logits` for every pair."""
    network, tokenizer = _untrained("bert", names)
    network.classifier.weight.data.zero_()
    network.classifier.bias.data = torch.tensor(logits, dtype=torch.float32)
    return _saved(folder, network, tokenizer)


def headless_checkpoint(folder):
    network, tokenizer = _untrained("bert", NAMES)
    return _saved(folder, transformers.BertForMaskedLM(network.config), tokenizer)


def taught_checkpoint(folder, targets):
    """Unnamed labels. It has learnt the easy pairs, as logits `targets` in the order of `NAMES`."""
    network, tokenizer = _untrained("bert", [f"LABEL_{i}" for i in range(max(targets) + 1)])
    pairs = [
        (premise, hypothesis) for premise, *hypotheses in EASY_PAIRS for hypothesis in hypotheses
    ]
    batch = tokenizer(*map(list, zip(*pairs, strict=True)), padding=True, return_tensors="pt")
    optimizer = torch.optim.Adam(network.eval().parameters(), lr=0.01)
    for _ in range(80):
        optimizer.zero_grad()
        network(**batch, labels=torch.tensor(targets * len(EASY_PAIRS))).loss.backward()
        optimizer.step()
    return _saved(folder, network, tokenizer)


def language_model(folder, family="llama", chat=True, pieces=(), **settings):
    """Random weights. Its tokenizer knows a few words and `pieces`, and spells the rest."""
    words = ["Yes", "yes", "No", "no", "True", "False", "Neither"]
    characters = f"▁{string.ascii_letters}{string.digits}{string.punctuation}"
    pieces = [("<pad>", 0), ("</s>", 0), ("<unk>", 0), *((c, -5) for c in (*characters, *pieces))]
    pieces += [(f"▁{word}", -1) for word in (*words, "1")]
    tokenizer = transformers.T5Tokenizer(vocab=[(p, float(s)) for p, s in pieces], extra_ids=0)
    tokenizer.add_special_tokens({"additional_special_tokens": ["<|user|>", "<|bot|>"]})
    tokens = {"vocab_size": len(tokenizer), "pad_token_id": 0, "bos_token_id": 0, "eos_token_id": 1}
    torch.manual_seed(0)
    if family == "t5":
        sizes = {"d_model": 16, "d_kv": 8, "d_ff": 16, "num_layers": 1, "num_heads": 2}
        config = transformers.T5Config(**sizes, **tokens, decoder_start_token_id=0)
        return _saved(folder, transformers.T5ForConditionalGeneration(config), tokenizer)
    if chat:
        tokenizer.chat_template = (
            "<|user|>{{ messages[0].content }}</s>{{ '<|bot|>' if add_generation_prompt }}"
        )
    sizes = _SIZES | {"max_position_embeddings": 256, "num_hidden_layers": 2} | settings
    config = transformers.AutoConfig.for_model(family, **sizes, **tokens, num_key_value_heads=2)
    return _saved(folder, transformers.AutoModelForCausalLM.from_config(config), tokenizer)


def loaded(folder, kind="SequenceClassification"):
    """As a user would load it."""
    network = getattr(transformers, f"AutoModelFor{kind}").from_pretrained(folder)
    return network, transformers.AutoTokenizer.from_pretrained(folder)


def edited(checkpoint, folder, **settings):
    """A copy with other values in its config."""
    shutil.copytree(checkpoint, folder)
    file = folder / "config.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | settings))
    return folder
