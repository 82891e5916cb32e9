"""The prompt, and the words and tokens that answer it."""

import pytest

from adversarial_nli.errors import InputError
from adversarial_nli.models.prompts import fill, read_prompt
from adversarial_nli.models.replies.words import read_token, words_asked_for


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
