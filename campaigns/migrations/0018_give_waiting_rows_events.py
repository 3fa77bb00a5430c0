from typing import Any

from django.db import migrations
from django.db.models import Q

from campaigns.migrations import _reasons

HOUR = 3600


def store_facts(apps: Any, _: Any) -> None:
    checks = apps.get_model("campaigns", "Check").objects
    checks.exclude(shared_phone=None).update(by_a_friend=True)
    revisions = apps.get_model("campaigns", "CharacterRevision").objects
    for revision in revisions.filter(Q(event__kind="discard") | Q(archived=True)).select_related(
        "event"
    ):
        _reasons.give_reason(revision, revision.event.kind)
        revision.save(update_fields=["change", "detail"])


def find_planned_ports(apps: Any, _: Any) -> None:
    """An arrival used to take whichever port of the route had its name."""
    Jump = apps.get_model("campaigns", "Jump")
    for campaign in apps.get_model("campaigns", "Campaign").objects.all():
        names = {port.name.casefold(): port.name for port in campaign.ports.order_by("id")}
        jumps = Jump.objects.filter(event__campaign=campaign)
        for destination in set(jumps.values_list("destination", flat=True)):
            if port := names.get(destination.casefold()):
                jumps.filter(destination=destination).update(planned_port=port)


def give_events(apps: Any, _: Any) -> None:
    """Each request and roll joins an event that is there already."""
    for campaign in apps.get_model("campaigns", "Campaign").objects.all():
        _move_requests(apps, campaign)
        _move_rolls(apps, campaign)
        kept = campaign.roll_requests.count() + campaign.player_rolls.count()
        campaign.records += kept + campaign.typed_values.count()
        campaign.side_stamp += kept
        campaign.save()


def _event_for(campaign: Any, row: Any, earliest: int) -> int | None:
    """The last one that is in force and comes before the row's end, but none before `earliest`."""
    events = campaign.events.filter(id__lte=max(campaign.head, earliest), id__gte=earliest)
    if row.ended_by_id:
        action = campaign.events.filter(id__lte=row.ended_by_id, joined=False).latest("id")
        # A skip, or a jump in one click, could use several in a row.
        events = events.filter(id__lt=action.pk if action.pk > earliest else row.ended_by_id)
    event = events.order_by("id").last()
    return event.pk if event else None


def _move_requests(apps: Any, campaign: Any) -> None:
    ships = apps.get_model("campaigns", "Ship").objects.filter(campaign=campaign).in_bulk()
    jumps = apps.get_model("campaigns", "Jump").objects.order_by("id")
    earliest = 0
    for request in campaign.roll_requests.order_by("id"):
        ship = ships.get(request.old_ship)
        event = ship and _event_for(campaign, request, max(earliest, ship.event_id))
        leg = event and jumps.filter(ship=ship, event_id__lte=event).last()
        fits = bool(leg and leg.under_way) != (request.step == "entry")
        if request.cancelled or not event or not fits:
            request.delete()
            continue
        request.ship = ship
        request.event_id = event
        request.save()
        _keep_terms(campaign, request)
        if request.ended_by_id is None:  # Any later one was waiting behind it, unseen.
            campaign.roll_requests.filter(id__gt=request.pk).delete()
            return
        earliest = request.ended_by_id


def _keep_terms(campaign: Any, request: Any) -> None:
    """They are now what is typed in the panel."""
    boxes = {"origin": request.origin, "destination": request.destination, "note": request.note}
    if request.note_public:
        boxes["note_public"] = "on"
    if request.seconds is not None:
        hours, rest = divmod(request.seconds, HOUR)
        boxes["seconds"] = f"{request.seconds} s" if rest else f"{hours} h"
    whose = {"ship": request.ship, "event_id": request.event_id, "ended_by_id": request.ended_by_id}
    for name, text in boxes.items():
        if text:
            campaign.typed_values.create(name=name, text=text, **whose)


def _move_rolls(apps: Any, campaign: Any) -> None:
    characters = apps.get_model("campaigns", "Character").objects.filter(campaign=campaign)
    earliest = dict(characters.values_list("id", "event_id"))
    for roll in campaign.player_rolls.order_by("id"):
        who = roll.old_character
        if who not in earliest:  # Their arrival was undone for good.
            roll.delete()
            continue
        roll.character_id = who
        roll.event_id = _event_for(campaign, roll, earliest[who])
        if roll.event_id is None:  # It was rolled after an undo, and used sooner than the last.
            roll.event_id = _event_for(campaign, roll, characters.get(pk=who).event_id)
        roll.jump_dice = roll.dice.get("jump", "")
        roll.void_dice = roll.dice.get("void", "")
        roll.save()
        earliest[who] = max(earliest[who], roll.ended_by_id or 0)


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0017_waiting_rows"),
    ]

    operations = [
        migrations.RunPython(store_facts, migrations.RunPython.noop),
        migrations.RunPython(find_planned_ports, migrations.RunPython.noop),
        migrations.RunPython(give_events, migrations.RunPython.noop),
    ]
