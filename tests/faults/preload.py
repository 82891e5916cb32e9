"""What the fork server of `child.py` loads before it starts any process."""

import gc
from importlib import import_module

import lemminflect

from adversarial_nli.language.pipeline import load_pipeline, pipeline_name

for module in (
    "tests.faults.child",
    "adversarial_nli.evaluation.metrics",
    "adversarial_nli.training.job",
    "adversarial_nli.evaluation.job",
    "adversarial_nli.models.huggingface.checker",
    "adversarial_nli.transforms.paper.passive",
    "transformers.models.bert.modeling_bert",
):
    import_module(module)
load_pipeline(pipeline_name())
# The tables of verb forms are read on first use.
lemminflect.getAllLemmas("rode")
lemminflect.getInflection("ride", "VBN")
gc.freeze()
