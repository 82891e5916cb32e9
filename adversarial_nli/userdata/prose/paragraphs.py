"""From a document's blocks to paragraphs of whole sentences, and a count of what is left out."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise, takewhile

from adversarial_nli.language.segment import split_sentences
from adversarial_nli.userdata.prose import lists, tables
from adversarial_nli.userdata.prose.blocks import ASIDES, HOLE, LOWEST, Block, Kind
from adversarial_nli.userdata.prose.sentences import (
    ends_sentence,
    is_doubtful_split,
    is_phrase,
    is_unfinished,
    leads_on,
    starts_low,
    starts_midway,
    stops_at_abbreviation,
)
from adversarial_nli.userdata.prose.speakers import is_transcript, split_label
from adversarial_nli.userdata.prose.tidy import Hyphens, tidy

_LONGEST_HEADING = 12  # words, of one that its format does not mark
_LONGEST_LOCATION = 100  # characters
_FOOT_OF_PAGE = 4  # blocks that may stand between half a sentence and the next page
_HEAD_OF_PAGE = 3  # blocks there, any of which may open with the other half
_LONGEST_ASIDE = 30  # words, of a header or a caption that is set like the body


@dataclass(frozen=True, slots=True)
class Setting:
    """Where a paragraph stands: its `location` is a page or a heading.

    Unless it `follows` the one before, the two share no passage. If it `is_dependent`, it holds
    only after its lead-in, and is no claim by itself.
    """

    location: str = ""
    follows: bool = True
    is_dependent: bool = False


@dataclass
class Prose:
    """Paragraphs with a setting each, how many sentences they hold, and the words left out."""

    paragraphs: list[str] = field(default_factory=list)
    settings: list[Setting] = field(default_factory=list)
    sentences: int = 0
    dependent: int = 0  # of those sentences
    left_out: Counter[str] = field(default_factory=Counter)


def count_words(text: str) -> int:
    return sum(any(map(str.isalnum, word)) for word in text.split())


def prose_of(blocks: Iterable[Block]) -> Prose:
    tidied = (replace(block, text=tidy(block.text)) for block in blocks)
    return _Reader(list(_rejoined(_captioned([block for block in tidied if block.text])))).read()


def _captioned(blocks: list[Block]) -> Iterator[Block]:
    """A table with a caption is not simple: the caption may give its unit, or take it back."""
    for n, block in enumerate(blocks):
        above = n and blocks[n - 1].kind is Kind.NOTE
        below = any(b.kind is Kind.NOTE and b.text[:6] == "Table " for b in blocks[n + 1 : n + 2])
        yield replace(block, rows=()) if block.rows and (above or below) else block


def _rejoined(blocks: Iterable[Block]) -> Iterator[Block]:
    """Join the halves of a sentence that only a break, or something at the page's edge, parts."""
    held: list[Block] = []
    for block in blocks:
        if block.kind in ASIDES:
            yield block
            continue
        plain = held and block.kind is held[-1].kind is Kind.TEXT and not block.is_item
        if plain and _goes_on(held[-1], block):
            held.append(block)
        else:
            yield from _joined(held)
            held = [block]
    yield from _joined(held)


def _goes_on(first: Block, second: Block) -> bool:
    if starts_low(second.text) and is_unfinished(first.text):
        return True
    turns_page = second.page > first.page + first.text.count("\f")
    return turns_page and stops_at_abbreviation(first.text, second.text)


def _joined(blocks: list[Block]) -> Iterator[Block]:
    if blocks:
        turns = (
            "\f" * (b.page - a.page - a.text.count("\f")) + b.text for a, b in pairwise(blocks)
        )
        yield replace(blocks[0], text=" ".join([blocks[0].text, *turns]))


class _Reader:
    def __init__(self, blocks: list[Block]) -> None:
        self._prose = Prose()
        for aside in (block for block in blocks if block.kind in ASIDES):
            self._leave_out(aside.kind, aside.text)
        self._blocks = [block for block in blocks if block.kind not in ASIDES]
        texts = [block.text for block in blocks if block.kind is Kind.TEXT]
        self._hyphens = Hyphens(texts)
        self._is_transcript = is_transcript(texts)
        self._has_capitals = not all(map(str.islower, texts))
        self._marks_headings = any(block.kind is Kind.HEADING for block in blocks)
        self._heading = self._speaker = ""
        self._follows = False
        self._at = 0  # the next block
        self._dependent_until = 0  # the blocks before this one are under a lead-in
        self._disowned = 0  # so is all that comes before a heading of this level, or a higher one
        self._disowned_at = -1  # the block after the last paragraph that said so
        self._last_items: dict[int, tuple[int, int]] = {}  # by depth, if dependent: number, end
        self._cut_speakers: dict[str, bool] = {}  # whether each one's last turn was cut
        self._head_of_page = 0  # blocks yet to come that may open with the second half of one
        self._is_cut = False  # the next sentence may be the second half of one
        self._cut_at: tuple[int, int] | None = None  # the last such block, and its page

    def read(self) -> Prose:
        while self._at < len(self._blocks):
            block = self._blocks[self._at]
            if self._at and self._at == self._dependent_until:
                self._follows = False
            self._at += 1
            if block.is_item:
                self._resume_list(block)
            if block.kind is Kind.TEXT and block.text.startswith("[ ] "):
                self._govern(self._deeper(block.depth))
                self._leave_out(Kind.TASK, block.text)
            elif block.kind is Kind.TEXT:
                self._read_text(block)
            elif block.kind is Kind.TABLE:
                self._read_table(block)
            elif block.kind is Kind.HEADING:
                self._is_cut = self._is_cut and bool(block.page)  # a page's may be its header
                self._read_heading(block, block.text)
            else:
                self._is_cut |= block.kind is Kind.SCAN
                self._leave_out(block.kind, block.text)
        return self._prose

    def _resume_list(self, item: Block) -> None:
        """An item keeps its lead-in if it has the next number, or if only code came between."""
        if last := self._last_items.pop(item.depth, None):
            number, end = last
            between = (self._blocks[n] for n in range(end, self._at - 1))
            is_next = number > 0 and item.number == number + 1
            if is_next or all(each.kind is Kind.CODE for each in between):
                self._govern(self._deeper(item.depth))
        if self._at <= self._dependent_until:
            self._last_items[item.depth] = item.number, self._at + len(self._deeper(item.depth))

    def _read_heading(self, block: Block, text: str) -> None:
        if block.kind is Kind.HEADING or not self._marks_headings:
            self._heading = " ".join(text.split()).rstrip("¶#§ ")[:_LONGEST_LOCATION]
        if block.kind is Kind.HEADING:
            self._last_items.clear()
        if self._disowned_at == self._at - 1:  # the lead-in was to this heading and its like
            self._disowned = min(self._disowned, max(block.level - 1, 1))
        elif block.level <= self._disowned:
            self._disowned = 0
        if lists.disowns_section(text):
            self._disowned = self._disowned or block.level
        if lists.calls_untrue(text) or (text.endswith(":") and not lists.presents_facts(text)):
            self._govern(self._under(block, text))
        self._leave_out(Kind.HEADING, text)

    def _read_table(self, block: Block) -> None:
        rows = [[" ".join(tidy(cell).split()) for cell in row] for row in block.rows]
        if not tables.is_simple(rows, has_header=block.has_header):
            self._leave_out(Kind.TABLE, block.text)
            return
        unstated = []
        self._follows = self._follows and self._is_dependent
        for name, *values in rows[1:]:
            facts = []
            for column, value in zip(rows[0][1:], values, strict=True):
                fact = tables.fact(name, column, value, corner=rows[0][0])
                if fact and HOLE not in fact:
                    facts.append(fact)
                else:
                    unstated.append(value)
            self._keep(facts, block.page, is_dependent=self._is_dependent)
        self._leave_out(Kind.TABLE, " ".join(unstated))

    def _read_text(self, block: Block) -> None:
        text = self._without_speaker(self._hyphens.mend(block.text))
        sentences = split_sentences(text)
        if not sentences:
            return
        last, under = sentences[-1], self._under(block, sentences[-1])
        if len(sentences) == 1 and self._is_heading(block, last):
            self._read_heading(block, last)
            return
        is_cut = self._starts_cut(block)
        leads_in = bool(under) and lists.leads_in(last)
        items = [self._hyphens.mend(each.text) for each in under] if leads_in else []
        if items and _is_flat(under) and lists.completes(last, items):
            sentences[-1] = " ".join(lists.one_sentence(last, items).split())
            self._at += len(under)
            leads_in = False
        governs = leads_in and not lists.presents_facts(last)
        faults = self._faults(sentences, is_cut=is_cut, leads_in=leads_in)
        pages = _pages(block.page, text, len(sentences))
        standings = []
        is_reported = False
        for sentence in sentences:
            has_list = governs and sentence == last and under[0].depth > block.depth
            if not has_list and lists.disowns_what_follows(sentence):
                self._disowned = self._disowned or LOWEST
                self._disowned_at = self._at if sentence == last else -1
            is_lead_in = leads_in and not ends_sentence(sentence)
            standings.append(self._is_dependent or is_reported or is_lead_in)
            is_reported |= lists.disowns_paragraph(sentence)
        rows = zip(sentences, faults, pages, standings, strict=True)
        for (fault, page, is_dependent), run in groupby(rows, lambda row: row[1:]):
            texts = [row[0] for row in run]
            if fault:
                self._leave_out(fault, " ".join(texts))
            else:
                self._keep(texts, page, is_dependent=is_dependent)
        if governs:
            self._govern(under)
        self._note_end(block, sentences, is_cut=is_cut, leads_in=leads_in)

    def _without_speaker(self, text: str) -> str:
        speaker, said = split_label(text) if self._is_transcript else ("", text)
        if speaker and speaker != self._speaker:
            self._cut_speakers[self._speaker] = self._is_cut
            self._speaker, self._follows = speaker, False
            self._is_cut = self._cut_speakers.get(speaker, False)
        return said

    def _is_heading(self, block: Block, text: str) -> bool:
        """Whether a line with no mark of one is a heading."""
        if block.is_item or self._speaker or len(self._blocks) == 1 or text[0].islower():
            return False
        ended = ends_sentence(text) or text.endswith((":", ";")) or is_unfinished(text)
        return not ended and text.count(" ") < _LONGEST_HEADING and any(map(str.isalpha, text))

    def _under(self, block: Block, last: str) -> list[Block]:
        """The list or quotation after a block, or the next block if `last` introduces that."""
        deeper = self._deeper(block.depth)
        following = self._blocks[self._at : self._at + 1]
        if following and following[0].kind is Kind.TABLE:  # whose facts say what they are about
            return following if lists.casts_doubt(last) else []
        is_text = following and following[0].kind is Kind.TEXT
        return deeper or (following if is_text and lists.introduces(last) else [])

    def _deeper(self, depth: int) -> list[Block]:
        after = (self._blocks[n] for n in range(self._at, len(self._blocks)))
        return list(takewhile(lambda each: each.depth > depth, after))

    def _govern(self, blocks: list[Block]) -> None:
        self._dependent_until = max(self._dependent_until, self._at + len(blocks))

    @property
    def _is_dependent(self) -> bool:
        return bool(self._disowned) or self._at <= self._dependent_until

    def _starts_cut(self, block: Block) -> bool:
        """Half a sentence casts doubt on the next one, and on those atop the next page."""
        if self._cut_at and block.page > self._cut_at[1]:
            is_near = self._at - self._cut_at[0] <= _FOOT_OF_PAGE + 1
            self._head_of_page, self._cut_at = _HEAD_OF_PAGE * is_near, None
        if self._head_of_page:
            self._is_cut = True
            is_body = count_words(block.text) > _LONGEST_ASIDE
            self._head_of_page = 0 if is_body else self._head_of_page - 1
        return self._is_cut and not block.is_item

    def _note_end(
        self, block: Block, sentences: list[str], *, is_cut: bool, leads_in: bool
    ) -> None:
        last = sentences[-1]
        if block.is_item or self._speaker:  # these often go without a stop
            is_open = leads_on(last) and not last.endswith((",", " and", " or"))
        else:
            is_tail = len(sentences) > 1 and is_phrase(last) and not last.endswith(":")
            is_open = is_unfinished(last) or (is_tail and not ends_sentence(last))
        if is_open and not leads_in:
            self._is_cut, self._cut_at = True, (self._at, block.page + block.text.count("\f"))
        else:
            self._is_cut = is_cut and not any(map(ends_sentence, sentences))

    def _faults(self, sentences: list[str], *, is_cut: bool, leads_in: bool) -> list[Kind | None]:
        """For each sentence, why it is left out, if it is."""
        if not (leads_in or is_phrase(" ".join(sentences))):
            return [Kind.TEXT] * len(sentences)
        doubts = [is_cut, *(is_doubtful_split(*two) for two in pairwise(sentences)), False]
        # A turn in a chat, or a text of one line, is whole without its stop.
        alone = bool(self._speaker) or len(self._blocks) == len(sentences) == 1
        needs_capital = self._has_capitals and not self._speaker
        faults: list[Kind | None] = []
        for sentence, doubt in zip(sentences, pairwise(doubts), strict=True):
            ended = ends_sentence(sentence) or leads_in or (alone and not leads_on(sentence))
            if HOLE in sentence:
                faults.append(Kind.DAMAGED)
            elif not ended:
                faults.append(Kind.CUT if is_unfinished(sentence) else Kind.TEXT)
            elif any(doubt) or (needs_capital and starts_midway(sentence)):
                faults.append(Kind.CUT)
            else:
                faults.append(None if any(map(str.isalpha, sentence)) else Kind.TEXT)
        return faults

    def _keep(self, sentences: list[str], page: int, *, is_dependent: bool) -> None:
        if not sentences:
            return
        location = f"page {page}" if page else self._heading
        prose = self._prose
        prose.paragraphs.append(" ".join(sentences))
        prose.settings.append(Setting(location, self._follows, is_dependent))
        prose.sentences += len(sentences)
        prose.dependent += len(sentences) if is_dependent else 0
        self._follows = True

    def _leave_out(self, reason: Kind, text: str) -> None:
        """What follows may refer to it, so a passage ends here."""
        self._prose.left_out[reason] += count_words(text)
        self._follows = False


def _is_flat(blocks: list[Block]) -> bool:
    return all(b.kind is Kind.TEXT and b.is_item and b.depth == blocks[0].depth for b in blocks)


def _pages(first: int, text: str, sentences: int) -> list[int]:
    """The page on which each sentence of a block starts."""
    if "\f" not in text:
        return [first] * sentences
    pages: list[int] = []
    runs_over = False
    for page, part in enumerate(text.split("\f"), first):
        if part.strip():
            pages += [page] * (len(split_sentences(part)) - runs_over)
            runs_over = not ends_sentence(part)
    return (pages + [pages[-1]] * sentences)[:sentences]
