"""The agent (ARG0) and patient (ARG1) of a sentence's root verb, from its dependency parse."""

from dataclasses import dataclass

from spacy.tokens import Doc, Span, Token

from adversarial_nli.language.clauses.adjuncts import divide
from adversarial_nli.language.clauses.hidden_verbs import check_hidden_verbs
from adversarial_nli.language.clauses.phrases import Phrase, check_articles, read_phrase
from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.lexicon import nouns
from adversarial_nli.language.lexicon.features import FUNCTION_WORDS, NOUNS, VERBS
from adversarial_nli.language.lexicon.verbs import Agreement, VerbGroup, read_verb_group


@dataclass(frozen=True)
class Clause:
    """An active, transitive sentence, as the parts that either voice is made of."""

    opening: Span
    agent: Phrase
    adverbs: tuple[str, ...]
    verb: Token
    group: VerbGroup
    particle: str
    patient: Phrase
    beside_verb: Span
    after_agent: Span
    stop: str
    tags: tuple[str, ...] = ()

    @property
    def is_prepositional(self) -> bool:
        """Whether `particle` is the preposition of a verb such as "look at"."""
        return self.patient.head.head != self.verb


def read_clause(doc: Doc) -> Clause:
    """The clause of a parsed sentence. Raises `Doubt` unless every word finds its place."""
    verb = _root_verb(doc)
    noun = _prepositional_object(verb) or _only_child(verb, "dobj", "no_object")
    subject = _only_child(verb, "nsubj", "no_subject")
    if not subject.right_edge.i < verb.i < noun.left_edge.i:
        raise Doubt("complex_predicate")
    end = len(doc) - (doc[-1].text in (".", "!"))
    agent_end = subject.right_edge.i + 1
    agent = read_phrase(doc[subject.left_edge.i : agent_end], subject)
    if subject.i and subject.nbor(-1).dep_ == "compound" and _names_a_being_first(subject):
        raise Doubt("verb_inside_phrase")
    if agent.open_comma and doc[agent_end].text == ",":
        agent_end += 1
    forms, adverbs = _verb_words(doc[agent_end : verb.i + 1])
    group = _agreeing_group(forms, agent, tagged_past=verb.tag_ == "VBD")
    if noun.head == verb:
        _check_true_object(group.lemma, noun)
    check_articles(doc[:])
    predicate = divide(verb, group.lemma, noun, end)
    check_hidden_verbs(verb, predicate.object, noun)
    particle = _particle(doc[verb.i + 1 : noun.left_edge.i], noun)
    for child in verb.rights:
        if child.dep_ == "prt" and (child.i < noun.i or noun.lower_ == "it"):
            _check_particle(group.lemma, child.lower_, noun)
    return Clause(
        opening=_opening(doc[: subject.left_edge.i]),
        agent=agent,
        adverbs=adverbs,
        verb=verb,
        group=group,
        particle=particle,
        patient=read_phrase(predicate.object, noun),
        beside_verb=predicate.beside_verb,
        after_agent=predicate.after_agent,
        stop=doc[end:].text,
        tags=() if noun.head == verb else ("prepositional",),
    )


def _root_verb(doc: Doc) -> Token:
    roots = [token for token in doc if token.dep_ == "ROOT"]
    if len(roots) != 1 or any(t.text in ("?", ";", ":", ".", "!") for t in doc[:-1]):
        raise Doubt("not_one_statement")
    if doc[-1].text == "?" or doc.text.isupper():
        raise Doubt("not_one_statement")
    root = roots[0]
    if any(child.dep_ in ("nsubjpass", "auxpass") for child in root.children):
        raise Doubt("already_passive")
    if root.pos_ != "VERB":
        raise Doubt("no_object" if root.pos_ == "AUX" else "no_main_verb")
    if not root.is_lower:
        raise Doubt("no_main_verb")
    return root


def _names_a_being_first(subject: Token) -> bool:
    """Whether the last word of a subject may belong to the verb: "A player slam | dunks a ball"."""
    return subject.is_lower and nouns.is_being(subject.nbor(-1)) and not nouns.is_being(subject)


def _only_child(verb: Token, relation: str, reason_if_none: str) -> Token:
    found = [child for child in verb.children if child.dep_ == relation]
    if len(found) != 1:
        raise Doubt("complex_predicate" if found else reason_if_none)
    return found[0]


def _prepositional_object(verb: Token) -> Token | None:
    """The patient of a verb such as "look at", unless it is a place or a companion."""
    preposition = next(verb.rights, None)
    if preposition is None or f"{verb.lemma_} {preposition.lower_}" not in VERBS["prepositional"]:
        return None
    noun = next((child for child in preposition.rights if child.dep_ == "pobj"), None)
    if noun is None or nouns.is_in(noun, "setting", "measure", "surface"):
        return None
    if preposition.lower_ in ("with", "on") and (
        nouns.is_being(nouns.referent(noun)) or noun.is_title
    ):
        return None
    return noun


def _agreeing_group(forms: list[str], agent: Phrase, *, tagged_past: bool) -> VerbGroup:
    try:
        return read_verb_group(forms, agent.agreement, tagged_past=tagged_past)
    except Doubt:
        if not nouns.is_collective(agent.head):
            raise
        return read_verb_group(forms, Agreement.PLURAL, tagged_past=tagged_past)


def _verb_words(span: Span) -> tuple[list[str], tuple[str, ...]]:
    """The verb forms and the adverbs between the subject and the end of the verb."""
    forms, adverbs = [], []
    for token in span:
        if token.dep_ in ("aux", "ROOT"):
            forms.append(token.lower_.replace("’", "'"))
        elif token.lower_ in FUNCTION_WORDS["manner_adverb"]:
            adverbs.append(token.text)
        elif token.lower_ in FUNCTION_WORDS["scope"]:
            raise Doubt("scope_would_shift")
        else:
            raise Doubt("adverb_may_describe_subject" if token.pos_ == "ADV" else "tangled_phrase")
    return forms, tuple(adverbs)


def _opening(span: Span) -> Span:
    """Words before the subject stay where they are, if they only set the scene."""
    for token in span:
        on_verb = token.head.dep_ == "ROOT" and not token.is_punct
        scene = token.dep_ == "prep" and token.lower_ in ("in", "on", "at", "during", "after")
        adverb = token.lower_ in FUNCTION_WORDS["setting_adverb"] or nouns.is_in(token, "measure")
        bound = token.pos_ in ("VERB", "PRON") or nouns.is_in(token, "clothing")
        if bound or (on_verb and not (scene or adverb)) or (token.is_punct and token.text != ","):
            raise Doubt("complex_opening")
    return span


def _particle(span: Span, noun: Token) -> str:
    """What stands between the verb and its object: nothing, or a particle such as "up"."""
    if len(span) > 1 or any(token.dep_ != "prt" and token != noun.head for token in span):
        raise Doubt("complex_predicate")
    return span.text


def _check_true_object(lemma: str, noun: Token) -> None:
    """Refuse what only looks like a verb acting on a patient."""
    phrase = f"{lemma} {nouns.singular(noun.text)}"
    if lemma in VERBS["no_passive"]:
        raise Doubt("verb_has_no_passive")
    owned = any(child.dep_ == "poss" and child.pos_ != "PRON" for child in noun.lefts)
    if not owned and {phrase, f"{lemma} {noun.lower_}"} & VERBS["idiom"]:
        raise Doubt("idiom")
    led = nouns.is_being(nouns.referent(noun)) or phrase in VERBS["path"]
    path = lemma in VERBS["path"] and not led
    measure = nouns.is_in(noun, "measure") and lemma not in ("enjoy", "celebrate")
    dummy = noun.lower_ == "it" and any(t.dep_ in ("advcl", "ccomp") for t in noun.head.rights)
    adverbial = dummy or (noun.lower_ in NOUNS["adverbial"] and not noun.n_lefts)
    quantity = noun.lower_ == "lot" and nouns.referent(noun) == noun
    # The lexicon misses some nouns ("top"), but they follow an article, and a verb follows a noun.
    stray_verb = not nouns.can_be_noun(noun.text) and not (
        noun.left_edge.pos_ == "DET" and noun.nbor(-1).pos_ in ("DET", "ADJ")
    )
    if path or measure or adverbial or quantity or stray_verb:
        raise Doubt("object_is_no_patient")
    if not noun.n_lefts and noun.lower_ in NOUNS["played"] and lemma in VERBS["handling"]:
        raise Doubt("missing_article")
    if not noun.n_lefts and nouns.singular(noun.text) == lemma != "drink":
        raise Doubt("object_is_no_patient")


def _check_particle(lemma: str, particle: str, noun: Token) -> None:
    """Refuse a particle that begins a path ("dives off a rock") or an idiom ("battle it out")."""
    if noun.lower_ == "it" or f"{lemma} {particle}" in VERBS["idiom"]:
        raise Doubt("idiom")
    moving = lemma in VERBS["motion"] or lemma in VERBS["path"]
    through = particle in ("up", "down", "out", "off", "over") and nouns.is_in(noun, "route")
    known = particle in FUNCTION_WORDS["direction_adverb"] | {"together"} or (
        particle == "on" and lemma in ("put", "try", "turn", "switch", "cheer")
    )
    if moving or through or not known:
        raise Doubt("object_is_no_patient")
