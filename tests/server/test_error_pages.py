import errno

import pytest
from django.conf import settings
from django.urls import reverse

from campaigns.web import errors, routes

HOME = "Go to your campaigns"


def while_handling(error, request):
    try:
        raise error
    except type(error):
        return errors.server_error(request)


def every_error_page(request):
    responses = [
        errors.bad_request(request, ValueError()),
        errors.forbidden(request),
        errors.not_found(request),
        errors.too_big(request.path, 413),
        errors.no_room_for_upload(request.path),
        while_handling(ValueError(), request),
        while_handling(OSError(errno.ENOSPC, "full"), request),
    ]
    return [response.text for response in responses]


@pytest.mark.parametrize("path", ["/p/abc/", "/p/abc/nowhere/", "/p/mis-typed/", "/p/"])
def test_players_are_shown_neither_the_referees_home_nor_the_data_folder(rf, path):
    for page in every_error_page(rf.get(path)):
        assert HOME not in page
        assert settings.DATA_DIR.name not in page


def test_the_referee_is_shown_both(rf):
    pages = every_error_page(rf.get(reverse("referee:dashboard", args=[1])))
    assert all(HOME in page for page in pages)
    assert settings.DATA_DIR.name in pages[-1]


def test_routes_are_recognised_without_a_resolver_match():
    assert routes.is_stream(reverse("referee:stream", args=[1]))
    assert routes.is_stream(reverse("player:stream", args=["abc"]))
    assert not routes.is_stream(reverse("player:log", args=["abc"]))
    assert routes.is_campaign_upload(reverse("restore"))
    assert not routes.is_campaign_upload(reverse("unbin", args=[1]))
