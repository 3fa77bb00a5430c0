"""Retiring people: a move to the archive, whose revision keeps a line on their career."""

from collections import Counter
from collections.abc import Sequence

from campaigns.actions.context import NO_NOTE, ActionContext, Note, Refused
from campaigns.actions.crew import roster_event
from campaigns.actions.revisions import revision
from campaigns.history import ledger
from campaigns.models import Bout, CharacterRevision, Check
from campaigns.state import CampaignState, CharacterState, spans
from campaigns.wording.lists import head_count


def retire(context: ActionContext, people: Sequence[CharacterState], note: Note = NO_NOTE) -> None:
    leaving = [person for person in people if not person.archived]
    if not leaving:
        raise Refused("They are in the archive already.")
    lines = careers(context.state, leaving)
    event = roster_event(context, leaving, note)
    gone = [person.moved(None, archived=True) for person in leaving]
    retired = CharacterRevision.Change.RETIRED
    context.write(revision(event, person, retired, lines[person.id]) for person in gone)


def careers(state: CampaignState, people: Sequence[CharacterState]) -> dict[int, str]:
    """By id, such as "78 jumps, 31 bouts, Void score 76 → 12". As secret as their dice."""
    ids = [person.id for person in people]
    played = _jumps_played(state, ids)
    everyone = spans.read(state.bouts().filter(character__in=ids), state.head, 0)
    first_scores = ledger.starting_scores(ids, state.head)
    lines = {}
    for person in people:
        jumps = max(person.void_checks, person.jumps_before + played[person.id])
        theirs = everyone.get(person.id, [])
        bouts = sum(1 for span in theirs if span.level and span.cause != Bout.Cause.TREATED)
        parts = [head_count(jumps, "jump", "jumps"), head_count(bouts, "bout", "bouts")]
        if state.rules.void_sickness and person.score:
            parts.append(_decay(first_scores.get(person.id), person.score))
        lines[person.id] = ", ".join(parts)
    return lines


def _jumps_played(state: CampaignState, ids: list[int]) -> Counter[int]:
    """By person, the number of jumps at whose start they checked, after corrections."""
    starts = state.events().jump_starts().values("id")
    checks = Check.objects.filter(character__in=ids, occasion__in=starts).as_of(state.head)
    rows = checks.values_list("character_id", "occasion", "track", "outcome")
    latest = {(who, occasion, track): outcome for who, occasion, track, outcome in rows}
    made = {key[:2] for key, outcome in latest.items() if outcome != Check.Outcome.REMOVED}
    return Counter(who for who, _ in made)


def _decay(first: int | None, last: int) -> str:
    if first in (None, last):
        return f"Void score {last}"
    return f"Void score {first} → {last}"
