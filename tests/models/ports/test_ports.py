import json
import shutil

import numpy as np
import pytest
import torch
from accelerate import Accelerator
from torch.nn import functional

from adversarial_nli.errors import ModelError
from adversarial_nli.models.huggingface.loading import load_classifier
from adversarial_nli.models.huggingface.predict import predict
from adversarial_nli.models.huggingface.saved import read_record, save_model
from adversarial_nli.models.ports.ftlm import FTLM, FTLMConfig
from adversarial_nli.models.ports.table import PORTS
from adversarial_nli.models.ports.word_network import BiLSTM, Sentences
from adversarial_nli.models.recipe import Recipe
from adversarial_nli.schema import Label
from adversarial_nli.training.examples import Examples, LabelledPairs
from adversarial_nli.training.learner import Learner

every_port = pytest.mark.parametrize("name", PORTS)

PAIR = ("The cat sees the dog.", "A dog sees a cat.")
LONG = ("The old owl sees the old fox. " * 4, "The fox is old. A zebra sleeps. " * 3)
SHORT = ("Owl", "Fox")


def lively(classifier):
    """The same port with large weights: ESIM's own start gives nearly the same logits for all."""
    for name, weights in classifier.network.named_parameters():
        if ".ln_" not in name:  # small gains would fade the input, layer by layer
            torch.nn.init.normal_(weights, std=0.3 if weights.shape[-1] < 512 else 0.05)
    return classifier


def logits(classifier, *pairs):
    classifier.network.eval()
    with torch.no_grad():
        return classifier.logits(classifier.collate(classifier.encode(*zip(*pairs, strict=True))))


def examples_of(classifier, pairs, labels):
    return Examples(classifier, LabelledPairs(*map(list, zip(*pairs, strict=True)), labels))


def learner_of(classifier, precision="fp32"):
    recipe = Recipe(optimizer="adam", learning_rate=1, batch_size=1, epochs=1)
    return Learner(
        Accelerator(), classifier.network, recipe, precision=precision, micro_batch_size=None
    )


@pytest.mark.parametrize(
    ("name", "count"), [("da", 341_803), ("esim", 4_331_103), ("hypothesis-only", 40_864_259)]
)
def test_parameter_counts_are_the_references(name, count):
    network = PORTS[name].network
    with torch.device("meta"):
        assert network(network.config_class(num_labels=3)).num_parameters() == count


def test_ftlm_is_gpt_1_with_four_more_tokens_and_a_head():
    with torch.device("meta"):
        network = FTLM(FTLMConfig(vocab_size=40_478 + 4, num_labels=3))
    assert network.num_parameters() == 116_534_784 + 4 * 768 + (768 * 3 + 3)


@every_port
def test_padding_and_batch_mates_never_change_logits(name, new_port):
    port = lively(new_port(name))
    pairs = [SHORT, LONG, PAIR, (LONG[0], SHORT[1]), (SHORT[0], LONG[1])]
    alone = torch.cat([logits(port, pair) for pair in pairs])
    assert (alone[0] - alone[1]).abs().max() > 1e-2
    torch.testing.assert_close(logits(port, *pairs), alone, atol=1e-4, rtol=1e-4)


@every_port
def test_only_da_is_blind_to_word_order(name, new_port):
    one, other = logits(lively(new_port(name)), PAIR, (PAIR[0], "A cat sees a dog."))
    assert torch.allclose(one, other, atol=1e-5) == (name == "da")


@every_port
def test_only_the_hypothesis_only_baseline_ignores_the_premise(name, new_port):
    one, other = logits(lively(new_port(name)), PAIR, (LONG[0], PAIR[1]))
    assert torch.allclose(one, other, atol=1e-5) == (name == "hypothesis-only")


@every_port
def test_each_overfits_a_small_batch(name, new_port):
    port = new_port(name, hidden_size=32)
    hypotheses = ["cat", "dog sleeps", "the fox", "owl is old", "a dog", "old cat."]
    pairs = [("The cat sees the dog.", hypothesis) for hypothesis in hypotheses]
    gold = [0, 1, 2, 0, 2, 1]
    assert logits(port, *pairs).argmax(dim=-1).tolist() != gold
    examples = examples_of(port, pairs, [port.labels[label] for label in gold])
    learner = learner_of(port)
    for layer in port.network.modules():
        if isinstance(layer, torch.nn.Dropout):
            layer.p = 0
    for _ in range(100):
        learner.update(examples, np.arange(6), 1e-2 if name == "ftlm" else 3e-3)
    assert logits(port, *pairs).argmax(dim=-1).tolist() == gold


@every_port
@pytest.mark.parametrize("precision", ["bf16", "fp16"])
def test_each_runs_in_half_precision(name, precision, new_port):
    port = lively(new_port(name))
    sides = list(zip(PAIR, SHORT, strict=True))
    half, full = (predict(port, *sides, precision=p).probabilities for p in (precision, "fp32"))
    np.testing.assert_allclose(half, full, atol=0.05)
    examples = examples_of(port, [PAIR, SHORT], [Label.NEUTRAL] * 2)
    assert learner_of(port, precision).update(examples, np.arange(2), 1e-3).isfinite()


@every_port
def test_a_reload_predicts_the_same(name, new_port, tmp_path):
    port = lively(new_port(name, hash_unknown=True))
    save_model(port, {}, tmp_path / "model")
    loaded = load_classifier(tmp_path / "model")
    pairs = [PAIR, LONG, ("A Zebra didn’t <pad> <end>", "THE quagga")]
    assert loaded.labels == port.labels
    assert torch.equal(logits(loaded, *pairs), logits(port, *pairs))


@every_port
def test_a_port_saved_in_format_1_still_predicts_the_same(name, repository):
    """The fixture is never to be rewritten: it stands for the models that users have saved."""
    folder = repository / "tests" / "fixtures" / "ports_v1"
    stored = json.loads((folder / "logits.json").read_text())
    found = logits(load_classifier(folder / name), *stored["pairs"])
    torch.testing.assert_close(found, torch.tensor(stored[name]), atol=1e-4, rtol=1e-4)
    assert read_record(folder / name)["base_model"] == name


@pytest.mark.parametrize("name", ["da", "ftlm"])
def test_a_newer_format_is_refused_by_name(name, repository, tmp_path):
    folder = shutil.copytree(repository / "tests" / "fixtures" / "ports_v1" / name, tmp_path / name)
    config = json.loads((folder / "config.json").read_text())
    (folder / "config.json").write_text(json.dumps(config | {"format_version": 2}))
    with pytest.raises(ModelError, match=r"format version 2.*upgrade"):
        load_classifier(folder)


def test_the_bilstm_equals_pytorchs_on_packed_sequences():
    torch.manual_seed(0)
    ours, theirs = BiLSTM(4, 5), torch.nn.LSTM(4, 5, bidirectional=True, batch_first=True)
    backward = {f"{name}_reverse": w for name, w in ours.leftward.state_dict().items()}
    theirs.load_state_dict(ours.rightward.state_dict() | backward)
    rows = [torch.randn(length, 4) for length in (2, 6, 1)]
    mask = torch.arange(6) < torch.tensor([[2], [6], [1]])
    packed, _ = theirs(torch.nn.utils.rnn.pack_sequence(rows, enforce_sorted=False))
    expected, _ = torch.nn.utils.rnn.pad_packed_sequence(packed, batch_first=True)
    padded = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=9)
    torch.testing.assert_close(ours(Sentences(padded, mask)).words[mask], expected[mask])


def test_ftlm_adds_half_of_each_rows_language_model_loss(new_port):
    port = new_port("ftlm")
    network = port.network.eval()
    network.training = True  # the loss, without the layers' dropout
    encodings = port.encode(*zip(SHORT, PAIR, strict=True))
    found = network(**port.collate(encodings)).auxiliary_loss
    for loss, encoding in zip(found, encodings, strict=True):
        ids = torch.tensor(encoding.inputs["input_ids"])
        states = network.transformer(ids[None]).last_hidden_state[0]
        guesses = states @ network.transformer.tokens_embed.weight.T
        torch.testing.assert_close(loss, 0.5 * functional.cross_entropy(guesses[:-1], ids[1:]))


def test_ftlm_classifies_from_gpts_own_last_state(new_port):
    port = lively(new_port("ftlm"))
    network = port.network.eval()
    ids = port.collate(port.encode(*zip(PAIR, strict=True)))["input_ids"]
    expected = network.classify(network.transformer(ids).last_hidden_state[0, -1])
    torch.testing.assert_close(logits(port, PAIR, LONG)[0], expected, atol=1e-4, rtol=1e-4)


def test_ftlm_can_keep_its_lower_layers_alone_and_freeze_the_lowest(new_port):
    whole = new_port("ftlm").network.transformer.state_dict()
    port = new_port("ftlm", config={"n_layer": 2, "frozen_layers": 1, "language_model_weight": 0.0})
    learner_of(port).update(examples_of(port, [PAIR], [Label.NEUTRAL]), np.arange(1), 0.1)
    body = port.network.transformer.state_dict()
    changed = {name[:3] for name in body if not torch.equal(body[name], whole[name])}
    assert (len(port.network.transformer.h), changed) == (2, {"h.1"})


@every_port
def test_plain_transformers_inputs_give_the_same_logits(name, new_port):
    port = lively(new_port(name))
    inputs = port.tokenizer(
        *map(list, zip(PAIR, SHORT, strict=True)), padding=True, return_tensors="pt"
    )
    expected = logits(port, PAIR, SHORT)
    torch.testing.assert_close(port.network(**inputs).logits, expected)


def test_ftlm_trains_on_the_sum_of_its_two_losses(new_port):
    port = new_port("ftlm")
    examples, learner = examples_of(port, [PAIR], [Label.NEUTRAL]), learner_of(port)
    torch.manual_seed(1)
    output = port.network(**examples.inputs(np.arange(1)))
    expected = output.auxiliary_loss[0] - output.logits.log_softmax(dim=-1)[0, 1]
    torch.manual_seed(1)
    torch.testing.assert_close(learner.update(examples, np.arange(1), 1e-3), expected)


@pytest.mark.parametrize("name", ["da", "esim", "hypothesis-only"])
def test_only_esim_trains_its_vectors_and_never_the_hashed_ones(name, new_port):
    port = lively(new_port(name, hash_unknown=True))
    [encoding] = port.encode(["cat"], ["cat zebra"])
    ids = encoding.inputs["input_ids"]
    [hashed] = [i for i in ids if port.tokenizer.convert_ids_to_tokens(i).startswith("<unk-")]
    watched = torch.tensor([port.tokenizer.convert_tokens_to_ids("cat"), hashed])
    before = port.network.vectors(watched).clone()
    examples = examples_of(port, [("cat", "cat zebra")] * 8, [Label.NEUTRAL] * 8)
    learner_of(port).update(examples, np.arange(8), 0.1)
    changed = (port.network.vectors(watched) != before).any(dim=1)
    assert changed.tolist() == [name == "esim", False]


def embedded(port):
    """The vectors of the premise and of the hypothesis of `PAIR`."""
    inputs = port.collate(port.encode(*zip(PAIR, strict=True)))
    words = port.network.vectors(inputs["input_ids"][0])
    return [words[inputs["token_type_ids"][0] == side] for side in (0, 1)]


def test_da_computes_its_papers_equations(new_port):
    port = lively(new_port("da"))
    net = port.network.eval()
    a, b = map(net.project, embedded(port))
    e = net.attend(a) @ net.attend(b).T
    beta, alpha = e.softmax(1) @ b, e.softmax(0).T @ a
    v1, v2 = (net.compare(torch.hstack(both)).sum(0) for both in ((a, beta), (b, alpha)))
    torch.testing.assert_close(
        logits(port, PAIR, LONG)[0], net.aggregate(torch.hstack([v1, v2])), atol=1e-4, rtol=1e-4
    )


def test_esim_computes_its_papers_equations(new_port):
    def read(layer, words):
        backward = layer.leftward(words.flip(0))[0].flip(0)
        return torch.hstack([layer.rightward(words)[0], backward])

    port = lively(new_port("esim"))
    net = port.network.eval()
    a, b = (read(net.encode, words) for words in embedded(port))
    e, pooled = a @ b.T, []
    for own, other in ((a, e.softmax(1) @ b), (b, e.softmax(0).T @ a)):
        v = read(net.compose, net.enhance(torch.hstack([own, other, own * other, own - other])))
        pooled += [v.mean(0), v.amax(0)]
    expected = net.classify(net.summarise(torch.hstack(pooled)))
    torch.testing.assert_close(logits(port, PAIR, LONG)[0], expected, atol=1e-4, rtol=1e-4)
