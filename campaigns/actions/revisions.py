"""Recording what changed about a character."""

from campaigns.models import CharacterRevision, Event
from campaigns.state import CharacterState, rolls
from campaigns.state.characters import REVISED
from rules.table import TableRules


def revision(
    event: Event, person: CharacterState, change: str = "edited", detail: str = ""
) -> CharacterRevision:
    values = {name: getattr(person, name) for name in REVISED}
    return CharacterRevision(
        event_id=event.pk, character_id=person.id, change=change, detail=detail, **values
    )


def differences(rules: TableRules, before: CharacterState, after: CharacterState) -> str:
    labels = {
        "stat": rules.edition.stat_label,
        "dice_count": "dice",
        "dm": "personal DM",
        "factor": "Void factor",
        "jumps_before": "jumps played on paper",
    }
    changes = [
        f"{label} {_shown(before, name)} → {_shown(after, name)}"
        for name, label in labels.items()
        if getattr(before, name) != getattr(after, name)
    ]
    if before.exempt != after.exempt:
        changes.append(f"does not check ({after.exempt})" if after.exempt else "checks from now on")
    return ", ".join(changes)


def _shown(person: CharacterState, name: str) -> str:
    value = getattr(person, name)
    return "none" if value is None else rolls.signed(value) if name == "dm" else str(value)
