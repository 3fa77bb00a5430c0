"""The before-and-after table of a skip ahead."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.access.viewer import Viewer
from campaigns.reports.skip_table import skip_table
from campaigns.views import pages


@require_safe
def skipped(request: HttpRequest, viewer: Viewer, skip: int) -> HttpResponse:
    table = skip_table(viewer.visibility(), viewer.find_skip(skip).pk)
    context = {"table": table, "rules": viewer.state.rules}
    return pages.dialog(request, viewer, "skipped.html", context)
