"""A preview row's secrets, in one field: "hidden, patron, as Mr Pell"."""

import re
from typing import Any

from django import forms

from campaigns.roster.details import PLOT_ROLES, read_details

_ADVICE = "Write hidden, patron or antagonist, and last any alias: “hidden, as Mr Pell”."


def as_secrets(hidden: object, plot: object, public_name: object) -> str:
    parts = ("hidden" if hidden else "", plot, f"as {public_name}" if public_name else "")
    return ", ".join(str(part) for part in parts if part)


def read_secrets(text: str) -> dict[str, Any]:
    """Anything that is not understood is an error, so that a typo makes no secret public."""
    if not text:
        return {}
    # The alias comes last, because it may hold any word or comma.
    listed, *alias = re.split(r"(?i)\bas\s+(?=\S)", text, maxsplit=1)
    words = set(listed.casefold().replace(",", " ").split())
    plots = words.intersection(PLOT_ROLES)
    hiding = words & {"hidden", "stowaway"}
    if words - plots - hiding or len(plots) > 1:
        raise forms.ValidationError(_ADVICE)
    named, faults = read_details({"public_name": "".join(alias)})
    if faults:
        raise forms.ValidationError(faults["public_name"])
    return {"hidden": bool(hiding), "plot": "".join(plots), **named}
