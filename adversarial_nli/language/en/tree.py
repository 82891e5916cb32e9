"""Small questions about a dependency parse."""

from spacy.tokens import Span, Token

SUBJECTS = ("nsubj", "nsubjpass")
FINITE = ("VBZ", "VBP", "VBD", "MD")


def children(token: Token, *relations: str) -> list[Token]:
    return [child for child in token.children if child.dep_ in relations]


def span_of(token: Token) -> Span:
    return token.doc[token.i : token.i + 1]


def up_to(noun: Token) -> Span:
    """A noun with the words before it."""
    return noun.doc[noun.left_edge.i : noun.i + 1]


def phrase_of(head: Token) -> Span:
    return head.doc[head.left_edge.i : head.right_edge.i + 1]


def is_verb(token: Token) -> bool:
    return token.pos_ in ("VERB", "AUX")


def finite_word(verb: Token) -> Token | None:
    """The word that carries a clause's tense: its first auxiliary, or else its verb."""
    first = next((child for child in verb.lefts if child.dep_ in ("aux", "auxpass")), verb)
    return first if first.tag_ in FINITE else None


def is_free_participle(verb: Token) -> bool:
    """Whether it adds an event of its clause's subject: "Born in Oslo", "after leaving"."""
    if verb.tag_ not in ("VBN", "VBG") or children(verb, *SUBJECTS, "aux", "mark"):
        return False
    above = verb.head.head
    done = verb.head.lower_ in ("after", "by") or above.lemma_ == "know"  # "known for playing"
    return verb.dep_ == "advcl" or (verb.dep_ == "pcomp" and is_verb(above) and done)


def is_aside(modifier: Token) -> bool:
    """Whether a comma, a dash or a bracket sets a phrase off from the words before it."""
    first = modifier.left_edge
    marks = (",", "(", "–", "—", "--")
    return first.text in marks or (first.i > 0 and first.nbor(-1).text in marks)


def path(one: Token, other: Token) -> list[Token]:
    """The way through the parse from one word to the other; empty between two sentences."""
    if one.doc is not other.doc:
        return []
    up, down = [one, *one.ancestors], [other, *other.ancestors]
    top = next((token for token in up if token in down), None)
    return [*up[: up.index(top)], *down[down.index(top) :: -1]] if top is not None else []


def distance(word: Token, head: Token) -> float:
    """The steps from a word to a mention, through verbs and through nouns that are not listed."""
    steps = path(word, head)
    between = [t for t in steps[1:-1] if t.pos_ != "ADP" and t.ent_type_ not in ("DATE", "MONEY")]
    listed = {t.i for end in (word, head) if end.pos_ != "VERB" for t in end.conjuncts}
    return 1 + sum(token.i not in listed for token in between) if steps else float("inf")
