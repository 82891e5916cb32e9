"""Cases for `passive`. The first is the paper's; the rest are model-written."""

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc

from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.en.whole_clause.roles import read_clause
from adversarial_nli.schema import Label, Skip

TENSE_AND_AGREEMENT = [
    ("A woman is using a large umbrella", "A large umbrella is being used by a woman"),
    ("Two chefs sliced an onion.", "An onion was sliced by two chefs."),
    ("A storm has hit the piers.", "The piers have been hit by a storm."),
    ("They will paint the fence.", "The fence will be painted by them."),
    ("The girls were building a fort.", "A fort was being built by the girls."),
    ("The council had approved the plans.", "The plans had been approved by the council."),
    ("The crew must have moved the piano.", "The piano must have been moved by the crew."),
    ("A man holds a cup and a plate.", "A cup and a plate are held by a man."),
    ("He's riding a horse.", "A horse is being ridden by him."),
    ("A band is eating spaghetti.", "Spaghetti is being eaten by a band."),
    ("A man is herding sheep.", "Sheep are being herded by a man."),
    ("A group of men are playing cards.", "Cards are being played by a group of men."),
    ("The woman is wearing a lot of rings.", "A lot of rings are being worn by the woman."),
]
CASE = [
    ("He is training a police dog.", "A police dog is being trained by him."),
    ("The dog follows me.", "I am followed by the dog."),
    ("I bought a lamp.", "A lamp was bought by me."),
    ("Nora Velt is giving a talk.", "A talk is being given by Nora Velt."),
    ("The boy is watching TV.", "TV is being watched by the boy."),
    ("Italian chefs are making pasta.", "Pasta is being made by Italian chefs."),
    ("A man  is eating a pear .", "A pear is being eaten by a man."),
]
PHRASES = [
    ("A boy is picking up a ball.", "A ball is being picked up by a boy."),
    ("A boy is picking a ball up.", "A ball is being picked up by a boy."),
    ("A lady is looking at a map.", "A map is being looked at by a lady."),
    ("A man in a red hat is riding a horse.", "A horse is being ridden by a man in a red hat."),
    ("A girl drinks a soda on the street.", "A soda is drunk by a girl on the street."),
    ("A man cuts a rope with a knife.", "A rope is cut with a knife by a man."),
    ("A boy puts a cup on the table.", "A cup is put on the table by a boy."),
    ("A boy lifts a cup in the air.", "A cup is lifted in the air by a boy."),
    ("A cook carries eggs in a basket.", "Eggs are carried in a basket by a cook."),
    ("A man is carrying a box to his car.", "A box is being carried by a man to his car."),
    ("A man is carefully cutting a cake.", "A cake is being carefully cut by a man."),
    ("In 2001, the band released an album.", "In 2001, an album was released by the band."),
    ("A man plays a drum while a girl sings.", "A drum is played by a man while a girl sings."),
]
MISREAD = [
    ("A man rides a bike.", "A bike is ridden by a man."),
    ("A pirate boards the ship.", "The ship is boarded by a pirate."),
    ("A man playing a guitar.", "A guitar is being played by a man."),
    ("Young woman wins a race.", "A race is won by a young woman."),
    ("A man is playing football indoors.", "Football is being played by a man indoors."),
]
SKIPPED = {
    "bound_to_subject": [
        "A man is washing his car",
        "A man sees himself",
        "A man helps another man.",
    ],
    "body_part_may_be_the_subjects": [
        "A woman holds clippers in her hand",
        "A boy holds a kite in one hand.",
    ],
    "scope_would_shift": [
        "Nobody is eating a sandwich",
        "Every child holds a balloon",
        "Few students read the book.",
    ],
    "negated_or_quantified_verb": ["A man is not wearing a hat"],
    "ability_belongs_to_subject": ["The boy can lift a car."],
    "object_is_one_each": ["Two men are wearing a hat."],
    "verb_has_no_passive": [
        "A man has a dog",
        "The box weighs ten kilos",
        "A man is getting a haircut",
        "The king married an aristocrat.",
    ],
    "second_verb": [
        "A man is holding a cup and smiling.",
        "A man reads a book while waiting for the train.",
        "A man holds a cup and smiles",
    ],
    "later_noun_may_be_a_verb": [
        "A boy wears a blue shirt and sings in the rain.",
        "A woman watches a child play.",
    ],
    "clause_under_a_participle": ["Two men watching a boy make a putt."],
    "idiom": ["A parade is taking place."],
    "particle_idiom": ["Two teams battle it out.", "Adults make up the band."],
    "adverb_may_describe_subject": ["A doctor reluctantly examines a boy"],
    "unplaced_adverb": ["The men are painting the wall black."],
    "already_passive": ["A ball is thrown by a boy."],
    "question": ["Is a man riding a horse?"],
    "several_sentences": ["A man eats a pear. A dog barks."],
    "text_too_long": ["a " * 600],
    "no_object": ["The band plays all night", "A man walks home", "A woman frowns out the window."],
    "no_main_verb": [
        "two women near a fountain",
        "A person wearing pink walks down the street.",
        "Five children playing soccer chase after a ball.",
        "...",
    ],
    "particle_begins_a_path": ["A man is driving down a lonely road."],
    "object_is_adverbial": ["A man rides horseback.", "You love it when I cook."],
    "words_between_verb_and_object": ["A soldier hands a woman a picture."],
    "indefinite_pronoun_has_modifiers": ["A teacher teaches two children something."],
    "object_may_run_on": ["The man makes the best kebabs in the world."],
    "phrase_may_complete_object": ["Two women are researching a cure for cancer."],
    "direction_after_perception_verb": ["A woman is looking at something to her right."],
    "adjunct_leans_on_object": ["A woman is wearing a jacket near the water with a badge on it."],
    "phrase_cuts_a_word": ["A child is playing with a jack-in-the-box in the park."],
    "irregular_verb_group": ["The women is holding a dog."],
    "handled_object_lacks_article": ["A man holds guitar"],
    "missing_article": ["A man does tricks in front of crowd.", "A girl is blowing soap bubble."],
    "passive_of_perfect_or_modal_progressive": ["The goat has been eating hay."],
}


@pytest.mark.parametrize(("active", "passive"), TENSE_AND_AGREEMENT + CASE + PHRASES + MISREAD)
def test_says_the_same_in_the_passive(transform, active, passive):
    assert transform("passive", active).hypothesis == passive


@pytest.mark.parametrize(
    ("reason", "sentence"), [(reason, s) for reason, found in SKIPPED.items() for s in found]
)
def test_skips_with_the_reason(transform, reason, sentence):
    assert transform("passive", sentence) == Skip(reason)


@pytest.mark.parametrize("label", [Label.ENTAILMENT, Label.NEUTRAL, Label.CONTRADICTION])
def test_keeps_the_premise_and_label_and_names_the_active_twin(transform, label):
    row = transform("passive", "A man was riding a horse.", "A man sat on a horse.", label)
    assert (row.premise, row.label) == ("A man sat on a horse.", label)
    assert (row.contrast_hypothesis, row.contrast_label) == ("A man was riding a horse.", label)
    assert (row.id, row.source_id, row.group_id) == ("1:passive", "1", "g")
    assert row.tags == ("past", "progressive")


SALAD = "a the man dogs is are rides holding ball it up in of and while to , - . ( 's"


@given(st.lists(st.sampled_from(SALAD.split()), max_size=12))
def test_word_salad_gives_a_row_or_a_skip(transform, words):
    outcome = transform("passive", " ".join(["A", "man", *words]))
    assert isinstance(outcome, Skip) or " by " in outcome.hypothesis


def test_a_subject_that_spans_its_verb_is_refused():
    doc = Doc(
        spacy.blank("en").vocab,
        words=["Men", "hold", "ropes", "from", "Peru"],
        pos=["NOUN", "VERB", "NOUN", "ADP", "PROPN"],
        tags=["NNS", "VBP", "NNS", "IN", "NNP"],
        heads=[1, 1, 1, 0, 3],
        deps=["nsubj", "ROOT", "dobj", "prep", "pobj"],
    )
    with pytest.raises(Doubt, match="not_subject_verb_object"):
        read_clause(doc)
