"""The engine: apply a kind's edit, word the claim, check the set and cross it."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from adversarial_nli.errors import UsageError
from adversarial_nli.language.doubt import Doubt, Unread
from adversarial_nli.language.edits import Edit, Swap
from adversarial_nli.language.en.edits.editor import Claims, Editor
from adversarial_nli.language.en.edits.editors import EDITORS
from adversarial_nli.language.en.wording.wordings import word_claims
from adversarial_nli.language.en.words import is_piece
from adversarial_nli.language.passage import Context, Passage
from adversarial_nli.language.segment import MAX_CHARACTERS
from adversarial_nli.language.tools import Tools
from adversarial_nli.runtime.hashing import stable_random
from adversarial_nli.schema import Pair, Skip
from adversarial_nli.transforms.contrast_set import ContrastSet, Sentences
from adversarial_nli.transforms.kind import Kind
from adversarial_nli.transforms.passages import passages_of
from adversarial_nli.transforms.protocol import NOT_AN_ENTAILMENT

Made = list[ContrastSet] | Skip


def make_sets(kind: Kind, pairs: Sequence[Pair], tools: Tools) -> list[Made]:
    """For each pair, its sets or the reason for none. A passage alone decides its own."""
    offered = [passages_of(pair, kind.sources) for pair in pairs]
    sources = {each: pair for pair, own in zip(pairs, offered, strict=True) for each in own}
    made = _from_passages(kind, sources, tools)
    results: list[Made] = []
    for pair, passages in zip(pairs, offered, strict=True):
        outcomes = [made[passage] for passage in passages]
        found = [outcome for outcome in outcomes if not isinstance(outcome, Skip)]
        sets = [each for own in (found if "sides" in kind.sources else found[:1]) for each in own]
        numbered = [replace(each, source=pair, number=n) for n, each in enumerate(sets, 1)]
        results.append(numbered or next(iter(outcomes), NOT_AN_ENTAILMENT))
    return results


def _from_passages(kind: Kind, sources: dict[Passage, Pair], tools: Tools) -> dict[Passage, Made]:
    made: dict[Passage, Made] = dict.fromkeys(sources, Skip("sentence_too_long"))
    passages = [passage for passage in sources if len(passage.focus) <= MAX_CHARACTERS]
    early = [each for each in passages if each.claim is not None or "small" in kind.parsers]
    quick = dict(zip(early, tools.read((each.focus, "") for each in early), strict=True))
    selected: dict[Passage, list[str]] = {}
    for passage in passages:
        sentence = quick.get(passage)
        if sentence and sentence.is_caption and passage.claim is None:
            found = _sets(kind, Context(passage, sentence), sources[passage])
            made[passage] = _counted(found)
            if not isinstance(found, Unread):
                continue
        elif "large" in kind.parsers:
            made[passage] = Skip("sentence_not_selected")
        else:
            made[passage] = Skip("not_a_plain_caption")
        try:
            texts = dict.fromkeys(kind.select(passage, sentence) if "large" in kind.parsers else ())
        except Doubt as doubt:
            made[passage] = Skip(doubt.reason)
            continue
        if passage.sentence in texts and len(passage.sentence) <= MAX_CHARACTERS:
            selected[passage] = [text for text in texts if len(text) <= MAX_CHARACTERS]
    wanted = [(text, passage.title) for passage, texts in selected.items() for text in texts]
    read = dict(zip(wanted, tools.read(wanted, large=True), strict=True))
    for passage, own in selected.items():
        sentences = {text: read[text, passage.title] for text in own}
        claim = None if passage.claim is None else sentences.pop(passage.claim, quick[passage])
        context = Context(passage, sentences.pop(passage.sentence), (*sentences.values(),), claim)
        made[passage] = _counted(_sets(kind, context, sources[passage]))
    return made


def _counted(found: list[ContrastSet] | Doubt) -> Made:
    return Skip(found.reason) if isinstance(found, Doubt) else found


def _sets(kind: Kind, context: Context, source: Pair) -> list[ContrastSet] | Doubt:
    """Those that the kind chooses among all the sound sets of its edits."""
    passage = context.passage
    if passage.claim is None and not context.sentence.is_statement:
        return Unread("not_one_statement")
    if passage.claim is None and passage.sentence.endswith(":"):
        return Doubt("sentence_only_leads_in")
    if passage.claim is None and passage.is_quoted:
        return Doubt("inside_quotation")
    doubts: list[Doubt] = []
    refused: set[Hashable] = set()
    sets: list[tuple[Hashable, ContrastSet]] = []
    for edit in kind.edits(context):
        if type(edit) not in EDITORS:
            known = ", ".join(each.__name__ for each in EDITORS)
            raise UsageError(f"the edits of {kind.name} must be {known}, not {edit!r:.60}")
        with _noting(doubts):
            editor = EDITORS[type(edit)](edit, context)
            try:
                editor.check()
            except Doubt:
                refused.add(editor.key)
                raise
            if not (claims := list(_claims(edit, editor, context, doubts))):
                continue
            titles, passages = _premises(editor, passage)
            for tag, (true, false, same_order) in claims:
                crossed = ContrastSet(
                    kind=kind.name,
                    source=source,
                    passages=passages,
                    titles=titles,
                    hypotheses=(true, false),
                    edited=tuple(part.text for part in editor.parts),
                    tag=tag,
                    same_order=same_order,
                    is_given=passage.claim is not None,
                    is_reversible=edit.is_reversible,
                    verb=edit.predicate.lemma if isinstance(edit, Swap) else "",
                )
                with _noting(doubts):
                    _check(crossed, spelled_out=editor.leaves_false_claim)
                    sets.append((editor.key, crossed))
    sound = [each for key, each in sets if key not in refused]
    chosen = sound and kind.choose(sound, context, stable_random(passage.focus))
    telling = (doubt for doubt in doubts if not isinstance(doubt, Unread))
    return chosen or next(telling, Unread("nothing_to_edit"))


@contextmanager
def _noting(doubts: list[Doubt]) -> Iterator[None]:
    """A doubt ends the block, and is kept without its frames."""
    try:
        yield
    except Doubt as doubt:
        doubts.append(doubt.with_traceback(None))


def _claims(
    edit: Edit, editor: Editor, context: Context, doubts: list[Doubt]
) -> Iterator[tuple[str, Claims]]:
    """Each way to word the two claims, with its tag."""
    if context.claim is not None:
        yield edit.tag or "given", editor.given_claims()
        return
    for wording in edit.wordings:
        for predicate in editor.predicates:
            with _noting(doubts):
                for claim in word_claims(context.sentence, predicate, wording, editor.parts):
                    yield edit.tag or wording, editor.claims(claim)


def _premises(
    editor: Editor, passage: Passage
) -> tuple[tuple[str, str], tuple[Sentences, Sentences]]:
    """The titles and the sentences, before and after the edit.

    They end short of any neighbour that the edit cannot be carried through. A given claim may
    rest on any of them, so it loses none.
    """

    def edited(texts: Iterable[str]) -> list[str]:
        done = []
        for text in texts:
            try:
                done.append(editor.sentence(text))
            except Doubt:
                if passage.claim is not None or text == passage.focus:
                    raise
                break
        return done

    before = edited(reversed(passage.sentences[: passage.at]))[::-1]
    new = (*before, *edited(passage.sentences[passage.at :]))
    start = passage.at - len(before)
    old = passage.sentences[start : start + len(new)]
    editor.check_premise(old)
    title = edited([f"[{passage.title}]"] if passage.title else [])
    titles = (passage.title, title[0][1:-1]) if title else ("", "")
    return titles, (tuple(map(editor.original, old)), new)


def _check(crossed: ContrastSet, *, spelled_out: bool) -> None:
    """A premise must not hold the wrong hypothesis, unless that is the point: `spelled_out`."""
    premises = crossed.premises
    if crossed.hypotheses[0] == crossed.hypotheses[1] or premises[0] == premises[1]:
        raise Doubt("edit_changes_nothing")
    if not spelled_out and any(map(is_piece, crossed.hypotheses, reversed(premises))):
        raise Doubt("premise_holds_the_false_claim")
