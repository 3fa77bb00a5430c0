"""Quit, on the first page. Closing a Windows console would kill Jumpsick before its last backup."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from campaigns.server import running, tunnel, visitors
from campaigns.views import pages
from campaigns.web import errors


def is_offered(request: HttpRequest) -> bool:
    """Behind a proxy, everyone might seem to be on this machine."""
    return not settings.PUBLIC_URL and visitors.is_this_machine(request)


@require_http_methods(["GET", "HEAD", "POST"])
def quit_jumpsick(request: HttpRequest) -> HttpResponse:
    if not is_offered(request):
        raise Http404
    if request.method != "POST":
        return pages.dialog(request, None, "quitting/question.html", {})
    had_remote_link = tunnel.stop_before_quitting()
    if not running.stop():
        advice = "It was started with --dev or --workers. Press Ctrl-C in its window."
        return errors.page(409, "Jumpsick cannot be stopped from here", advice)
    return pages.page(request, None, "quitting/page.html", {"had_remote_link": had_remote_link})
