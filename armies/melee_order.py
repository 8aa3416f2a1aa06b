"""Saving a melee order, from an army's page or from the attack page."""

from django.contrib import messages

from armies import services
from armies.forms import MeleeOrderForm
from armies.lookups import SignedInRequest


def save_melee_order(request: SignedInRequest, army_id: int) -> bool:
    """The order comes from a button, not a field, so a refusal becomes a message."""
    form = MeleeOrderForm(request.POST)
    if form.is_valid():
        with form.showing_refusals():
            services.set_melee_order(request.user, army_id, form.cleaned_data["order"])
    for errors in form.errors.values():
        messages.error(request, str(errors[0]))
    return not form.errors
