"""“Last time”: the recap with which the dashboard opens after a break of days."""

from dataclasses import replace
from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from campaigns.models import Campaign, GameSession, prepared
from campaigns.reports import log
from campaigns.reports.log.entry import NOTE, Entry
from campaigns.reports.log.recap import Recap
from campaigns.reports.log.stopped import in_words, where_we_stopped
from campaigns.reports.visibility import Visibility
from campaigns.state import ShipState

BREAK = timedelta(days=2)
MOST_JUMPS = 10  # Of a session, which otherwise might be the whole campaign.
MOST_NOTES = 5


class LastTime(NamedTuple):
    session: str
    summary: str
    notes: list[tuple[str, bool]]  # Each with whether it is private.
    date: str
    place: str
    unwell: list[str]
    hidden: list[str]  # Those of the unwell who are not to be read aloud.


def last_time(visibility: Visibility, campaign: Campaign, ship: ShipState) -> LastTime | None:
    if campaign.played_at is None or timezone.now() - campaign.played_at < BREAK:
        return None
    if ship.last is None:
        return None
    state = visibility.state
    selection = log.Selection(campaign.pk, state.head)
    name = ""
    session = prepared.last(GameSession, campaign_id=campaign.pk, after__lt=state.head)
    if session:
        name = session.name
        selection = selection.since_session(session)
    selection = replace(selection, ship_id=ship.id)
    latest, _ = selection.page(0, MOST_JUMPS)

    recap = Recap(state.rules, lambda who: who.spoken_name)
    noted: list[Entry] = []
    for section in log.sections(visibility, latest):
        recap.add(section)
        noted += [entry for entry in section.entries if entry.kind == NOTE]
    notes = [(entry.note, entry.private) for entry in noted[-MOST_NOTES:]]

    stopped = where_we_stopped(visibility, selection)
    found = LastTime(name, recap.summary, notes, stopped.date, "", [], [])
    for company in stopped.companies:
        found = found._replace(place=company.place)
        for each in company.named:
            if each.symptoms and each.who.spoken_name:
                found.unwell.append(f"{each.who.spoken_name}: {in_words(each)}.")
            elif each.symptoms:
                found.hidden.append(f"{each.who.name}: {in_words(each)}.")
        found.unwell.extend(company.counts)
    return found
