"""What a clause must carry with it, to stand as a sentence that its own sentence supports."""

from adversarial_nli.language.doubt import Doubt
from adversarial_nli.language.en.tree import finite_word
from adversarial_nli.language.en.writing import Words
from adversarial_nli.language.sentence import Operator, Predicate


def frame_of(predicate: Predicate) -> Words:
    """The words that must follow the clause: none, or ", she said".

    Its own "not" and modal go with its verb. Under any other operator, this raises `Doubt`.
    """
    others = [operator for operator in predicate.operators if not operator.is_local]
    if hindering := [operator for operator in others if operator.type != "report"]:
        raise Doubt(f"under_{hindering[0].type}")
    if len(others) > 1:
        raise Doubt("report_inside_report")
    return _attribution(others[0]) if others else []


def _attribution(report: Operator) -> Words:
    verb = report.head
    if verb.lower_ == "according":
        return [",", "according", *list(verb.subtree)[1:]]
    assert report.source
    if report.source.head.like_num or report.source.head.lower_ in ("cent", "percent", "%"):
        raise Doubt("speaker_is_a_number")
    if any(token.is_punct and token.text != "-" for token in report.source.parse):
        raise Doubt("speaker_is_tangled")
    present = finite_word(verb) == verb and verb.tag_ != "VBD"
    said = ("says" if verb.tag_ == "VBZ" else "say") if present else "said"
    return [",", *report.source.parse, said]
