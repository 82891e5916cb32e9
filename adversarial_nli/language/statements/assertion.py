"""Which clauses a sentence asserts, and which it gives as what someone said."""

from spacy.tokens import Token

from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.lexicon.features import LOGIC
from adversarial_nli.language.statements.writing import Words

SUBJECTS = ("nsubj", "nsubjpass")
FINITE = ("VBZ", "VBP", "VBD", "MD")
_NOUN_LINKS = (
    *SUBJECTS,
    "dobj",
    "pobj",
    "attr",
    "appos",
    "dative",
    "prep",
    "agent",
    "conj",
    "poss",
)


def children(token: Token, *relations: str) -> list[Token]:
    return [child for child in token.children if child.dep_ in relations]


def finite_word(verb: Token) -> Token | None:
    """The word that carries a clause's tense: its first auxiliary, or else its verb."""
    first = next((child for child in verb.lefts if child.dep_ in ("aux", "auxpass")), verb)
    return first if first.tag_ in FINITE else None


def frame_of(verb: Token) -> Words:
    """The words that must follow the verb's clause for it to stand alone: none, or ", she said".

    Raises `Doubt` unless the sentence asserts the clause or reports it.
    """
    _check_plain(verb)
    source = next((t for t in verb.children if t.lower_ == "according"), None)
    frame: Words = [",", "according", *list(source.subtree)[1:]] if source else []
    head, relation = verb.head, verb.dep_
    if relation == "ROOT":
        inserted = children(verb, "parataxis")
        return frame or (_said_by(inserted[0]) if inserted else [])
    if relation == "ccomp" and head.lemma_ in LOGIC["report"] and not frame_of(head):
        return _said_by(head)
    if relation == "conj" and not any(t.lower_ == "or" for t in children(head, "cc")):
        return frame or frame_of(head)
    if relation == "advcl" and finite_word(verb):
        marks = {mark.lower_ for mark in children(verb, "mark", "advmod")}
        past = "when" in marks and verb.tag_ == "VBD"
        if marks & LOGIC["factual"] or past:
            return frame or frame_of(head)
    if relation in ("relcl", "acl") and not children(verb, "mark"):
        return frame or _frame_of_noun(head, aside=is_aside(verb))
    raise Doubt("clause_not_asserted")


def is_aside(modifier: Token) -> bool:
    """Whether a comma, a dash or a bracket sets a phrase off from the words before it."""
    first = modifier.left_edge
    marks = (",", "(", "–", "—", "--")
    return first.text in marks or (first.i > 0 and first.nbor(-1).text in marks)


def _frame_of_noun(noun: Token, *, aside: bool) -> Words:
    """A clause on a noun holds if the noun stands for something that is there."""
    token = noun
    while token.pos_ not in ("VERB", "AUX") and token.dep_ != "ROOT":
        if token.dep_ not in _NOUN_LINKS or token.lower_ in ("without", "like", "unlike"):
            raise Doubt("clause_not_asserted")
        _check_plain(token)
        token = token.head
    if token.lemma_ in LOGIC["unreal"] and not aside:
        raise Doubt("clause_not_asserted")
    return frame_of(token)


def _check_plain(verb: Token) -> None:
    if any(token.text == "?" for token in verb.doc):
        raise Doubt("clause_not_asserted")
    near = [
        *verb.children,
        *(t for c in children(verb, "advcl", *SUBJECTS, "dobj") for t in c.lefts),
    ]
    for clause in children(verb, "advcl"):
        if clause.left_edge.tag_ == "WRB" and verb.tag_ != "VBD" and clause.tag_ != "VBD":
            raise Doubt("clause_not_asserted")  # "melts when it is warm" is a condition
    for token in near:
        modal = token.head == verb and token.tag_ in ("MD", "TO") and token.lower_ != "will"
        if modal or token.lower_ in LOGIC["hedge"]:
            raise Doubt("clause_not_asserted")


def _said_by(verb: Token) -> Words:
    speakers = children(verb, "nsubj")
    if verb.lemma_ not in LOGIC["report"] or not speakers or not (tense := finite_word(verb)):
        raise Doubt("clause_not_asserted")
    _check_plain(verb)
    speaker = verb.doc[speakers[0].left_edge.i : speakers[0].i + 1]
    if any(token.is_punct and token.text != "-" for token in speaker):
        raise Doubt("tangled_phrase")
    present = tense == verb and verb.tag_ != "VBD"
    return [",", *speaker, ("says" if verb.tag_ == "VBZ" else "say") if present else "said"]
