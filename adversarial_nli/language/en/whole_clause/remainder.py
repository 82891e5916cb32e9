"""Check that the words after the object read the same once an agent stands among them."""

from spacy.tokens import Span, Token

from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.en.lexicon import nouns
from adversarial_nli.language.en.lexicon.features import FUNCTION_WORDS
from adversarial_nli.language.en.lexicon.verbs import lemmas_of

_DEPTHS = frozenset({"background", "foreground", "distance"})


def check_remainder(beside_verb: Span, after_agent: Span) -> None:
    """Raise `Doubt` unless both parts can stand where a passive puts them."""
    for token in (*beside_verb, *after_agent):
        participle = token.tag_ == "VBG" and token.dep_ not in ("amod", "compound")
        conjoined = token.dep_ == "conj" and token.pos_ == "VERB"
        if (participle or conjoined) and not is_full_clause(token):
            raise Doubt("later_verb_has_no_subject")
        if nouns.is_stranded_participle(token):
            raise Doubt("later_noun_may_be_a_participle")
    if (after_agent or beside_verb)[-1:].text in ("the", "a", "an"):
        raise Doubt("sentence_breaks_off")  # The sentence breaks off.
    if any(token.pos_ in ("VERB", "AUX") and token.dep_ != "amod" for token in beside_verb):
        raise Doubt("verb_inside_adjunct")
    if _is_tangled(beside_verb, after_agent):
        raise Doubt("adjuncts_are_nested")
    if _may_describe_object(after_agent):
        raise Doubt("adjunct_leans_on_object")


def is_full_clause(head: Token) -> bool:
    """Whether a clause has a subject and a finite verb of its own, so that it can stay as it is."""
    if head.dep_ == "advcl" and head.left_edge.lower_ == "while" and head.tag_ == "NNS":
        # "while a crowd watches", with its verb read as a noun.
        return nouns.is_being(head.nbor(-1)) and bool(lemmas_of(head.lower_, "VBZ"))
    group = [head, *(child for child in head.lefts if child.dep_ in ("aux", "auxpass"))]
    finite = any(token.tag_ in ("VBZ", "VBP", "VBD", "MD") for token in group)
    joined = head.dep_ == "conj" or head.left_edge.pos_ == "SCONJ"
    return finite and joined and any(c.dep_ in ("nsubj", "nsubjpass") for c in head.lefts)


def _is_tangled(beside_verb: Span, after_agent: Span) -> bool:
    """Whether a phrase beside the verb has another inside it, or is cut off from one."""
    phrases = [t for t in beside_verb if t.pos_ in ("ADP", "SCONJ") and t.dep_ != "prt"]
    if any(t.lower_ not in FUNCTION_WORDS["path_preposition"] | {"of"} for t in phrases[1:]):
        return True
    if beside_verb and any(token.lower_ in _DEPTHS for token in after_agent):
        return True
    particle = beside_verb[-1:].text in ("down", "out")  # "down by the ocean"
    return particle and after_agent[:1].text in FUNCTION_WORDS["place_preposition"]


def _may_describe_object(after_agent: Span) -> bool:
    """Whether a phrase leans on the object: "with a badge on it", "toys for sale"."""
    return any(
        token.lower_ in ("it", "sale")
        and not any(up.dep_ != "ROOT" and up.pos_ in ("VERB", "AUX") for up in token.ancestors)
        for token in after_agent
    )
