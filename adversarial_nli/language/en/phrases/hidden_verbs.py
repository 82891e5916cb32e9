"""Notice a second verb that the parser read as a noun, or hung on the wrong word.

Moving a phrase that holds one would part it from its subject: "A pillow and laughs are swung".
"""

from spacy.tokens import Span, Token

from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.en.lexicon import nouns
from adversarial_nli.language.en.lexicon.features import NOUNS
from adversarial_nli.language.en.lexicon.verbs import lemmas_of


def check_hidden_verbs(verb: Token, patient: Span, head: Token) -> None:
    """Raise `Doubt` if the root `verb`, or a word after it, may have another subject."""
    before = verb.doc[: verb.i]
    embedding = any(token.lower_ in ("watching", "helping", "seeing") for token in before)
    if embedding and lemmas_of(verb.lower_, "VB"):
        raise Doubt("clause_under_a_participle")  # "Two men watching a boy make a putt"
    for token in verb.doc[verb.i + 1 :]:
        unsuspected = token.is_lower and token.pos_ != "VERB" and token.dep_ != "advcl"
        if unsuspected and (_may_be_conjoined(token, verb) or _may_follow_its_subject(token)):
            raise Doubt("later_noun_may_be_a_verb")
    for token in patient[1:]:
        if token.lower_ in ("a", "an", "the") and token.nbor(-1).pos_ == "NOUN":
            raise Doubt("object_may_hide_a_second")  # "gives a girl in a hat a kiss"
    thing = not any(nouns.is_being(token) for token in patient)
    for token in patient:
        acting = token.lower_ == "who" or (token.tag_ == "VBG" and token.dep_ in ("acl", "advcl"))
        if token.tag_ in ("WRB", "TO") or (thing and acting and token.i > head.i):
            raise Doubt("object_holds_a_clause")


def _may_be_conjoined(token: Token, verb: Token) -> bool:
    """Whether a bare word after "and" has the root verb's form: "swings a pillow and laughs"."""
    if token.nbor(-1).lower_ != "and" or token.dep_ in ("amod", "compound"):
        return False
    if nouns.is_in(token, "clothing", "ing", "colour"):
        return False
    same_form = verb.tag_ == "VBZ" and lemmas_of(token.text, "VBZ")
    return bool(same_form or lemmas_of(token.text, "VBG"))


def _may_follow_its_subject(token: Token) -> bool:
    """Whether "a kid dig" was read as a compound, as "a baby stroller" rightly is."""
    before = token.nbor(-1)
    person = before.dep_ == "compound" and nouns.is_human(before)
    plain = not nouns.is_being(token) and not nouns.is_in(token, "clothing", "group")
    verbal = lemmas_of(token.text, "VB") or lemmas_of(token.text, "VBZ")
    return person and plain and before.lower_ not in NOUNS["modifier_human"] and bool(verbal)
