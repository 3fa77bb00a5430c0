"""Copy for chat: the players' copy of the latest jump, of what to roll, or of a recap."""

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase

from campaigns import history
from campaigns.access.viewer import Viewer
from campaigns.log import chat, post
from campaigns.state import ShipState
from campaigns.views import pages, paper
from campaigns.views.paper import LogCopy

JUMPS_IN_A_PLAYERS_RECAP = 2


def log_for_chat(request: HttpRequest, viewer: Viewer, copy: LogCopy) -> HttpResponseBase:
    """A page with the text in a field. copy.js copies it from there, if the browser allows."""

    def page(text: str, *, leaves_out_held: bool = False) -> HttpResponse:
        context = {
            "text": text,
            "leaves_out_held": leaves_out_held,
            "includes_held": viewer.is_referee and viewer.campaign.held and not leaves_out_held,
            "back_url": paper.log_url(viewer, copy),
        }
        if viewer.is_referee:
            return pages.dialog(request, viewer, "log/chat.html", context)
        return pages.page(request, viewer, "log/chat.html", context)

    def recap(viewer: Viewer, copy: LogCopy) -> HttpResponse:
        text = chat.recap(copy.visibility, _recapped(viewer, copy), viewer.campaign.name)
        return page(text, leaves_out_held=viewer.is_referee and viewer.campaign.held)

    check = request.GET.get("check")
    if check == "last":
        return page(post.latest_jump(copy.visibility, _ship(copy)))
    if check == "next" and viewer.is_referee:  # Who will roll tells which ships have joined.
        return page(post.what_to_roll(copy.visibility, _ship(copy)))
    if not paper.is_long(viewer, _recapped(viewer, copy)):
        return recap(viewer, copy)
    return paper.respond(request, viewer, copy, recap, paper.HTML)


def _ship(copy: LogCopy) -> ShipState:
    """The ship that was chosen, or else the one that last made a check."""
    state = copy.visibility.state
    if copy.selection.ship_id:
        return state.ships[copy.selection.ship_id]
    return max(
        state.ships.values(), key=lambda ship: [each.pk for each in state.crew_checks(ship)[-1:]]
    )


def _recapped(viewer: Viewer, copy: LogCopy) -> history.Selection:
    """The part of the log chosen, or else the latest session. Players get the last few jumps."""
    chosen = copy.wanted.cleaned_data
    selection = copy.selection
    is_whole = "whole" in copy.wanted.data
    if is_whole or any(chosen[name] for name in ("session", "ship", "who", "first", "last")):
        return selection
    for session in copy.wanted.sessions.values():
        if session.after < selection.last:
            return selection.of_session(copy.visibility.state, session)
    latest, _ = selection.page(0, JUMPS_IN_A_PLAYERS_RECAP)
    return latest
