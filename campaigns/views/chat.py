"""Copy for chat: the players' copy of the latest jump, of what to roll, or of a recap."""

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase

from campaigns import history
from campaigns.access.viewer import Viewer
from campaigns.forms.queries import LogFilter
from campaigns.log import chat, post
from campaigns.state import ShipState
from campaigns.views import pages, paper

JUMPS_IN_A_PLAYERS_RECAP = 2


def log_for_chat(request: HttpRequest, viewer: Viewer, wanted: LogFilter) -> HttpResponseBase:
    """A page with the text in a field. copy.js copies it from there, if the browser allows."""

    def page(text: str, *, leaves_out_held: bool = False) -> HttpResponse:
        context = {
            "text": text,
            "leaves_out_held": leaves_out_held,
            "includes_held": viewer.is_referee and viewer.campaign.held and not leaves_out_held,
            "back_url": paper.log_url(viewer, wanted),
        }
        if viewer.is_referee:
            return pages.dialog(request, viewer, "log/chat.html", context)
        return pages.page(request, viewer, "log/chat.html", context)

    def recap(viewer: Viewer, wanted: LogFilter) -> HttpResponse:
        text = chat.recap(wanted.visibility, _recapped(viewer, wanted), viewer.campaign.name)
        return page(text, leaves_out_held=viewer.is_referee and viewer.campaign.held)

    check = request.GET.get("check")
    if check == "last":
        return page(post.latest_jump(wanted.visibility, _ship(wanted)))
    if check == "next" and viewer.is_referee:  # Who will roll tells which ships have joined.
        return page(post.what_to_roll(wanted.visibility, _ship(wanted)))
    if not paper.is_long(viewer, _recapped(viewer, wanted)):
        return recap(viewer, wanted)
    return paper.respond(request, viewer, wanted, recap, paper.HTML)


def _ship(wanted: LogFilter) -> ShipState:
    """The ship that was chosen, or else the one that last made a check."""
    state = wanted.visibility.state
    if wanted.selection.ship_id:
        return state.ships[wanted.selection.ship_id]
    return max(
        state.ships.values(), key=lambda ship: [each.pk for each in state.crew_checks(ship)[-1:]]
    )


def _recapped(viewer: Viewer, wanted: LogFilter) -> history.Selection:
    """The part of the log chosen, or else the latest session. Players get the last few jumps."""
    chosen = wanted.cleaned_data
    selection = wanted.selection
    is_whole = "whole" in wanted.data
    if is_whole or any(chosen[name] for name in ("session", "ship", "who", "first", "last")):
        return selection
    for session in wanted.sessions.values():
        if session.after < selection.last:
            return selection.of_session(wanted.visibility.state, session)
    latest, _ = selection.page(0, JUMPS_IN_A_PLAYERS_RECAP)
    return latest
