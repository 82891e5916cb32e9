"""What is left of a text once its markup, wrapping and furniture are gone."""

import gzip
import json
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from adversarial_nli.userdata.prose.paragraphs import paragraphs_of, paragraphs_of_sentences

ONE = (
    "Norvik was bought by Altera Foods in 2011. The well-known firm then moved from Oslo to Bergen."
)
TWO = "Ines Barrow wrote the play, and Nora Velt directed it."

AROUND = {
    "heading": "# Norvik buys a mill.",
    "underlined heading": "Who bought Norvik?\n==================",
    "bare heading": "The History Of Norvik",
    "fenced code": "```python\n# The mill opened in 1921.\nprint(1)\n```",
    "indented code": "    total = price * 2\n    print(total)",
    "table": "| Firm | Note |\n|---|---|\n| Norvik | It was sold in 2011. |",
    "spaced table": "Firm      Year      Staff\nNorvik    2011      40",
    "html table": "<table><tr><td>It was sold in 2011.</td></tr></table>",
    "script": "<script>\nalert('It was sold.')\n</script>",
    "comment": "<!-- It was sold in 2011. -->",
    "image": "![A mill stands by a river.](mill.png)",
    "link definition": "[mill]: https://example.org/mill",
    "footnote": "[^1]: Barrow wrote this in 1990.",
    "list of things": "- flour\n- Two sacks of rye\n- [Home](/)",
    "menu": "Home | News | About us\nSkip to content\nSign in",
    "cookies": "We use cookies to improve your visit. By continuing, you agree.",
    "copyright": "Copyright 2019 Norvik Ltd. All rights reserved.",
    "share": "Share this article with your friends!",
    "newsletter": "Get the day's stories in your inbox.",
    "teaser": "Part six explores the ...",
}


@pytest.mark.parametrize("markdown", [False, True])
@pytest.mark.parametrize("kind", AROUND)
def test_what_is_not_prose_is_removed(kind, markdown):
    text = f"{ONE}\n\n{AROUND[kind]}\n\n{TWO}\n"
    assert paragraphs_of(text, markdown=markdown) == [ONE, TWO]


@pytest.mark.parametrize(
    "marked",
    [
        "**Norvik** bought _Altera_ in 2011.",
        "[Norvik](https://example.org/a_(b)) bought [Altera][a] in 2011.\n\n[a]: /altera",
        "[[Norvik AS|Norvik]] bought `Altera` ~~and Velt~~ in 2011.",
        "Norvik[1] bought Altera [2, 3] in 2011.[12][citation needed]",
        "Norvik bought Altera[^a] in 2011.<sup>4</sup>[[5]](#note)",
        "Norvik bought Altera (https://example.org) in 2011.[3]: 45",
        "<p>Norvik <a href='/x'>bought</a>\nAltera in&nbsp;2011.</p>",
        "Nor\xadvik <b>bought</b>\u200b Altera\xa0in \x1b2011.",
        "\x1b[1;32mNorvik bought Altera in 2011.\x1b[0m",
        "---\ntitle: The mill was sold.\n---\n> Norvik bought\n> Altera in 2011.",
        "Norvik Buys A Firm\r\nNorvik bought Altera in 2011.\r\nWe use cookies here.\r\nHome",
    ],
)
def test_marks_within_a_sentence_are_removed(marked):
    assert paragraphs_of(marked, markdown=True) == ["Norvik bought Altera in 2011."]
    assert paragraphs_of(marked) == ["Norvik bought Altera in 2011."]


@pytest.mark.parametrize(
    "text",
    [
        "A girl baked cookies for the class.",
        "Share prices fell by 5% when 2 < 3 and a_b_c was 4 * 5.",
        "She said that “[t]he mill” was sold [by Norvik].",
        "A man rides a horse",
        "norvik bought altera in 2011",
        "北海公司收购了一家磨坊。",
    ],
)
def test_plain_sentences_stay_as_they_are(text):
    assert paragraphs_of(text) == [text]


@pytest.mark.parametrize("markdown", [False, True])
@pytest.mark.parametrize("width", range(28, 100, 3))
def test_a_hard_wrap_changes_nothing(width, markdown):
    text = f"Our Firm\n{textwrap.fill(ONE, width)}\n\n{textwrap.fill(TWO, width)}"
    assert paragraphs_of(text, markdown=markdown) == [ONE, TWO]


@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        ("acqui-\nsition", "acquisition"),
        ("man-\nage", "manage"),
        ("Nor-\nvik", "Norvik"),
        ("well-\nknown", "well-known"),
        ("Oslo-\nbased", "Oslo-based"),
        ("anti-\nNorvik", "anti-Norvik"),
        ("pre-\nand post-war", "pre- and post-war"),
        ("1990–\n1995", "1990–1995"),
    ],
)
def test_a_hyphen_at_the_end_of_a_line_stays_only_if_it_belongs(broken, whole):
    assert paragraphs_of(f"They spoke of the {broken} plan.") == [
        f"They spoke of the {whole} plan."
    ]


@pytest.mark.parametrize("bullet", ["-", "1.", "•", "- [x]"])
def test_list_items_that_are_sentences_are_paragraphs(bullet):
    assert paragraphs_of(f"{bullet} {ONE}\n{bullet} rye flour\n{bullet} {TWO}") == [ONE, TWO]


def test_a_paragraph_to_a_line_needs_no_blank_lines():
    long = " ".join([ONE] * 3)
    assert paragraphs_of(f"{long}\nA view of the mill from the river\n{TWO}") == [long, TWO]


def test_a_run_of_sentences_is_a_paragraph():
    sentences = ["Home", "It was sold.", "Zoe\u0308 left.", "## Plays", TWO, "© Norvik and others."]
    assert paragraphs_of_sentences(sentences) == ["It was sold. Zoë left.", TWO]


PIECES = [*"\n\r\t -*_`[]()<>!|#&\\.", "<![", "<p>", "&#10;", "&#27;", "the mill", "It was sold."]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join), st.booleans())
def test_any_text_gives_trimmed_printable_lines(text, markdown):
    assert all(
        p and p == p.strip() and p.isprintable() for p in paragraphs_of(text, markdown=markdown)
    )


@pytest.mark.real_data
def test_real_passages_come_through_whole(real_data):
    with gzip.open(real_data / "prose" / "pud_passages.jsonl.gz") as file:
        texts = [json.loads(line)["text"] for line in file]
    for text in texts:
        assert paragraphs_of(textwrap.fill(text, 72, break_on_hyphens=False)) == [text]
