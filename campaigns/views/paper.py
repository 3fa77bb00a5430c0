"""Printouts and downloads: the players' copy, unless the referee's is asked for."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from campaigns import history
from campaigns.access.policies import View
from campaigns.access.viewer import Viewer
from campaigns.csv_output import csv_lines
from campaigns.forms.queries import LogFilter
from campaigns.log import markdown, spreadsheet
from campaigns.log.formatter import Chapter, in_parts, with_sessions_marked
from campaigns.log.recap import Recap
from campaigns.log.route_flown import routes_flown
from campaigns.log.stopped import where_we_stopped
from campaigns.screens.phone import pushed_page
from campaigns.screens.timeline import party
from campaigns.state.visibility import Visibility, after_reveal
from campaigns.views import downloads
from campaigns.web import errors
from campaigns.wording import rules_text
from campaigns.wording.lists import listed

HTML = "text/html; charset=utf-8"
# Where a printout's template is cut, for its pieces to go in. No escaped text can contain it.
PIECES = SafeString("<!-- pieces -->")
MOST_SHIPS_NAMED = 4


def referees_copy(request: HttpRequest, viewer: Viewer) -> bool:
    return viewer.is_referee and request.GET.get("copy") == "referee"


def printed(
    viewer: Viewer,
    visibility: Visibility,
    template: str,
    context: dict[str, Any],
    pieces: Iterable[str],
) -> Iterator[bytes]:
    """Render a template around `pieces`. Back leads to the log, unless `back_url` is given."""
    rules = visibility.state.rules
    frame = {
        "links": viewer.links,
        "pieces": PIECES,
        "back_url": viewer.url("log"),
        "campaign_name": viewer.campaign.name,
        "copy": _whose(visibility),
        "is_referees": not visibility.for_players,
        "edition": rules.edition.name,
        "sicknesses": rules_text.sicknesses(rules),
        "options": rules_text.options(rules),
        "house_rules": rules_text.house_rules(rules),
    }
    if not viewer.is_referee:
        frame["seen"] = pushed_page.front(viewer.campaign).digest
    top, bottom = render_to_string(template, frame | context).split(PIECES)
    for text in chain([top], pieces, [bottom]):
        yield text.encode()


def of_log(
    render: Callable[[HttpRequest, Viewer, LogFilter], HttpResponseBase],
    *,
    players_only: bool = False,
) -> View:
    @require_safe
    def view(request: HttpRequest, viewer: Viewer) -> HttpResponseBase:
        for_players = players_only or not referees_copy(request, viewer)
        visibility = viewer.visibility(for_players=for_players)
        if players_only and viewer.is_referee and request.GET.get("check") in ("last", "next"):
            # Pasting a held check is the referee's way of reading it aloud before Reveal.
            visibility = after_reveal(viewer.campaign)
        wanted = LogFilter(request.GET, viewer, visibility)
        if not wanted.is_valid():
            advice = f"{wanted.problem()} Go back and choose again."
            return errors.page(400, "That part of the log cannot be shown", advice, home=False)
        return render(request, viewer, wanted)

    return view


def respond(
    request: HttpRequest,
    viewer: Viewer,
    wanted: LogFilter,
    write: Callable[[Viewer, LogFilter], Iterable[bytes]],
    content_type: str,
) -> HttpResponseBase:
    stamp = viewer.campaign.stamp

    def pieces() -> Iterable[bytes]:
        if viewer.campaign.stamp == stamp:
            return write(viewer, wanted)
        # The campaign changed while this was queued.
        visibility = viewer.visibility(for_players=wanted.visibility.for_players)
        afresh = LogFilter(request.GET, viewer, visibility)
        if not afresh.is_valid():
            raise Http404
        return write(viewer, afresh)

    return downloads.respond(viewer, pieces, content_type, long=is_long(viewer, wanted.selection))


def is_long(viewer: Viewer, selection: history.Selection) -> bool:
    return downloads.is_long(viewer, selection.count_jumps(up_to=downloads.MOST_AT_ONCE))


def printed_log(request: HttpRequest, viewer: Viewer, wanted: LogFilter) -> HttpResponseBase:
    return respond(request, viewer, wanted, _write_printout, HTML)


def log_csv(request: HttpRequest, viewer: Viewer, wanted: LogFilter) -> HttpResponseBase:
    response = respond(request, viewer, wanted, _write_csv, downloads.CSV)
    return downloads.as_file(response, _title(viewer, wanted), "csv")


def log_markdown(request: HttpRequest, viewer: Viewer, wanted: LogFilter) -> HttpResponseBase:
    response = respond(request, viewer, wanted, _write_markdown, "text/markdown; charset=utf-8")
    return downloads.as_file(response, _title(viewer, wanted), "md")


def _write_printout(viewer: Viewer, wanted: LogFilter) -> Iterator[bytes]:
    rules = wanted.visibility.state.rules
    recap = Recap(rules)
    chapters = with_sessions_marked(_chapters(wanted, recap))
    first = list(islice(chapters, 1))  # Read one chapter now, as the heading needs its date.
    stopped = where_we_stopped(wanted.visibility, wanted.selection)
    since = stopped.date
    if recap.since is not None:
        since = rules.date(recap.since)
    ships = [group.name for group in stopped.groups if group.place]
    context = {
        "back_url": log_url(viewer, wanted),
        "description": wanted.description(),
        "ships": listed(ships, MOST_SHIPS_NAMED) if ships else "",
        "since": since,
        "is_empty": not first,
        "stopped": stopped,
        "timelines": party.for_paper(wanted.visibility, wanted.selection),
    }

    def pieces() -> Iterator[str]:
        for chapter in chain(first, chapters):
            for part in in_parts(chapter):
                yield render_to_string("log/chapter.html", {"chapter": part})
        if first:
            routes = routes_flown(wanted.visibility.state, recap.legs, recap.until)
            opening = {"summary": recap.summary, "routes": routes}
            yield render_to_string("paper/summary.html", opening)

    return printed(viewer, wanted.visibility, "paper/log.html", context, pieces())


def _chapters(wanted: LogFilter, recap: Recap | None = None) -> Iterator[Chapter]:
    formatter = wanted.formatter()
    for section in history.sections(
        wanted.visibility, wanted.selection, every_roll=formatter.every_roll
    ):
        if recap:
            recap.add(section)
        yield formatter.chapter(section)


def _write_csv(viewer: Viewer, wanted: LogFilter) -> Iterator[bytes]:
    selection = replace(wanted.selection, keeps_every_clock_move=True)
    sections = history.sections(wanted.visibility, selection, every_roll=True)
    return csv_lines(spreadsheet.rows(wanted.visibility, sections))


def _write_markdown(viewer: Viewer, wanted: LogFilter) -> Iterator[bytes]:
    stopped = where_we_stopped(wanted.visibility, wanted.selection)
    gap = ""
    for block in markdown.blocks(_title(viewer, wanted), _chapters(wanted), stopped):
        yield f"{gap}{block}\n".encode()
        gap = "\n"


def log_url(viewer: Viewer, wanted: LogFilter) -> str:
    chosen = wanted.as_query()
    if chosen:
        return f"{viewer.url('log')}?{chosen.urlencode()}"
    return viewer.url("log")


def _whose(visibility: Visibility) -> str:
    if visibility.for_players:
        return "Players’ copy"
    return "Referee’s copy"


def _title(viewer: Viewer, wanted: LogFilter) -> str:
    parts = (f"{viewer.campaign.name} log", wanted.description(), _whose(wanted.visibility))
    return ", ".join(filter(None, parts))
