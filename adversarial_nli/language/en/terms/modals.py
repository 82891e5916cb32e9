"""What a modal says of its clause, and the modal as a term.

"Must" entails "may", so the claim for "may" also says that it need not.
"""

from collections.abc import Iterator

from spacy.tokens import Doc, Token

from adversarial_nli.language.en.lexicon.features import LOGIC
from adversarial_nli.language.en.lexicon.verbs import Agreement
from adversarial_nli.language.en.phrases.agreement import agreement_of
from adversarial_nli.language.en.predicates import predicates_of
from adversarial_nli.language.en.tree import children, finite_word, phrase_of, span_of
from adversarial_nli.language.sentence import Part, Predicate, Role, Term
from adversarial_nli.runtime.hashing import stable_random

_BLURRING = (
    LOGIC["negation"] | LOGIC["hedge"] | {"only", "either", "always", "sometimes", "usually"}
)
_BLURRING |= {
    "solely",
    "exclusively",
    "nowhere",
    "case",
    "optional",
    "optionally",
    "discretion",
    "option",
    "whether",
    "choice",
    "wish",
    "prefer",
}
_MEANS = (
    "consent",
    "approval",
    "permission",
    "require",
    "need",
    "necessary",
    "through",
    "via",
    "without",
    "within",
    "fail",
    "otherwise",
    "separately",
    "wish",
    "want",
    "prefer",
)
_BEFALLS = ("be", "develop", "experience", "feel", "incur", "lose", "need", "notice", "suffer")
_OBLIGED = (("has to", "have to"), ("is required to", "are required to"), ("needs to", "need to"))


def modal_of(predicate: Predicate) -> Token | None:
    """Its modal, written in full, unless a "not", an "only" or a hedge blurs it."""
    modal = finite_word(predicate.head)
    if modal is None or modal.tag_ != "MD" or not modal.is_alpha or is_blurred(predicate):
        return None
    in_order = predicate.subject and predicate.subject.head.i < modal.i
    verbs = (predicate.head, *predicate.head.ancestors)
    return modal if in_order and all(verb.dep_ in ("ROOT", "conj") for verb in verbs) else None


def is_blurred(predicate: Predicate) -> bool:
    verb = predicate.head
    clauses = [t for t in children(verb, "advcl", "conj") if children(t, "nsubj", "nsubjpass")]
    apart = {t for clause in clauses for t in clause.subtree if t.lower_ != "only"}
    is_limit = " up to " in phrase_of(verb).text  # "may have up to 9 parts"
    return is_limit or any(
        token.lower_ in _BLURRING and token not in apart for token in verb.subtree
    )


def is_duty(predicate: Predicate) -> bool | None:
    """Whether it says that someone must act, and not only may. None if it says neither."""
    modal, subject = modal_of(predicate), predicate.subject
    if modal is None or subject is None or modal.lower_ not in ("must", "shall", "may", "can"):
        return None
    must = modal.lower_ in ("must", "shall")
    if predicate.lemma in LOGIC["involuntary"] or children(predicate.head, "aux")[1:]:
        return None
    if _tells_how(predicate.head):
        return None
    if predicate.is_passive:
        return must or None  # "may be delayed" is as often a doubt
    allowed = subject.head.lower_ == "you" or modal.lower_ == "may"
    acts = _can_act(subject) and subject.head.lower_ != "we"  # "we may" is a doubt too
    return must if acts and (must or allowed) else None


def _can_act(subject: Role) -> bool:
    is_defined = subject.head.is_title and subject.text.lower().startswith("the ")  # "the Marina"
    return subject.is_actor or is_defined


def _tells_how(verb: Token) -> bool:
    """ "To enable it, you can send a request" does not say that one could do without.

    Nor does "may pay within 30 days", or "may pay or leave".
    """
    purpose = any(clause.left_edge.tag_ == "TO" for clause in children(verb, "advcl"))
    has_alternative = any(word.lower_ == "or" for word in children(verb, "cc"))
    return purpose or has_alternative or any(word.lemma_ in _MEANS for word in verb.subtree)


def is_doubt(predicate: Predicate) -> bool:
    """Whether its modal says that it is unsure, and cannot mean that it is allowed."""
    modal, subject = modal_of(predicate), predicate.subject
    if modal is None or subject is None or modal.lower_ not in ("may", "might"):
        return False
    is_state = predicate.lemma in (_BEFALLS if _can_act(subject) else LOGIC["involuntary"])
    perfect = any(aux.lemma_ == "have" for aux in children(predicate.head, "aux"))
    return modal.lower_ == "might" or perfect or (is_state and not predicate.is_passive)


def obliged(predicate: Predicate) -> str:
    """Other words for its "must"."""
    words = stable_random(predicate.head.doc.text).choice(_OBLIGED)
    return _agreeing(predicate, *words) or "must"


def certain(predicate: Predicate) -> str:
    """Other words for its "will"."""
    return _agreeing(predicate, "is going to", "are going to") or "will"


def _agreeing(predicate: Predicate, singular: str, plural: str) -> str | None:
    assert predicate.subject
    noun = predicate.subject.head
    joined = any(finite_word(verb) for verb in children(predicate.head, "conj") if not verb.n_lefts)
    quantified = (noun.n_rights and noun.pos_ != "NOUN") or noun.lower_ in (
        "number",
        "half",
        "rest",
        "fish",
        "staff",
        "data",
    )
    if noun.pos_ not in ("NOUN", "PROPN", "PRON") or noun.conjuncts or quantified or joined:
        return None
    agreement, is_sure = agreement_of(noun, [noun])
    return (plural if agreement is Agreement.PLURAL else singular) if is_sure else None


def find_modals(doc: Doc) -> Iterator[Term]:
    for predicate in predicates_of(doc):
        if (modal := modal_of(predicate)) is None:
            continue
        assert predicate.subject
        if (must := is_duty(predicate)) is not None:
            free = "can optionally" if predicate.is_passive else "can choose whether to"
            yield _term(predicate, modal, "duty", must, "must", (obliged(predicate), free))
        elif (modal.lower_ == "will" or is_doubt(predicate)) and not children(
            predicate.head, "aux"
        )[1:]:
            claimed = certain(predicate), "might or might not"
            yield _term(predicate, modal, "certainty", modal.lower_ == "will", "will", claimed)


def _term(
    predicate: Predicate,
    modal: Token,
    scale: str,
    is_firm: bool,
    firm: str,
    claimed: tuple[str, str],
) -> Term:
    verb = predicate.head
    end = max((t.right_edge.i for t in children(verb, "dobj", "attr", "acomp")), default=verb.i)
    about = verb.doc[verb.i : end + 1] if end > verb.i else phrase_of(verb)
    return Term(
        span_of(modal),
        type="duty" if scale == "duty" else "certainty",
        scale=scale,
        is_upper=is_firm,
        opposite=("may" if scale == "duty" else "might") if is_firm else firm,
        claimed=claimed if is_firm else (claimed[1], claimed[0]),
        about=Part(about),
    )
