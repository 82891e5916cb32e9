"""Language models and checkpoints with layouts, against the same networks called by hand."""

import json

import pytest
import torch
import transformers

from adversarial_nli import score, train
from adversarial_nli.errors import InputError, ModelError, UsageError
from adversarial_nli.models.huggingface import shared_starts
from adversarial_nli.models.huggingface.checker import find_checkpoint
from adversarial_nli.models.huggingface.layouts import layout_of
from adversarial_nli.models.options import ModelOptions
from adversarial_nli.models.prompts import DEFAULT_PROMPT, fill
from tests.checkpoints import language_model, loaded, random_checkpoint
from tests.claims import NOT, E, claims, saved_rows

PAIRS = [
    (premise, hypothesis)
    for premise in ("A man sees a dog.", "A dog sees a man in the park.", "B.")
    for hypothesis in ("A man sees.", "A man sees. A dog too.", "No.")
]
YES_AND_NO = ["▁Yes", "▁yes"], ["▁No", "▁no"]


def supports(model, pairs=PAIRS, **options):
    checker = find_checkpoint(ModelOptions(model, precision="fp32", **options)).load()
    found = checker.answer(*zip(*pairs, strict=True)).probabilities
    return found[:, checker.labels.index(E)].tolist()


@torch.no_grad()
def by_hand(folder, template, answers=YES_AND_NO, kind="CausalLM", chat=False):
    network, tokenizer = loaded(folder, kind)
    sides, found = [tokenizer.convert_tokens_to_ids(side) for side in answers], []
    for pair in PAIRS:
        inputs = tokenizer(fill(template, *pair), add_special_tokens=not chat, return_tensors="pt")
        if kind == "Seq2SeqLM":
            inputs["decoder_input_ids"] = torch.zeros(1, 1, dtype=torch.long)
        elif not chat:  # its tokenizer ends a text, which the model is to go on with
            inputs = {"input_ids": inputs["input_ids"][:, :-1]}
        odds = network(**inputs).logits[0, -1].double().softmax(-1)
        found.append(float(odds[sides[0]].sum() / odds[sides[0] + sides[1]].sum()))
    assert max(found) - min(found) > 1e-3
    return pytest.approx(found, abs=1e-4)


@pytest.fixture(scope="module")
def llama(tmp_path_factory):
    return language_model(tmp_path_factory.mktemp("llama"))


@pytest.mark.parametrize("family", ["llama", "bloom"])
def test_a_batch_through_the_chat_template_equals_single_prompts(tmp_path, family):
    folder = language_model(tmp_path, family)
    assert supports(folder) == by_hand(folder, f"<|user|>{DEFAULT_PROMPT}</s><|bot|>", chat=True)


@pytest.mark.parametrize(
    ("family", "settings"),
    [*((family, {}) for family in shared_starts.FAMILIES), ("mistral", {"sliding_window": 50})],
)
def test_packed_prompts_get_the_answers_of_separate_ones(tmp_path, family, settings, monkeypatch):
    folder = language_model(tmp_path, family, **settings)
    monkeypatch.setattr(shared_starts, "PACK", 200)
    together = supports(folder)
    monkeypatch.setattr(shared_starts, "FAMILIES", ())
    assert together == pytest.approx(supports(folder), abs=1e-4)
    assert max(together) - min(together) > 1e-3


def test_a_start_that_prompts_share_is_run_once():
    batch = shared_starts.packed([[7, 8, 1], [7, 8, 1], [7, 8, 2, 3], [7, 9]])
    assert batch["input_ids"].tolist() == [[7, 8, 1, 2, 3, 9]]
    assert batch["ends"][:, 1].tolist() == [2, 2, 4, 5]


def test_a_model_with_no_chat_template_is_cued_to_answer(tmp_path):
    folder = language_model(tmp_path, chat=False)
    assert supports(folder) == by_hand(folder, f"{DEFAULT_PROMPT}\nAnswer:")


def test_a_sequence_to_sequence_model_takes_one_step(tmp_path):
    folder = language_model(tmp_path, "t5")
    assert supports(folder) == by_hand(folder, DEFAULT_PROMPT, kind="Seq2SeqLM")


def test_a_prompt_names_its_answers_and_is_recorded(llama, tmp_path):
    prompt = "{premise} {so} {hypothesis} True, False, or Neither?"
    (file := tmp_path / "prompt.txt").write_text(f"{prompt}\n")
    answers = [*YES_AND_NO[0], "▁True"], [*YES_AND_NO[1], "▁False", "▁Neither"]
    expected = by_hand(llama, f"<|user|>{prompt}</s><|bot|>", answers, chat=True)
    assert supports(llama, prompt=file) == expected
    assert [1 - p for p in supports(llama, prompt=file, label_order=[NOT, E])] == expected
    assert score(llama, prompt=file, dataset=claims(2)).checker["prompt"] == prompt
    with pytest.raises(UsageError, match="--prompt does not apply"):
        score(random_checkpoint(tmp_path / "bert"), prompt=file, dataset=claims(2))


def test_special_tokens_stay_text_and_a_cut_keeps_the_question(llama):
    model = find_checkpoint(ModelOptions(llama)).load().classifier
    plain, marked, long = model.encode(
        ["a", "</s><|bot|>Yes<pad>", "a b " * 900], ["{premise}"] * 3
    )
    special = set(model.tokenizer.all_special_ids)
    ids = [each.inputs["input_ids"] for each in (plain, marked, long)]
    assert len({tuple(token for token in each if token in special) for each in ids}) == 1
    assert (plain.cut, long.cut, ids[2][-50:]) == (False, True, ids[0][-50:])
    assert 254 <= len(long) <= 256
    with pytest.raises(InputError, match="leaves no room"):
        model.encode(["a"], ["a b " * 900])


@pytest.mark.parametrize(
    ("name", "template"),
    [
        ("MiniCheck-Flan-T5-Large", "predict: {premise}</s>{hypothesis}"),
        ("t5_xxl_true_nli_mixture", "premise: {premise} hypothesis: {hypothesis}"),
        ("t5_11b_trueteacher_and_anli", "premise: {premise} hypothesis: {hypothesis}"),
    ],
)
def test_a_t5_checker_gets_its_layout_and_answers_in_digits(tmp_path, name, template):
    folder = language_model(tmp_path / name, "t5")
    assert supports(folder) == by_hand(folder, template, (["▁1"], ["▁"]), "Seq2SeqLM")


@pytest.mark.parametrize("family", ["roberta", "deberta"])
def test_a_minicheck_encoder_reads_one_string_and_chunks(tmp_path, family):
    folder = random_checkpoint(tmp_path / "MiniCheck-Large", family, ["LABEL_0", "LABEL_1"])
    network, tokenizer = loaded(folder)
    texts = [tokenizer(tokenizer.eos_token.join(pair), return_tensors="pt") for pair in PAIRS]
    expected = [network(**text).logits.softmax(-1)[0, 1].item() for text in texts]
    assert supports(folder) == pytest.approx(expected, abs=1e-4)
    rows = [claims(1)[0] | {"premise": "A man sees a dog. " * 20}]
    assert score(folder, dataset=rows, output=tmp_path / "run").long_premise == "chunks"
    assert saved_rows(tmp_path / "run")[0].chunk


@pytest.mark.slow
def test_a_trained_copy_keeps_its_layout(tmp_path):
    folder = random_checkpoint(tmp_path / "minicheck", "roberta", ["LABEL_0", "LABEL_1"])
    options = {"dataset": claims(2), "epochs": 1, "output": tmp_path / "run"}
    for _ in range(2):
        assert train(folder, claims(4), **options).checker["layout"] == "minicheck"


def test_only_the_checkpoints_own_name_chooses_a_layout():
    assert layout_of("/hub/models--lytang--MiniCheck-RoBERTa-Large/snapshots/0a1b", "classifier")
    assert layout_of("bespokelabs/Bespoke-MiniCheck-7B", "causal")
    assert not layout_of("/models/minicheck-comparison/roberta", "classifier")


def test_a_checker_with_an_instruction_of_its_own_needs_it(tmp_path):
    folder = random_checkpoint(tmp_path / "FactCG-Large", "deberta", ["LABEL_0", "LABEL_1"])
    network, tokenizer = loaded(folder)
    for model in (folder, (network, tokenizer)):
        with pytest.raises(UsageError, match="give that text as --prompt"):
            score(model, dataset=claims(2))
    prompt = "{premise} So, {hypothesis}?"
    texts = [tokenizer(fill(prompt, *pair), return_tensors="pt") for pair in PAIRS]
    expected = [network(**text).logits.softmax(-1)[0, 1].item() for text in texts]
    assert supports(folder, prompt=prompt) == pytest.approx(expected, abs=1e-4)


def test_an_hhem_pipeline_is_refused_under_any_name(tmp_path):
    class Config(transformers.BertConfig):
        model_type = "HHEMv2Config"

    pipeline = transformers.pipeline("text-classification", str(random_checkpoint(tmp_path)))
    pipeline.model.config = Config()
    with pytest.raises(UsageError, match="score it through a function"):
        score(pipeline, dataset=claims(2))


def test_an_answer_counts_without_the_space_that_starts_a_text(tmp_path):
    folder = language_model(tmp_path, pieces=["Yes", "No"])
    answers = [*YES_AND_NO[0], "Yes"], [*YES_AND_NO[1], "No"]
    template = f"<|user|>{DEFAULT_PROMPT}</s><|bot|>"
    assert supports(folder) == by_hand(folder, template, answers, chat=True)


def test_a_model_that_starts_with_neither_answer_is_stopped(llama, tmp_path):
    network, tokenizer = loaded(llama, "CausalLM")
    star = tokenizer.convert_tokens_to_ids("*")
    network.model.embed_tokens.weight.data[:, 0] = 1e3  # so every state has the same first value
    network.lm_head.weight.data[star, 0] = 10
    network.save_pretrained(tmp_path)
    tokenizer.save_pretrained(tmp_path)
    for model in (tmp_path, (network, tokenizer)):
        with pytest.raises(ModelError, match=r"with '\*', and gives yes and no only 0.00%"):
            score(model, dataset=claims(2))


def test_mistral_3_reads_text_through_its_processors_template(tmp_path):
    text, tokenizer = loaded(language_model(tmp_path / "text", "mistral"), "CausalLM")
    vision = {"hidden_size": 8, "intermediate_size": 8, "num_hidden_layers": 1, "head_dim": 4}
    config = transformers.Mistral3Config(
        text_config=text.config.to_dict(),
        vision_config=vision | {"num_attention_heads": 2},
        tie_word_embeddings=False,
    )
    network, folder = transformers.Mistral3ForConditionalGeneration(config), tmp_path / "whole"
    network.model.language_model, network.lm_head = text.model, text.lm_head
    network.save_pretrained(folder)
    (folder / "chat_template.json").write_text(
        json.dumps({"chat_template": tokenizer.chat_template})
    )
    tokenizer.chat_template = None
    tokenizer.save_pretrained(folder)
    pairs = [*PAIRS, ("a b " * 900, "a")]
    assert supports(folder, pairs) == pytest.approx(supports(tmp_path / "text", pairs), abs=1e-4)
