"""Printouts, downloads and chat text: the players' copy, unless the referee's is asked for."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from campaigns.access.policies import View
from campaigns.access.viewer import Viewer
from campaigns.forms.queries import LogFilter
from campaigns.live import phone
from campaigns.reports import log, rules_text
from campaigns.reports.log import chat, markdown, spreadsheet
from campaigns.reports.log.recap import Recap
from campaigns.reports.log.stopped import where_we_stopped
from campaigns.reports.log.story import with_sessions_marked
from campaigns.reports.visibility import Visibility
from campaigns.templatetags.links import Links
from campaigns.text.spreadsheet import to_csv
from campaigns.views import pages
from campaigns.web import errors

JUMPS_IN_A_PLAYERS_RECAP = 2


class Copy(NamedTuple):
    """A part of the log, for one audience."""

    visibility: Visibility
    selection: log.Selection
    wanted: LogFilter


def referees_copy(request: HttpRequest, viewer: Viewer) -> bool:
    return viewer.is_referee and request.GET.get("copy") == "referee"


def printed(
    viewer: Viewer, visibility: Visibility, template: str, context: dict[str, Any]
) -> HttpResponse:
    """The context may give a `back_url`. Without one, Back leads to the log."""
    rules = visibility.state.rules
    frame = {
        "links": Links(viewer.namespace, viewer.key),
        "back_url": viewer.url("log"),
        "campaign_name": viewer.campaign.name,
        "copy": _whose(visibility),
        "edition": rules.edition.name,
        "sicknesses": rules_text.sicknesses(rules),
        "options": rules_text.options(rules),
        "house_rules": rules_text.house_rules(rules),
    }
    if not viewer.is_referee:
        frame["seen"] = phone.front(viewer.campaign).digest
    return HttpResponse(render_to_string(template, frame | context))


def of_log(
    render: Callable[[HttpRequest, Viewer, Copy], HttpResponse], *, players_only: bool = False
) -> View:
    @require_safe
    def view(request: HttpRequest, viewer: Viewer) -> HttpResponse:
        for_players = players_only or not referees_copy(request, viewer)
        visibility = viewer.visibility(for_players=for_players)
        wanted = LogFilter(request.GET, viewer, visibility)
        if not wanted.is_valid():
            advice = f"{wanted.problem()} Go back and choose again."
            return errors.page(400, "That part of the log cannot be shown", advice, home=False)
        selection = wanted.selection(visibility.state.head)
        return render(request, viewer, Copy(visibility, selection, wanted))

    return view


def printed_log(request: HttpRequest, viewer: Viewer, copy: Copy) -> HttpResponse:
    rules = copy.visibility.state.rules
    story = copy.wanted.story()
    recap = Recap(rules, lambda who: who.name)
    chapters = []
    for section in log.sections(copy.visibility, copy.selection, every_roll=story.every_roll):
        recap.add(section)
        chapters.append(story.chapter(section))
    stopped = where_we_stopped(copy.visibility, copy.selection)
    since = stopped.date
    if recap.since is not None:
        since = rules.date(recap.since)
    context = {
        "back_url": _log_url(viewer, copy),
        "description": copy.wanted.description(),
        "ships": [company.name for company in stopped.companies if company.place],
        "since": since,
        "summary": recap.summary,
        "chapters": list(with_sessions_marked(chapters)),
        "stopped": stopped,
    }
    return printed(viewer, copy.visibility, "paper/log.html", context)


def log_csv(request: HttpRequest, viewer: Viewer, copy: Copy) -> HttpResponse:
    sections = log.sections(copy.visibility, copy.selection, every_roll=True)
    content = to_csv(spreadsheet.rows(copy.visibility, sections))
    return pages.download(content, "text/csv; charset=utf-8", _title(viewer, copy), "csv")


def log_markdown(request: HttpRequest, viewer: Viewer, copy: Copy) -> HttpResponse:
    story = copy.wanted.story()
    sections = log.sections(copy.visibility, copy.selection, every_roll=story.every_roll)
    stopped = where_we_stopped(copy.visibility, copy.selection)
    title = _title(viewer, copy)
    blocks = markdown.blocks(title, map(story.chapter, sections), stopped)
    content = "\n\n".join(blocks) + "\n"
    return pages.download(content.encode(), "text/markdown; charset=utf-8", title, "md")


def log_for_chat(request: HttpRequest, viewer: Viewer, copy: Copy) -> HttpResponse:
    """The text in a box. A script takes it from there, where the clipboard is allowed."""
    if request.GET.get("check") == "last":
        text = chat.last_check(copy.visibility, copy.selection)
    else:
        text = chat.recap(copy.visibility, _recapped(viewer, copy), viewer.campaign.name)
    context = {"text": text, "back_url": _log_url(viewer, copy)}
    if viewer.is_referee:
        return pages.dialog(request, viewer, "chat.html", context)
    return pages.page(request, viewer, "chat.html", context)


def _recapped(viewer: Viewer, copy: Copy) -> log.Selection:
    """What was chosen, or else the latest game session. Players know of none."""
    chosen = copy.wanted.cleaned_data
    selection = copy.selection
    if chosen["session"] or chosen["first"] or chosen["last"]:
        return selection
    for session in copy.wanted.sessions.values():
        if session.after < selection.last:
            return selection.since_session(session)
    latest, _ = selection.page(0, JUMPS_IN_A_PLAYERS_RECAP)
    return latest


def _log_url(viewer: Viewer, copy: Copy) -> str:
    chosen = copy.wanted.address()
    if chosen:
        return f"{viewer.url('log')}?{chosen.urlencode()}"
    return viewer.url("log")


def _whose(visibility: Visibility) -> str:
    if visibility.for_players:
        return "Players’ copy"
    return "Referee’s copy"


def _title(viewer: Viewer, copy: Copy) -> str:
    parts = (f"{viewer.campaign.name} log", copy.wanted.description(), _whose(copy.visibility))
    return ", ".join(filter(None, parts))
