import pytest
import torch

from adversarial_nli.errors import InputError
from adversarial_nli.models.ports.port import Start
from adversarial_nli.models.ports.table import PORTS
from adversarial_nli.schema import THREE_WAY


def tokens(port, premise, hypothesis):
    [encoding] = port.encode([premise], [hypothesis])
    return " ".join(port.tokenizer.convert_ids_to_tokens(encoding.inputs["input_ids"]))


def vector(port, token):
    return port.network.vectors(torch.tensor([port.tokenizer.convert_tokens_to_ids(token)]))[0]


@pytest.fixture
def port_on(tmp_path):
    def new(name, text, glove, **options):
        (tmp_path / "vectors.txt").write_text(glove)
        options |= {"vectors": tmp_path / "vectors.txt", "hidden_size": 2}
        return PORTS[name].new(Start(labels=THREE_WAY, texts=[text], **options))

    return new


@pytest.mark.parametrize(
    ("name", "framed"),
    [
        ("da", "a <end> . <end>"),
        ("esim", "<begin> a <end> <begin> . <end>"),
        ("hypothesis-only", "a ."),
        ("ftlm", "<start> a</w> <delimiter> .</w> <classify>"),
    ],
)
def test_a_pair_is_framed_as_in_the_reference(name, framed, new_port):
    assert tokens(new_port(name), "A", ".") == framed


def test_clitics_marks_and_numbers_are_split_as_in_the_treebank(port_on):
    text = "Zoe\u0308 didn’t pay 1,250.50 for Al's “dog”."
    port = port_on("da", text, "dog 1 2\n")
    assert tokens(port, text, "dog") == (
        "zoë did n't pay 1,250.50 for al 's \" dog \" . <end> dog <end>"
    )


def test_a_word_is_looked_up_as_written_and_then_in_lower_case(port_on):
    port = port_on("esim", "Bill bill Dog", "Bill 1 1\nbill 2 2\ndog 3 3\n")
    assert tokens(port, "Bill BILL", "Dog") == "<begin> Bill bill <end> <begin> dog <end>"
    assert [vector(port, word)[0] for word in ("Bill", "bill", "dog")] == [1, 2, 3]


def test_frozen_vectors_cover_words_that_training_never_saw(new_port):
    assert tokens(new_port("da"), "woman", "zebra") == "woman <end> <unk> <end>"


def test_unknown_words_share_the_oov_vector_if_glove_has_one(port_on):
    port = port_on("hypothesis-only", "dog zebra", "dog 1 1\nOOV 7 7\n")
    assert tokens(port, "dog", "zebra") == "dog <unk>"
    assert vector(port, "<unk>").tolist() == [7, 7]


def test_hashing_gives_each_unknown_word_one_of_10000_standard_normal_vectors(new_port):
    port = new_port("da", hash_unknown=True)
    zebra, quagga, _, again, _ = tokens(port, "Zebra quagga", "zebra").split()
    assert zebra == again != quagga
    buckets = [index for token, index in port.tokenizer.get_vocab().items() if "<unk-" in token]
    table = port.network.vectors(torch.tensor(buckets))
    assert len(table) == 10_000
    assert (float(table.mean()), float(table.std())) == pytest.approx((0, 1), abs=0.02)


@pytest.mark.parametrize("name", ["da", "ftlm"])
def test_a_special_token_in_a_text_is_read_as_text(name, new_port):
    found = tokens(new_port(name), "a <pad> <end> <classify>", "a").split()
    assert "<pad>" not in found
    assert found.count("<end>") + found.count("<classify>") == (2 if name == "da" else 1)


@pytest.mark.parametrize("name", ["da", "esim", "hypothesis-only"])
def test_a_long_premise_is_cut_and_its_hypothesis_is_whole(name, new_port):
    port = new_port(name, hash_unknown=True)
    [encoding] = port.encode(["Zebra " * 700], ["The dog sleeps"])
    assert (encoding.cut, len(encoding)) == (True, 512)
    assert "the dog" in tokens(port, "Zebra " * 700, "The dog sleeps")[-40:]


def test_vectors_for_none_of_the_words_are_refused(port_on):
    with pytest.raises(InputError, match="none of the words"):
        port_on("da", "a dog", "hund 1 2\n")
