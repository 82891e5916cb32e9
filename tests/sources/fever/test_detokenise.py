import unicodedata

import pytest

from adversarial_nli.sources.fever.detokenise import detokenise, plain_title

CASES = [
    (
        "Nora Velt -LRB- May 3 , 1913 -- June 9 , 1964 -RRB- was a poet .",
        "Nora Velt (May 3, 1913 – June 9, 1964) was a poet.",
    ),
    ("Velt -LRB- 3 May 1913 -- 9 June 1964 -RRB- .", "Velt (3 May 1913 – 9 June 1964)."),
    ("It ran -LRB- 1999 -- 2005 -RRB- -- too long .", "It ran (1999–2005) – too long."),
    ("`` Low Tide '' , her song , did n't chart .", '"Low Tide", her song, didn\'t chart.'),
    ("`` Low Tide '' 's video is the Velts ' best .", "\"Low Tide\"'s video is the Velts' best."),
    ("`` Blue Road `` is a song .", '"Blue Road" is a song.'),
    ("'' Ebb '' and \" Flow \" precede `` Neap '' .", '"Ebb" and "Flow" precede "Neap".'),
    ("It is Ebb '' 's sequel '' .", 'It is Ebb"\'s sequel".'),
    ("They 're in a ` House of Sport ' .", "They're in a 'House of Sport'."),
    (
        "It made -LRB- $ 1.2 million -RRB- , up 5 % , at # 3 !",
        "It made ($1.2 million), up 5%, at #3!",
    ),
    ("Tides : Part One ; or -LSB- sic -RSB- ?", "Tides: Part One; or [sic]?"),
    ("Velt -LRB- ; born 1990 -RRB- -LRB- -LSB- -RSB- , -RRB- sings .", "Velt (born 1990) sings."),
    ("It was sold by Marr Bros. .", "It was sold by Marr Bros."),
    ("I 'm gon na sing '70s songs .", "I'm gonna sing '70s songs."),
]


@pytest.mark.parametrize(("tokenised", "plain"), CASES)
def test_tokenised_text_becomes_plain(tokenised, plain):
    assert detokenise(tokenised) == plain


@pytest.mark.parametrize(
    "plain",
    [
        *(plain for _, plain in CASES),
        "",
        "Call f() with --help, `x` or a .38 at 5'11''.",
        "She said 'stop' ... and rock 'n' roll died.",
    ],
)
def test_plain_text_is_left_alone(plain):
    assert detokenise(plain) == plain


def test_page_ids_become_titles():
    assert plain_title("Tides-COLON-_Part_One_-LRB-2004_film-RRB-") == "Tides: Part One (2004 film)"


def test_both_compose_accents():
    decomposed = unicodedata.normalize("NFD", "Zoë")
    assert plain_title(f"{decomposed}_Marr") == detokenise(f"{decomposed} Marr") == "Zoë Marr"
