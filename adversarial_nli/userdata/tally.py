"""How much of a user's documents was read, and how much was left out and why."""

from collections import Counter
from dataclasses import dataclass, field

from adversarial_nli.userdata.prose.paragraphs import Prose, count_words

_MOST_NAMED = 5  # files; a warning has named each


@dataclass
class Tally:
    """`left_out` counts words by reason, and `other_files` by suffix the files of no use.

    `unread` has a line for each file or row that could not be read, with the cause.
    """

    documents: int = 0
    sentences: int = 0
    dependent: int = 0
    words: int = 0
    left_out: Counter[str] = field(default_factory=Counter)
    unread: list[str] = field(default_factory=list)
    other_files: Counter[str] = field(default_factory=Counter)

    def add(self, prose: Prose) -> None:
        self.documents += 1
        self.sentences += prose.sentences
        self.dependent += prose.dependent
        self.words += sum(map(count_words, prose.paragraphs))
        self.left_out += prose.left_out

    def lines(self) -> list[str]:
        sentences, words = _counted(self.sentences, "sentence"), _counted(self.words, "word")
        lines = [f"Read {_counted(self.documents, 'document')}: {sentences}, {words}."]
        if self.dependent:
            lines[0] += f" Lists keep {_counted(self.dependent, 'sentence')} as context only."
        if total := self.left_out.total():
            reasons = "; ".join(f"{n:,} in {reason}" for reason, n in self.left_out.most_common())
            share = total / (total + self.words)
            lines.append(f"Left out {_counted(total, 'word')} ({share:.0%}): {reasons}.")
        if total := self.other_files.total():
            lines.append(
                f"Passed over {_counted(total, 'other file')}: {suffixes(self.other_files)}."
            )
        if self.unread:
            lines.append(
                f"Could not read {_counted(len(self.unread), 'document')}, wholly or in part."
            )
        return lines

    def lines_with_causes(self) -> list[str]:
        """For a reader who has not seen the warnings."""
        return [*self.lines(), *(f"{cause}." for cause in self.unread[:_MOST_NAMED])]


def suffixes(files: Counter[str]) -> str:
    return ", ".join(f"{n:,} {suffix or 'with no suffix'}" for suffix, n in files.most_common(8))


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
