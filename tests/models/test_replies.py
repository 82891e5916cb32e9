"""Which words of a language model are a yes, a no, or neither."""

import pytest

from adversarial_nli.errors import InputError
from adversarial_nli.models.prompts import fill, read_prompt
from adversarial_nli.models.replies import read_reply, read_token, words_asked_for

YES = ["Yes.", " yes", "YES", "Yes, the text", "Yes the text says so", "Answer: yes", "True", "1"]
YES += ['{"answer": "Yes", "reason": "no conflict"}', '```json\n{"supported": true}\n```']
YES += ["The text says no more than that.\n\n**Final answer:** Yes", "Supported", '"Yes"']
NO = ["**No**", "no", "No, it does not.", "<think>Yes? Yes!</think> No", "Not supported.", "0"]
NO += ["not_entailment", "Neither", '{"verdict": false}', "The answer is no.", "No - it differs"]
NEITHER = ["", "idk", "I cannot help with that.", "No idea.", "Not sure", "Yes or no?", "Yes/No"]
NEITHER += ["Yesterday", "Nobody knows", "<think>Yes", "0.8", "1. Read the text", "Yes and no."]
NEITHER += [
    '{"answer": "maybe"}',
    "Yes.\nNo.",
    "No-one can say",
    "I could say yes",
    '{"answer": -1}',
]


@pytest.mark.parametrize(("replies", "meaning"), [(YES, True), (NO, False), (NEITHER, None)])
def test_a_reply_is_read_only_if_it_is_clear(replies, meaning):
    assert [reply for reply in replies if read_reply(reply) is not meaning] == []


def test_the_end_of_a_reply_that_was_cut_off_is_no_answer():
    assert read_reply("Let me see.\nNo") is False
    assert read_reply("Let me see.\nNo", whole=False) is None


def test_a_token_stands_for_a_word_that_only_it_can_begin():
    tokens = [" Yes", "ĠNo", "Ent", "contr", "con", "N", "None", "**"]
    assert list(map(read_token, tokens)) == [True, False, True, False, None, None, None, None]


def test_a_prompt_may_name_other_answers():
    assert words_asked_for("1. Is it true?") == {"yes": True, "no": False}
    assert {"true", "false", "neither"} < words_asked_for("True, False, or Neither?").keys()


def test_braces_stay_text():
    filled = fill('{premise}|{hypothesis}|{"a": {0}}', "{hypothesis} \\1", "{premise}")
    assert filled == '{hypothesis} \\1|{premise}|{"a": {0}}'


def test_a_prompt_file_reads_the_same_from_any_editor(tmp_path):
    file = tmp_path / "prompt.txt"
    file.write_bytes("\ufeff{premise}\r\n{hypothesis}?\r\n".encode())
    assert read_prompt(file) == "{premise}\n{hypothesis}?"
    file.write_text("{premise} {claim}")
    with pytest.raises(InputError, match=r"prompt.txt lacks \{hypothesis\}"):
        read_prompt(file)
    with pytest.raises(InputError, match="there is no such file"):
        read_prompt(tmp_path / "absent.txt")
