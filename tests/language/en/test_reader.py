"""What is read from a sentence. The sentences are model-written, about invented firms."""

import pytest


def verb(sentence, lemma):
    [found] = (each for each in sentence.predicates if each.lemma == lemma)
    return found


def roles(predicate):
    return {role.name: role.text for role in predicate.roles}


@pytest.mark.parametrize(
    ("text", "subject", "is_passive"),
    [("Acme bought the mill.", "Acme", False), ("The mill was bought by Acme.", "The mill", True)],
)
def test_the_roles_are_the_same_in_either_voice(read, text, subject, is_passive):
    [bought] = read(text).predicates
    assert {name: words.lower() for name, words in roles(bought).items()} == {
        "agent": "acme",
        "patient": "the mill",
    }
    assert (bought.subject.text, bought.is_passive) == (subject, is_passive)
    assert (bought.position, bought.tense, bought.operators) == ("main", "past", ())


@pytest.mark.parametrize(
    ("text", "position"),
    [
        ("Acme cut prices and bought the mill.", "coordinate"),
        ("Acme, which bought the mill, cut prices.", "relative"),
        ("After buying the mill, Acme cut prices.", "complement"),
    ],
)
def test_a_shared_or_relative_subject_is_found(read, text, position):
    bought = verb(read(text), "buy")
    assert roles(bought) == {"agent": "Acme", "patient": "the mill"}
    assert (bought.position, bought.is_asserted) == (position, True)


@pytest.mark.parametrize(
    ("text", "lemma", "name", "words"),
    [
        ("A vendor hands a girl a balloon.", "hand", "recipient", "a girl"),
        ("Acme is a subsidiary of Beta.", "be", "relative", "Beta"),
        ("Acme has agreed to buy Beta.", "agree", "infinitive_object", "Beta"),
        ("The nurse behind the pilot is waving.", "wave", "bystander", "the pilot"),
        ("The mill belongs to Norvik.", "belong", "oblique", "Norvik"),
    ],
)
def test_the_other_roles(read, text, lemma, name, words):
    assert roles(verb(read(text), lemma))[name] == words


@pytest.mark.parametrize(
    ("text", "operators"),
    [
        ("Acme did not buy Beta.", [("negation", "not", True)]),
        ("No firm bought Beta.", [("negation", "No", False)]),
        ("Acme may buy Beta.", [("modal", "may", True)]),
        ("Acme will buy Beta.", []),
        ("Acme must not buy Beta.", [("modal", "must", True), ("negation", "not", True)]),
        ("Acme allegedly bought Beta.", [("hedge", "allegedly", False)]),
        ("Did Acme buy Beta?", [("question", "?", False)]),
        ("Acme will buy Beta if prices rise.", [("condition", "if", False)]),
        ("Acme did not cut prices but bought Beta.", []),
    ],
)
def test_what_stands_over_a_verb_is_recorded(read, text, operators):
    bought = verb(read(text), "buy")
    assert [(each.type, each.text, each.is_local) for each in bought.operators] == operators
    assert bought.is_asserted == (not operators)


def test_neither_side_of_a_condition_is_asserted(read):
    predicates = read("If Acme buys Beta, prices will rise.").predicates
    assert ["condition" in {op.type for op in each.operators} for each in predicates] == [True] * 2


@pytest.mark.parametrize(
    ("text", "type", "source"),
    [
        ("Acme acquired Beta, the company said.", "report", "the company"),
        ("Nora Velt said that Acme acquired Beta.", "report", "Nora Velt"),
        ("According to the bank, Acme acquired Beta.", "report", "the bank"),
        ("Nora Velt believes that Acme acquired Beta.", "belief", "Nora Velt"),
        ("Norvik denied that Acme acquired Beta.", "belief", "Norvik"),
    ],
)
def test_a_report_or_a_belief_has_its_source(read, text, type, source):
    acquired = verb(read(text), "acquire")
    assert [(each.type, each.source.text) for each in acquired.operators] == [(type, source)]
    assert acquired.is_asserted == (type == "report")


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ("The key is rotated before the job starts.", [("rotated", "before", "starts")]),
        ("The mill closed after the flood.", [("closed", "after", "flood")]),
        ("The mill closed prior to the flood.", [("closed", "before", "flood")]),
        ("The mill closed because sales fell.", [("closed", "because", "fell")]),
        ("The mill closed because of the flood.", [("closed", "because", "flood")]),
        ("The mill closed due to the flood.", [("closed", "because", "flood")]),
        ("Acme will buy Beta if prices rise.", [("buy", "if", "rise")]),
        ("Fees apply unless the seal is whole.", [("apply", "unless", "is")]),
        ("Oslo is larger than Bergen.", [("larger", "than", "Bergen")]),
        ("The mill has been shut since the flood.", []),
    ],
)
def test_links(read, text, links):
    assert [(each.first.text, each.type, each.second.text) for each in read(text).links] == links


def test_names_dates_and_amounts_are_mentions(read):
    mentions = read("Nora Velt paid $9 million for a mill in Oslo in 1990.").mentions
    assert [(each.text, each.type, each.subtype) for each in mentions] == [
        ("Nora Velt", "person", ""),
        ("$9 million", "amount", "$ large"),
        ("Oslo", "place", "town"),
        ("1990", "date", "year"),
    ]


def test_a_sentence_is_read_once(read):
    text = "She founded Norvik in 2011."
    plain, titled = read(text), read(text, "Nora Velt")
    assert read(text) is plain
    assert titled.predicates is plain.predicates
    assert [each.forms[0] for each in titled.mentions if each.type == "person"] == ["Nora Velt"]
    assert "person" not in {each.type for each in plain.mentions}


def test_only_whole_words_are_found(read):
    sentence = read("The mill closed after the flood.")
    assert [(part.start, part.text) for part in sentence.find("the")] == [(0, "The"), (22, "the")]
    assert sentence.find("close") == []
