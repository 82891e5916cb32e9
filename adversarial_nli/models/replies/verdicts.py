"""One rule for every style of reply: its final verdict stands, unless one as firm disagrees.

A verdict is a clause that says yes or no, or whether the claim is supported, and nothing else.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

from adversarial_nli.models.replies.asides import QUOTATION, without_asides
from adversarial_nli.models.replies.clauses import Clause, split_clauses

_LONGEST_HEADING = 3  # words
_ENDS_SENTENCE = re.compile(r"[.!?\n]")
_CONDITION = re.compile(
    r"\b(?:if|unless|whether|assuming|suppose|at first|initially|surface|superficially|tempt\w+"
    r"|might|could|would|regarding|in terms of)\b|^\W*(?:as )?for\b",
    re.IGNORECASE,
)
_CONTRAST = re.compile(  # the "but" of "small but profitable" only joins two words
    r"\b(?:however|nevertheless|nonetheless|whereas|except)\b|[❌✗✘]|\bbut\b(?! \w+(?:\.|$))"
    r"|[^\w\s]\s*(?:but|yet|still|actually|only|part(?:ial)?ly)\b|, if\b",
    re.IGNORECASE,
)
_THOUGH = re.compile(r"\b(?:al)?though\b", re.IGNORECASE)
_LIMITATION = re.compile(rf"{_THOUGH.pattern}.*(?:\b(?:no|not|only|part\w*)|n['’]t)\b", re.I)
_MISMATCH = re.compile(r"\b(?:opposite|otherwise|wrong|backwards|revers|invert|swap)", re.I)
_NEXT_QUESTION = re.compile(r"\b(?:text|premise|document|claim|question|q)\**:", re.IGNORECASE)
_DENIAL = re.compile(  # as in "It does not say so"
    r"(?:\b(?:text|passage|document|claim|it|this) (?:does|is|can)? ?(?:not|n['’]t|never)|\n\W*not)"
    r" (?!contradict)",
    re.IGNORECASE,
)
_CORRECTION = re.compile(
    r"[.!?\n]\W*(?:\w+,? )?(?:wait|correction|on reflection|on second thoughts?)[,.:!—]",
    re.IGNORECASE,
)


class Unreadable(Exception):
    """Its message is the cause."""


class Firmness(IntEnum):
    PROSE = 0  # "Yes, it does", "so the claim is not supported"
    FIELD = 1  # "Supported: no", or a line of its own
    TITLED = 2  # "Answer: no"
    FINAL = 3  # "Final answer: no"


@dataclass(frozen=True)
class Verdict:
    """`start` and `end` locate its deciding word in the reply."""

    yes: bool
    firmness: Firmness
    start: int
    end: int
    withdrawn: bool = False


def final_verdict(reply: str, prompt: str = "", *, yes_supports: bool = True) -> Verdict:
    """The answer to `prompt` in a finished reply, at the place where it is given most firmly.

    Without `yes_supports`, the prompt asks whether the claim is unsupported.
    """
    parsed = _Reply(without_asides(reply), prompt, yes_supports)
    said = list(parsed.verdicts())
    verdicts = [each for each in said if not each.withdrawn]
    if not verdicts:
        raise Unreadable("no clear verdict" if reply.strip() else "an empty reply")
    last = verdicts[-1]
    against = [each for each in verdicts if each.yes != last.yes]
    since = against[-1].end if against else 0
    firmest = max((each for each in verdicts if each.start >= since), key=lambda v: v.firmness)
    if any(each.firmness >= firmest.firmness for each in against) or parsed.disputes(last):
        raise Unreadable("verdicts that disagree")
    if any(v.yes != last.yes and _NEXT_QUESTION.search(reply, v.end, last.start) for v in said):
        raise Unreadable("answers to more than one question")
    if firmest.firmness < Firmness.TITLED and parsed.has_other_verdict():
        raise Unreadable("a verdict that is neither yes nor no")
    return firmest


class _Reply:
    def __init__(self, text: str, prompt: str, yes_supports: bool) -> None:
        self._text, self._clauses, self._yes_supports = text, split_clauses(text), yes_supports
        self._numbers = set(re.findall(r"\d+", prompt))

    def verdicts(self) -> Iterator[Verdict]:
        """After the first, a verdict in prose must be a yes or a no, or name the claim.

        So the "it failed" of a reason is about what the text tells.
        """
        answered = False
        for number, names in enumerate(self._all_names):
            clause = self._clauses[number]
            stands = clause.known and not self._is_name(number)
            if stands and (verdict := self._verdict(number, names)):
                explicit = clause.has("subject") or clause.texts[-1] in ("yes", "no")
                if explicit or verdict.firmness > Firmness.PROSE or not answered:
                    answered = True
                    yield verdict

    def disputes(self, verdict: Verdict) -> bool:
        """Whether the other answer comes later, in words too loose for a verdict: "I mean no"."""
        return any(
            clause.texts[-1] == ("no" if verdict.yes else "yes")
            and all(name.is_title for name in names)
            for clause, names in zip(self._clauses, self._all_names, strict=True)
            if clause.words[0].start > verdict.start
        )

    def has_other_verdict(self) -> bool:
        """Whether a field for the verdict has a word that we do not know: "Verdict: unclear"."""
        return any(
            names and all(name.names_verdict and name.supports(False) is not True for name in names)
            for clause, names in zip(self._clauses, self._all_names, strict=True)
            if re.fullmatch(r"[^\d\s]+", self._text[clause.words[0].start : clause.words[-1].end])
            if not (clause.known or clause.texts == [QUOTATION] or ":" in clause.after)
        )

    @cached_property
    def _all_names(self) -> list[list[Clause]]:
        """For each clause, the keys of the JSON objects and lists around it, and its own names."""
        keys: list[Clause | None] = []
        found = []
        for number, clause in enumerate(self._clauses):
            key = self._clauses[number - 1] if re.match(r"[\"']\s*:", clause.before) else None
            for bracket in re.findall(r"[\[\]{}]", clause.before):
                keys = [*keys, key] if bracket in "[{" else keys[:-1]
            found.append([*filter(None, keys), *self._names(number)])
        return found

    def _is_name(self, number: int) -> bool:
        """Whether a clause names or asks for the next one, as a key, a heading or a question."""
        clause = self._clauses[number]
        if "?" in clause.after or (clause.texts[0] == "does" and not clause.has("negation")):
            return True
        if number + 1 == len(self._clauses):
            return ":" in clause.after
        following = self._clauses[number + 1]
        if clause.answer is not None:  # "Yes: 0.1", unlike "No: the roles differ"
            value = following.texts[0][0].isdigit() or following.texts in (["true"], ["false"])
            return ":" in clause.after and value
        may_be_heading = len(clause.texts) <= _LONGEST_HEADING or clause.known
        if "\n\n" in clause.after and not (may_be_heading or clause.predicates):
            return False
        tag = clause.before.endswith("<") and clause.after.startswith(">")
        if tag or re.match(r"[^.,;!\n]*[:={]", clause.after):
            return True
        if re.search(r"[.,;!]", clause.after):
            return False
        if following.answer is not None and len(following.texts) == 1:
            return may_be_heading
        if not clause.predicates:
            return clause.known and clause.has("title")
        topic = clause.has("scale") and not (clause.has("subject") or clause.has("negation"))
        return topic and (number == 0 or "\n" in clause.before)

    def _names(self, number: int) -> list[Clause]:
        """What a clause is the value of. A mere title, such as "Answer:", defers to a question."""
        names: list[Clause] = []
        while number and self._is_name(number - 1):
            name = self._clauses[number - 1]
            telling = name.predicates or "?" in name.after or name.has("final")
            if re.search(r"[,;\]}]", name.after) or (names and not telling):
                break
            names.insert(0, name)
            if name.predicates or name.has("final") or not name.known:
                break
            number -= 1
        return names

    def _verdict(self, number: int, names: list[Clause]) -> Verdict | None:
        clause = self._clauses[number]
        if not all(name.names_verdict for name in names):
            if clause.answer is not None or not clause.has("subject"):
                return None
            names = []  # a whole statement needs no name
        yes = self._meaning(clause, names)
        firmness = self._firmness(number, names)
        if yes is None or firmness is None:
            return None
        if names and yes != self._yes_supports:  # "Supported: no" is as firm as any "Result: yes"
            firmness = max(firmness, Firmness.TITLED)
        word, withdrawn = clause.deciding_word, self._is_withdrawn(number, yes, bool(names))
        return Verdict(yes, firmness, word.start, word.end, withdrawn)

    def _meaning(self, clause: Clause, names: list[Clause]) -> bool | None:
        if clause.answer is None:
            asked = [clause]
        else:
            asked = [each for each in (*names, clause) if each.predicates]
            if clause.texts[-1].isdigit() and not self._is_binary(clause, names):
                return None
            if not asked:
                negated = any(set(each.texts) & {"not", "n't"} for each in (*names, clause))
                return None if negated else clause.answer
        found = {each.supports(clause.answer is not False) for each in asked}
        if len(found) > 1 or None in found or any(len(each.predicates) > 1 for each in asked):
            return None
        return found.pop() == self._yes_supports

    def _is_binary(self, clause: Clause, names: list[Clause]) -> bool:
        """Whether a 1 or a 0 is an answer, and not a step's number, a count or a mark."""
        last = clause is self._clauses[-1]
        if not (last or (names and re.match(r"[\"'*]*\s*[,}\n]", clause.after))):
            return False
        if not (names or len(self._clauses) == 1) or (names and names[-1].has("list")):
            return False
        on_scale = self._numbers or any(each.has("scale") for each in (*names, clause))
        return {"0", "1"} <= self._numbers or not on_scale

    def _firmness(self, number: int, names: list[Clause]) -> Firmness | None:
        """None for a clause that is said in passing, or under a condition."""
        clause, first, last = self._clauses[number], number == 0, number == len(self._clauses) - 1
        lead = _ENDS_SENTENCE.split(self._text[: clause.words[0].start])[-1]
        if _CONDITION.search(lead):
            return None
        if any(each.has("title") for each in (*names, clause)):
            final = any(each.has("final") for each in (*names, clause))
            return Firmness.FINAL if final else Firmness.TITLED
        opens_line, ends_line = first or "\n" in clause.before, last or "\n" in clause.after
        listed = not first and re.search(r"(?:[-•+]|\*) +\W*$", clause.before)
        if names or (opens_line and ends_line and not (listed or clause.has("subject"))):
            return Firmness.FIELD
        concludes = (
            last
            and not listed
            and (
                not re.search(r"\w", lead)
                or len(clause.texts) > 1
                or self._clauses[number - 1].known
            )
        )
        return Firmness.PROSE if first or concludes or clause.has("subject") else None

    def _is_withdrawn(self, number: int, yes: bool, named: bool) -> bool:
        """Whether what follows takes it back.

        Support is for the whole claim, so any reservation undoes it. A denial outlasts one.
        """
        clause = self._clauses[number]
        rest = self._text[clause.words[len(clause.texts) - 1].end :]
        if _CORRECTION.search(rest):
            return True
        near = _ENDS_SENTENCE.split(rest)[0] if named else rest
        later = [
            each
            for n, each in enumerate(self._clauses[number + 1 :], number + 1)
            if (each.speaks_of_claim or each.affirms)
            and not (self._is_name(n) or "would" in each.texts)
        ]
        found = [each.affirms or each.supports() for each in later]
        contrast, though = bool(_CONTRAST.search(near)), bool(_THOUGH.search(near))
        if yes == self._yes_supports:
            if contrast or False in found or (not named and _DENIAL.search(rest)):
                return True
            if True in found or self._repeats_yes(number):
                return bool(_LIMITATION.search(near) or (though and _MISMATCH.search(near)))
            return though or self._may_concede(number, near)
        if not found or found[-1] is False:
            return False
        # "No, it does not contradict the claim" answers another question.
        answers_another = found[-1] is None or (later[-1].known and not later[-1].has("subject"))
        if answers_another and clause.answer is not None and not named:
            return True
        return bool(found[-1]) and (contrast or though)

    def _repeats_yes(self, number: int) -> bool:
        """Whether a clause spells out the answer before it: "Yes, the text supports the claim"."""
        return number > 0 and self._clauses[number - 1].answer is self._yes_supports

    def _may_concede(self, number: int, rest: str) -> bool:
        """Whether a yes that nothing confirms may be about something other than support.

        It may if the reply goes on to compare the claim, or gives the yes a topic and then moves
        on: "Yes, the names match. The roles do not."
        """
        clause = self._clauses[number]
        if _MISMATCH.search(rest):
            return True
        if clause.answer is None or clause is self._clauses[-1]:
            return False
        if re.search(r"\bthe claim\b", rest, re.IGNORECASE):
            return True
        topic = self._clauses[number + 1]
        joined = re.fullmatch(r"[*,—– -]*", clause.after) and not self._is_name(number + 1)
        moves_on = re.search(r"(?:[.!;]\s|[\n—])\W*\w", self._text[topic.words[0].start :])
        return bool(joined and moves_on and not topic.known)
