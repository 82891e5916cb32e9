"""The editor of each edit."""

from collections.abc import Callable
from typing import Any

from adversarial_nli.language.edits import Edit, Negate, Oppose, Rename, Replace, Swap, Weaken
from adversarial_nli.language.en.edits.editor import Editor
from adversarial_nli.language.en.edits.negate import Negator
from adversarial_nli.language.en.edits.oppose import Opposer
from adversarial_nli.language.en.edits.rename import Renamer
from adversarial_nli.language.en.edits.replace import Replacer
from adversarial_nli.language.en.edits.swap import Swapper
from adversarial_nli.language.en.edits.weaken import Weakener
from adversarial_nli.language.passage import Context

EDITORS: dict[type[Edit], Callable[[Any, Context], Editor]] = {
    Swap: Swapper,
    Rename: Renamer,
    Negate: Negator,
    Oppose: Opposer,
    Weaken: Weakener,
    Replace: Replacer,
}
