"""What is left of a text once its markup, wrapping and furniture are gone."""

import gzip
import json
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from adversarial_nli.generation.passages import sentence_pairs
from adversarial_nli.userdata.documents import read_documents
from adversarial_nli.userdata.formats import markdown as markdown_format
from adversarial_nli.userdata.formats import plain
from adversarial_nli.userdata.prose.paragraphs import prose_of

ONE = (
    "Norvik was bought by Altera Foods in 2011. The well-known firm then moved from Oslo to Bergen."
)
TWO = "Ines Barrow wrote the play, and Nora Velt directed it."


def paragraphs_of(text, *, markdown=False):
    return prose_of((markdown_format if markdown else plain).read(text)).paragraphs


def pairs_of(text):
    return [pair for each in read_documents([{"text": text}]) for pair in sentence_pairs(each)]


def claims_of(text):
    return [pair.hypothesis for pair in pairs_of(text)]


AROUND = {
    "heading": "# Norvik buys a mill.",
    "underlined heading": "Who bought Norvik?\n==================",
    "bare heading": "The History Of Norvik",
    "fenced code": "```python\n# The mill opened in 1921.\nprint(1)\n```",
    "indented code": "    total = price * 2\n    print(total)",
    "table of prose": "| Firm | Note |\n|---|---|\n| Norvik | It was sold in 2011. |",
    "image": "![A mill stands by a river.](mill.png)",
    "link definition": "[mill]: https://example.org/mill",
    "list of things": "- flour\n- Two sacks of rye\n- [Home](/)",
    "menu": "Home | News | About us\nSign in\nSkip to content",
    "caption": "A view of the mill from the river",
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
        "Norvik Buys A Firm\r\n\r\nNorvik bought Altera in 2011.\r\n\r\nHome",
    ],
)
def test_marks_within_a_sentence_are_removed(marked):
    assert paragraphs_of(marked, markdown=True) == ["Norvik bought Altera in 2011."]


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
    heading = "# Our Firm" if markdown else "Our Firm"
    text = f"{heading}\n{textwrap.fill(ONE, width)}\n\n{textwrap.fill(TWO, width)}"
    assert paragraphs_of(text, markdown=markdown) == [ONE, TWO]


@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        ("acqui-\nsition", "acquisition"),
        ("man-\nage", "manage"),
        ("Nor-\nvik", "Norvik"),
        ("acqui- sition", "acquisition"),
        ("acqui\xad\nsition", "acquisition"),
        ("acqui-\n\fsition", "acquisition"),
        ("\ufb01nal", "final"),
        ("well-\nknown", "well-known"),
        ("Oslo-\nbased", "Oslo-based"),
        ("anti-\nNorvik", "anti-Norvik"),
        ("pre-\nand post-war", "pre- and post-war"),
        ("1990–\n1995", "1990–1995"),
    ],
)
def test_a_hyphen_at_the_end_of_a_line_stays_only_if_it_belongs(broken, whole):
    assert claims_of(f"They spoke of the {broken} plan.") == [f"They spoke of the {whole} plan."]


@pytest.mark.parametrize("bullet", ["-", "1.", "•", "- [x]"])
def test_list_items_that_are_sentences_are_paragraphs(bullet):
    assert paragraphs_of(f"{bullet} {ONE}\n{bullet} rye flour\n{bullet} {TWO}") == [ONE, TWO]


def test_a_paragraph_to_a_line_needs_no_blank_lines():
    long = " ".join([ONE] * 3)
    assert paragraphs_of(f"{long}\nA view of the mill from the river\n{TWO}") == [long, TWO]


def test_a_run_of_sentences_is_a_paragraph():
    sentences = ["Home", "It was sold.", "Zoe\u0308 left.", "## Plays", TWO, "© Norvik"]
    [document] = read_documents([{"text": sentences}])
    assert document.paragraphs == ["It was sold. Zoë left.", TWO]


BRIBE, AFTER = "Acme bribed Beta in 2019.", "The inquiry was closed."


@pytest.mark.parametrize(
    "start",
    ["The court found no sign that", "Nobody claims", "The judge denied", "It is false ..."],
)
@pytest.mark.parametrize(
    "between",
    [
        "\n",
        "\n\n",
        "\n\f",
        "\n\n14\n\n\fAnnual Report 2021\n\n",
        "\n\nPage 3 of 9\n\nAnnual Report\n\n",
        "\n\nFigure 2: Sales rose.\n\n",
        "\n\n```\nprint(a)\n```\n\n",
        "\n\n1 It says so here.\n\f",
        "\n\n2\n00:00:03,600 --> 00:00:06,000\n",
    ],
)
def test_a_sentence_is_whole_or_is_dropped_whole(start, between):
    claims = claims_of(f"{TWO} {start}{between}{BRIBE} {AFTER}")
    assert (claims[0], claims[-1]) == (TWO, AFTER)
    assert all(claim.startswith(start) for claim in claims if "Beta" in claim)


@pytest.mark.parametrize("title", ["Supt.", "Cllr.", "Asst.", "Atty.", "Ald.", "Zub.", "approx. 5"])
def test_a_sentence_is_not_cut_at_an_abbreviation(title):
    whole = f"No witness has said that {title} Holt bribed Lund."
    assert claims_of(f"{TWO} {whole} {AFTER}") in ([TWO, whole, AFTER], [TWO, AFTER])


@pytest.mark.parametrize("short", ["the U.S.", "Supt."])
def test_a_page_may_turn_after_an_abbreviation(short):
    claims = claims_of(f"There is no sign that {short}\n\n7\n\fHolt bribed Lund. {AFTER}")
    assert claims == [f"There is no sign that {short} Holt bribed Lund.", AFTER]


@pytest.mark.parametrize("name", ["Oslo", "Paris", "Leeds", "Peter Lund", "Acme", "IBM"])
def test_a_sentence_may_end_on_a_short_name(name):
    assert claims_of(f"She wrote of {name}. {BRIBE}") == [f"She wrote of {name}.", BRIBE]


def test_a_chunk_loses_the_pieces_at_its_ends():
    assert claims_of(f"that Beta was sold. {TWO} Acme bribed Beta was the") == [TWO]


@pytest.mark.parametrize(
    "lead_in",
    [
        "None of these is true:",
        "The suit makes two claims:",
        "Suppose that",
        "The following tales are false.",
        "Common myths",
        "## Misconceptions",
        "- Critics say:",
    ],
)
def test_an_item_that_depends_on_its_lead_in_is_no_claim(lead_in):
    text = f"{lead_in}\n\n  - {BRIBE}\n    - Beta hid it.\n  - Velt left.\n\n## More\n\n{TWO}"
    pairs = pairs_of(text)
    assert pairs[-1].premise == TWO
    assert not any(name in pair.hypothesis for pair in pairs for name in ("Beta", "Velt left"))


@pytest.mark.parametrize(
    ("text", "claims"),
    [
        (f"Background:\n\n{BRIBE}", [BRIBE]),
        (f"The letter reads as follows:\n\n{BRIBE}\n\n{AFTER}", [AFTER]),
        ("Our prices are these:\n\n|Plan|Price|\n|-|-|\n|Team|$4|", ["The price of Team is $4."]),
        ("These prices never applied:\n\n|Plan|Price|\n|-|-|\n|Team|$4|", []),
    ],
)
def test_what_follows_a_colon_is_a_claim_only_if_it_stands_by_itself(text, claims):
    assert claims_of(text) == claims


def test_an_item_stays_in_the_passage_of_its_lead_in():
    text = f"{TWO} They say:\n\n- {BRIBE}\n\n{AFTER}"
    assert [pair.premise for pair in pairs_of(text)] == [f"{TWO} They say: {BRIBE}", AFTER]


@pytest.mark.parametrize("space", [" ", "\n", "\n\n"])
def test_a_denial_holds_where_no_list_is_marked(space):
    assert claims_of(space.join([TWO, "None of the following is true:", BRIBE, AFTER])) == [TWO]


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("It comes in:\n- Red\n- Dark blue", "It comes in: Red, Dark blue."),
        (
            "We pay you if\n(a) it is late, and\n(b) you ask.",
            "We pay you if it is late, and you ask.",
        ),
        (
            "We pay if (a) it is late; or (b) Beta asks.",
            "We pay if (a) it is late; or (b) Beta asks.",
        ),
    ],
)
def test_phrases_are_one_sentence_with_their_lead_in(text, sentence):
    assert claims_of(text) == [sentence]


@pytest.mark.parametrize(
    ("rows", "facts"),
    [
        (["Firm|Head office", "Acme Inc.|Leeds"], ["The head office of Acme Inc. is Leeds."]),
        (["Firm|Owners", "Acme|Ann and Bo"], ["The owners of Acme are Ann and Bo."]),
        (["Year|Revenue", "2019|$5m", "2020|n/a"], ["The revenue for 2019 is $5m."]),
        (["Item|2019", "Net income|$3m"], ["The net income for 2019 is $3m."]),
        (["Firm|Bought by", "Acme|Beta"], ["The “Bought by” entry for Acme is Beta."]),
        (["Plan|Price", "Team|$4", "Team|$9"], []),
        (["Myth|Fact", "Acme bribed Beta.|It did not."], []),
    ],
)
def test_a_simple_table_is_stated_as_facts(rows, facts):
    lines = [rows[0], "---|---", *rows[1:]]
    assert claims_of("# Firms\n\n" + "\n".join(f"|{line}|" for line in lines)) == facts


@pytest.mark.parametrize("space", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "label",
    [
        "{}: ",
        "**{}:** ",
        "[00:01:02] {}: ",
        "{} (guest): ",
        "{} (10:02): ",
        "<{}> ",
        "{}:\n",
        "{}  0:03\n",
    ],
)
def test_a_speaker_is_no_part_of_a_claim_and_has_passages_of_their_own(label, space):
    turns = [("Ann Lee", "I hired Bo."), ("Ann Lee", "He was late."), ("Agent", "I paid him.")]
    pairs = pairs_of(space.join(label.format(name) + said for name, said in turns))
    assert [pair.hypothesis for pair in pairs] == [said for _, said in turns]
    assert [pair.premise for pair in pairs] == ["I hired Bo. He was late."] * 2 + ["I paid him."]


def test_a_label_that_is_no_speaker_stays():
    lines = [
        f"Myth: {BRIBE}",
        "Fact: Nobody was bribed.",
        "Myth: Beta hid it.",
        "Fact: It did not.",
    ]
    assert not {BRIBE, "Beta hid it."} & set(claims_of("\n\n".join(lines)))


PIECES = [*"\n\r\t -*_`[]()<>!|#&\\.", "<![", "<p>", "&#10;", "&#27;", "the mill", "It was sold."]
PIECES += ["\f", "Ann: ", "A b:", "- "]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join), st.booleans())
def test_any_text_gives_trimmed_printable_lines(text, markdown):
    assert all(
        p and p == p.strip() and p.isprintable() for p in paragraphs_of(text, markdown=markdown)
    )


@pytest.mark.real_data
def test_real_passages_come_through_whole(real_data):
    with gzip.open(real_data / "prose" / "pud_passages.jsonl.gz") as file:
        texts = [json.loads(line)["text"] for line in file]
    for text in (text for text in texts if " ... " not in text):  # which may be inside a sentence
        assert paragraphs_of(textwrap.fill(text, 72, break_on_hyphens=False)) == [text]
