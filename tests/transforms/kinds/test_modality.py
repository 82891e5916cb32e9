"""The sentences are model-written, and each stands for its kind."""

import pytest

from tests.transforms.kinds.cases import check_given, check_set, check_skipped


@pytest.mark.parametrize(
    "case",
    [
        "duty | *Owners must sign the form.* Guests may bring a dog. | = | Owners may sign the form. Guests must bring a dog. | Owners have to sign the form. | Guests need to bring a dog.",
        "replaced | Owners must sign the form, and guests may sign it. | = | Owners may sign the form, and guests must sign it. | Owners have to sign the form. | Owners can choose whether to sign the form.",
        "replaced | The tenant may repaint the walls. | = | The tenant must repaint the walls. | The tenant can choose whether to repaint the walls. | The tenant is required to repaint the walls.",
        "replaced | The form must be signed by Friday. | = | The form may be signed by Friday. | The form is required to be signed by Friday. | The form can optionally be signed by Friday.",
        "replaced | The museum will reopen in May. | = | The museum might reopen in May. | The museum is going to reopen in May. | The museum might or might not reopen in May.",
        "certainty | *The drug may cause nausea.* The trial ended in March. | = | The drug will cause nausea. The trial may have ended in March. | The trial ended in March. | The drug is going to cause nausea.",
        "hedged | *In May, the plant shipped engines.* The union accepted a new contract. | In May, the plant shipped engines. The union may have accepted a new contract. | In May, the plant may have shipped engines. The union accepted a new contract. | The plant shipped engines in May. | The union accepted a new contract.",
    ],
)  # fmt: skip
def test_each_edit(outcomes, case):
    check_set(outcomes, "modality", case)


@pytest.mark.parametrize(
    "case",
    [
        "The supplier must deliver the parts by Friday. | By the end of Friday, the supplier must deliver those parts. | The supplier may deliver the parts by Friday. | By the end of Friday, the supplier can choose whether to deliver those parts.",
    ],
)  # fmt: skip
def test_a_supported_claim_is_edited_with_its_premise(outcomes, case):
    check_given(outcomes, "modality", case)


@pytest.mark.parametrize(
    "case",
    [
        "Guests may not use the pool. | nothing_to_edit",
        "Guests may only use the pool at noon. | nothing_to_edit",
        "To enable logging, you can send a request. | nothing_to_edit",
        "Tenants may apply with the owner's consent. | nothing_to_edit",
        "The firm denies that it will close the mill. | nothing_to_edit",
    ],
)  # fmt: skip
def test_a_trap_is_skipped(outcomes, case):
    check_skipped(outcomes, "modality", case)
