"""What someone only believes or plans, as a term whose opposite states it as a fact."""

from collections.abc import Iterator

from spacy.tokens import Doc, Token

from adversarial_nli.language.en.lexicon import nouns
from adversarial_nli.language.en.lexicon.features import LOGIC
from adversarial_nli.language.en.lexicon.verbs import inflect, inflected_like
from adversarial_nli.language.en.tree import SUBJECTS, children, finite_word, phrase_of
from adversarial_nli.language.en.writing import write
from adversarial_nli.language.sentence import Part, Term

_ALIKE = {"believe": "think", "think": "believe", "claim": "assert", "allege": "claim"}
_ALIKE |= {"argue": "contend", "contend": "argue", "assert": "claim", "maintain": "insist"}
_ALIKE |= {"insist": "maintain", "fear": "worry", "worry": "fear", "plan": "intend"}
_ALIKE |= {"intend": "plan", "want": "wish", "wish": "want", "aim": "intend", "hope": "hope"}
_PERSONS = ("he", "she", "him", "his", "her")
_STATES = ("be", "have", "know", "keep", "remain", "stay", "continue", "see", "get")
_UNREAL = ("would", "could", "might", "may", "should", "any", "ever")


def find_attitudes(doc: Doc) -> Iterator[Term]:
    verb = doc[:].root
    subjects = children(verb, "nsubj")
    if (
        not subjects
        or children(verb, "aux", "neg", "conj", "advcl")
        or not nouns.is_actor(subjects[0])
    ):
        return
    if verb.lemma_ in LOGIC["noncommittal"] and subjects[0].lower_ not in (
        "i",
        "we",
        "you",
        *_PERSONS,
    ):
        yield from _belief(verb, subjects[0])
    if verb.lemma_ in LOGIC["intending"] and finite_word(verb) == verb and verb.tag_ != "VBD":
        yield from _plan(verb)


def _alike(verb: Token) -> str:
    return inflected_like(_ALIKE.get(verb.lemma_, verb.lemma_), verb)


def _belief(verb: Token, holder: Token) -> Iterator[Term]:
    """The term is the whole of "Velt claims that", and its opposite is nothing."""
    doc = verb.doc
    for held in children(verb, "ccomp"):
        clause = phrase_of(held)
        whole = (
            holder.left_edge.i == 0 and clause.start == verb.i + 1 and clause.end >= len(doc) - 1
        )
        first = next((t.i for t in clause if t.pos_ in ("NOUN", "PROPN")), len(doc))
        leans = any(
            t.lower_ in _UNREAL
            or t.lower_ in _PERSONS
            or (t.lower_ in nouns.THIRD_PERSON and t.i < first)
            for t in clause
        )
        if whole and finite_word(held) and children(held, *SUBJECTS) and not leans:
            start = clause.start + (clause[0].lower_ == "that" and clause[0].dep_ == "mark")
            reworded = write([*doc[: verb.i], _alike(verb), "that"])
            yield Term(
                doc[:start],
                type="belief",
                scale="belief",
                is_upper=False,
                opposite="",
                claimed=(reworded, ""),
                about=Part(doc[start : clause.end]),
                is_fixed=True,
            )


def _plan(verb: Token) -> Iterator[Term]:
    """ "plans to open" against "has opened". If it is plainly to come, "hopes" against "will"."""
    doc = verb.doc
    for act in children(verb, "xcomp"):
        if act.i != verb.i + 2 or act.tag_ != "VB" or children(act, "conj"):
            continue
        dated = any(t.ent_type_ in ("DATE", "TIME") or t.tag_ in ("MD", "WRB") for t in doc)
        timed = any(t.lower_ in ("once", "if", "soon", "until", "before", "after") for t in doc)
        if not dated and not timed and act.lemma_ not in _STATES:
            have, done = inflected_like("have", verb), inflect(act.lemma_, "VBN")
            opposite, claimed = f"{have} {done}", f"{have} already {done}"
        elif verb.lemma_ in ("hope", "want", "wish"):
            opposite = claimed = f"will {act}"
        else:
            continue
        yield Term(
            doc[verb.i : act.i + 1],
            type="plan",
            scale="plan",
            is_upper=False,
            opposite=opposite,
            claimed=(f"{_alike(verb)} to {act}", claimed),
            about=Part(phrase_of(act)),
        )
