"""Which of a user's columns holds each of ours."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from adversarial_nli.errors import InputError
from adversarial_nli.runtime.options import flag
from adversarial_nli.userdata.cells import plain
from adversarial_nli.userdata.options import ReadOptions

REQUIRED = ("premise", "hypothesis", "label")
DOCUMENT, LOCATION = "document", "location"
ORIGIN = (DOCUMENT, LOCATION)  # in rows of ours, these say where a premise is, and hold no text
_USUAL_NAMES = {
    "premise": ("premise", "sentence1", "evidence", "sentence_a", "text1", "text_a", "context"),
    "hypothesis": ("hypothesis", "sentence2", "claim", "sentence_b", "text2", "text_b"),
    "label": ("label", "gold_label", "labels", "gold"),
    "id": ("id", "pair_id", "uid", "idx"),
    "source_id": ("source_id",),
    "group_id": ("group_id",),
    "contrast_hypothesis": ("contrast_hypothesis",),
    "contrast_label": ("contrast_label",),
    "tags": ("tags",),
}
TEXT = "text"  # the one column that a table of documents needs
_TEXT_NAMES = (
    *(TEXT, "content", "contents", "page_content", "body", "passage", "paragraph", "article"),
    *("document", "doc", "context", "evidence", "sentences", "sentence", "premise"),
)
# A log's names. Beside what was retrieved, DeepEval's `context` is what should have been.
_RETRIEVED = (
    *("retrieved_contexts", "retrieval_context", "retrieved_context", "retrieval_contexts"),
    *("retrieved_documents", "retrieved_docs", "retrieved_passages", "retrieved_chunks"),
)
_CONTEXTS = ("contexts", "source_documents", "source_nodes", "ctxs")
_SOURCES = ("passages", "documents", "docs", "chunks", "sources")
_ANSWERS = ("response", "actual_output", "answer", "generated_answer", "model_answer")
_OUTPUTS = ("output", "completion", "generation", "reply", "result", "prediction", "summary")
_QUESTIONS = ("question", "user_input", "input", "query", "prompt")
_OPTIONS = {
    role: f"{role.removesuffix('_id')}_column" for role in (*REQUIRED, "id", "group_id", TEXT)
}
_FLAGS = {role: flag(option) for role, option in _OPTIONS.items()}


def candidates(columns: Sequence[str], options: ReadOptions) -> dict[str, list[str]]:
    """For each of our columns, the user's columns that could be it, the likeliest first."""
    alike = defaultdict(list)
    for column in columns:
        alike[plain(column)].append(column)
    unused = flags_not_for(columns, options)
    named = {role: name for role, name in named_columns(options).items() if role not in unused}
    taken = {plain(name) for role, name in named.items() if role in REQUIRED}

    def first_of(role: str, *ranks: Sequence[str]) -> list[str]:
        """The columns that have the names of the first rank to be there at all."""
        if role in named:
            return [named[role]] if named[role] in columns else alike[plain(named[role])]
        free = ([key for key in map(plain, rank) if key not in taken] for rank in ranks)
        return next(filter(None, ([c for key in keys for c in alike[key]] for keys in free)), [])

    found = {role: first_of(role, usual) for role, usual in _USUAL_NAMES.items()}
    found["hypothesis"] = first_of("hypothesis", _USUAL_NAMES["hypothesis"], _ANSWERS, _OUTPUTS)
    usual = _USUAL_NAMES["premise"]
    is_pair = alike["premise"] or _is_among(found["hypothesis"], _USUAL_NAMES["hypothesis"])
    ranks = (usual, _RETRIEVED, _CONTEXTS) if is_pair else (_RETRIEVED, _CONTEXTS, usual)
    found["premise"] = first_of("premise", *ranks, _SOURCES)
    found[TEXT] = first_of(TEXT, _RETRIEVED, _CONTEXTS, _TEXT_NAMES, _SOURCES)
    return found


def is_log(columns: Sequence[str], options: ReadOptions) -> bool:
    """Whether the rows are answers with their contexts, and not claims with their premises."""
    found = candidates(columns, options)
    if _is_among(found["hypothesis"], _USUAL_NAMES["hypothesis"]):
        return False
    return _is_among(found["hypothesis"], _ANSWERS + _OUTPUTS) or _is_among(
        found["premise"], _RETRIEVED + _CONTEXTS + _SOURCES
    )


def question_column(columns: Sequence[str]) -> str | None:
    return next(filter(None, (column_called(name, columns) for name in _QUESTIONS)), None)


def _is_among(columns: Sequence[str], names: Sequence[str]) -> bool:
    return not set(map(plain, columns)).isdisjoint(map(plain, names))


def is_ours(columns: Collection[str]) -> bool:
    """Whether these are the columns of rows that this package wrote."""
    return all(name in columns for name in (*REQUIRED, "id", "source_id", "group_id"))


def flags_not_for(columns: Sequence[str], options: ReadOptions) -> dict[str, str]:
    """The roles whose flags were meant for another file, such as the one that ours was made from.

    Each comes with its flag as it was typed.
    """
    named = named_columns(options) if is_ours(columns) else {}
    texts = [column for column in columns if column not in ORIGIN]
    return {
        role: f"{_FLAGS[role]} {name}"
        for role, name in named.items()
        if role != TEXT and not column_called(name, texts if role in REQUIRED else columns)
    }


def match_columns(columns: Sequence[str], options: ReadOptions) -> dict[str, str]:
    """Our column names, each with the user's column that holds it. Absent ones are left out.

    Of several that could be it, this is the likeliest; `rival_columns` has them all.
    """
    found = candidates(columns, options)
    del found[TEXT]
    for role in named_columns(options):
        if role not in (*REQUIRED, TEXT) and not found[role]:
            raise InputError(missing_column(role, columns, options))
    return {role: matches[0] for role, matches in found.items() if matches}


def rival_columns(columns: Sequence[str], options: ReadOptions) -> dict[str, list[str]]:
    """The required roles that several columns have an equal claim to, which must then agree."""
    found = candidates(columns, options)
    rivals = {}
    for role in REQUIRED:
        # Beside `gold_label`, a column called `label` may well hold a model's guesses.
        settled = role != "label" or found["source_id"]
        own = [column for column in found[role] if plain(column) == role]
        if len(found[role]) > 1 and not (settled and len(own) == 1):
            rivals[role] = found[role]
    return rivals


def rivals_differ(rivals: Mapping[str, list[str]]) -> str:
    """What to tell a user whose `rival_columns` do not agree."""
    doubts = (
        f"the {role} could be column {' or '.join(map(repr, rivals[role]))}" for role in rivals
    )
    return f"{', and '.join(doubts)}; choose with {', '.join(_FLAGS[role] for role in rivals)}"


def other_columns(columns: Sequence[str], options: ReadOptions) -> dict[str, str]:
    """The columns to carry along, each with a name that none of ours could be taken for."""
    matched = match_columns(columns, options).items()
    # A column such as `pairID` that supplies ids or groups is still worth having by its name.
    used = {c for role, c in matched if role in REQUIRED or plain(c) == plain(role)}
    ours = set(map(plain, _USUAL_NAMES))
    others = {}
    for column in columns:
        name = column
        while plain(name) in ours or (name != column and name in columns):
            name = f"original_{name}"
        if column not in used:
            others[column] = name
    return others


def missing_column(role: str, columns: Sequence[str], options: ReadOptions) -> str:
    """What to tell a user whose data has no column for `role`."""
    shown = listed(columns)
    if name := named_columns(options).get(role):
        return f"{_FLAGS[role]} names {name!r}, but the columns are {shown}"
    advice = f"no {role} column among {shown}; name it with {_FLAGS[role]}"
    if role == "label" and is_log(columns, options):
        advice += (
            ". Without labels, `adversarial-nli check` judges these answers, and --documents "
            "makes tests of their contexts"
        )
    return advice


def column_called(name: str, columns: Sequence[str]) -> str | None:
    """The column of that name, in any case and with any spaces, hyphens or underscores."""
    alike = (column for column in columns if plain(column) == plain(name))
    return name if name in columns else next(alike, None)


def listed(columns: Sequence[str]) -> str:
    return ", ".join(repr(column[:40]) for column in columns[:20])


def named_columns(options: ReadOptions) -> dict[str, str]:
    return {role: name for role, option in _OPTIONS.items() if (name := getattr(options, option))}
