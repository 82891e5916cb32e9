"""`role_swap` as its configuration applies it: to captions alone, which need no large parser."""

from functools import partial

from adversarial_nli.transforms.sets import role_swap

analyse = partial(role_swap.analyse, prose=False)
rewrite = role_swap.rewrite
