"""Whether a noun phrase takes a singular or a plural verb, and whether that is sure."""

from spacy.tokens import Token

from adversarial_nli.language.en.lexicon import nouns
from adversarial_nli.language.en.lexicon.features import NOUNS
from adversarial_nli.language.en.lexicon.verbs import Agreement

PLURAL_WORDS = frozenset(
    {"we", "us", "they", "them", "you", "these", "those", "several", "many", "both", "others"}
)
SINGULAR_WORDS = frozenset({"a", "an", "one", "1", "this", "that", "another"})
_DETERMINERS = frozenset({"det", "poss", "nummod", "predet"})


def agreement_of(head: Token, members: list[Token]) -> tuple[Agreement, bool]:
    """The likelier agreement of a phrase with these conjoined `members`, and whether it is sure."""
    if len(members) > 1:
        if _may_be_one_compound(members):
            return Agreement.SINGULAR, False
        # In "a child in a coat and hat", the last noun may belong to the "in".
        inner = any(t.dep_ in ("prep", "acl") and t.i < members[1].i for t in head.rights)
        return Agreement.PLURAL, not inner or nouns.is_being(members[-1])
    if head.lower_ in ("i", "me"):
        return Agreement.FIRST_SINGULAR, True
    if head.lower_ in NOUNS["plural_quantity"] and nouns.referent(head) != head:
        counted = next(t for of in head.rights for t in of.rights if t.dep_ == "pobj")
        return agreement_of(counted, [counted])
    if head.i > 0 and nouns.is_name(head) and not is_counted(head):
        return _agreement_of_name(head)
    several = head.tag_ == "CD" and head.lower_ not in SINGULAR_WORDS
    plural = several or head.lower_ in PLURAL_WORDS or nouns.is_plural(head) or is_counted(head)
    return Agreement.PLURAL if plural else Agreement.SINGULAR, True


def has_determiner(noun: Token) -> bool:
    """Whether an article, an owner or a number stands before the noun."""
    return any(child.dep_ in _DETERMINERS for child in noun.lefts)


def is_counted(noun: Token) -> bool:
    """Whether a number above one counts the noun. In "a 1990 film" none does."""
    numbers = [child for child in noun.lefts if child.dep_ == "nummod"]
    article = any(child.lower_ in SINGULAR_WORDS for child in noun.lefts)
    return not article and any(not (n.is_digit and len(n) == 4) for n in numbers)


def _may_be_one_compound(members: list[Token]) -> bool:
    """Whether "a ham and cheese sandwich" was read as two things."""
    first, last = members[0], members[-1]
    stuff = nouns.can_stand_bare(first.lower_) and not nouns.is_in(first, "clothing", "colour")
    shared = has_determiner(first) and not has_determiner(last) and last.n_lefts > 0
    return stuff and shared and not nouns.is_plural(last)


def _agreement_of_name(name: Token) -> tuple[Agreement, bool]:
    """The tagger guesses at a name in -s: "James Edmonds" is one, and "the Broncos" are many."""
    word, first = name.lower_, name.left_edge
    if word in NOUNS["singular_name"] | NOUNS["singular"] or first.lower_ in SINGULAR_WORDS:
        return Agreement.SINGULAR, True
    if not word.endswith("s") or word.endswith(("ss", "us", "is")):
        many = nouns.is_plural(name)  # "the Chinese", "Mad Men"
        return Agreement.PLURAL if many else Agreement.SINGULAR, not many
    common = nouns.singular(word) != word or word.endswith(("ans", "ists", "crats"))
    if first.lower_ == "the":  # With a capital, it may open a title.
        return Agreement.PLURAL, common and (first.is_lower or first.i == 0)
    if common or (name.tag_ != "NNP" and not name.nbor(-1).is_title):
        return Agreement.PLURAL, False  # "Star Wars", "Tiger Woods", "Senate Democrats"
    return Agreement.SINGULAR, first.is_title
