"""What the tags of each transform's rows mean, for a reader of the report."""

_CLAUSES = {
    **{tense: f"the verb is in the {tense} tense" for tense in ("present", "past")},
    "modal": "the verb follows a modal, such as “will” or “can”",
    "simple": "the verb is neither progressive nor perfect",
    "progressive": "the verb is progressive, as in “is riding”",
    "perfect": "the verb is perfect, as in “has ridden”",
    "prepositional": "what is acted on follows a preposition, as in “is being looked at”",
    "recovered_verb": "the parser first took the verb for a noun",
    "caption": "a caption such as “A man playing” was read as “is playing”",
    "headline": "a headline was given its missing article",
}
_REVERSED_CLAUSES = _CLAUSES | {
    "two_beings": "both roles are people or animals, so the reversal is plausible",
    "with_name": "a role is a name that may be a person's or a thing's",
    "with_thing": "a role is a thing, so the reversal is often implausible",
}
TAGS = {
    "passive": _CLAUSES | {"passive": "the hypothesis was put in the passive"},
    "premise_passive": _CLAUSES | {"premise_passive": "the premise was put in the passive"},
    "passive_rev": _REVERSED_CLAUSES | {"passive_rev": "a passive with its two roles exchanged"},
    "active_rev": _REVERSED_CLAUSES | {"active_rev": "an active with its two roles exchanged"},
    "person_rev": {
        "person_rev": "two people in a claim are exchanged",
        "object": "the subject and the object are exchanged",
        "agent": "the subject of a passive and its agent, after “by”, are exchanged",
        "preposition": "the subject and a name after a preposition are exchanged",
        "relational_noun": "the two sides of a noun such as “daughter of” are exchanged",
        "part_played": "an actor and the part are exchanged",
        "film_of": "the subject and a film's maker are exchanged",
        "credit": "two people with different credits are exchanged",
    },
    "birthday": {
        "birthday": "a life span was added to the premise, and the hypothesis gives a date",
        **{unit: f"the hypothesis gives a {unit}" for unit in ("year", "month")},
        **{event: f"the hypothesis dates a {event}" for event in ("birth", "death")},
        **{f"{x}_first": f"the premise's dates start with the {x}" for x in ("day", "month")},
        "swapped_dates": "the hypothesis gives the life span's other date",
        "random_date": "the hypothesis gives a random date",
        "other_in_premise": "the hypothesis is about someone else in the premise",
        "other_not_in_premise": "the hypothesis is about someone who is not in the premise",
    },
}
