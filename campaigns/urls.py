"""Every route, each wrapped in the policy that says who may use it."""

from django.urls import include, path, re_path, register_converter
from django.urls.converters import IntConverter, StringConverter

from campaigns.access import View, any_referee, anyone, its_referee, with_link
from campaigns.actions import crew as crew_actions
from campaigns.actions import history
from campaigns.forms import campaign, crew, jumps, rules, rulings
from campaigns.views import campaigns, dashboard, log, paper, people, players, roster, site
from campaigns.views.acting import amend, ask


class TrackConverter(StringConverter):
    regex = "jump|void"


class JumpNumberConverter(IntConverter):
    regex = "[0-9]{1,9}"


register_converter(TrackConverter, "track")
register_converter(JumpNumberConverter, "jump")

# Pages that referee and players both have, each through their own lens.
shared: dict[str, View] = {
    "crew/<slug:uid>/": people.character,
    "crew/<slug:uid>/print/": people.printed_career,
    "voyage/<slug:ship>/<jump:number>/": log.voyage,
    "log/": log.log,
    "log/print/": paper.of_log(paper.printed_log),
    "log/csv/": paper.of_log(paper.log_csv),
    "log/markdown/": paper.of_log(paper.log_markdown),
    "stream/": players.stream,
}

phones: dict[str, View] = {**shared, "": players.front}

referees: dict[str, View] = {
    **shared,
    "sheet/": dashboard.sheet,
    "jump/": dashboard.jump,
    "jump/change/": ask(jumps.ReplotForm),
    "jump/close/": ask(jumps.CloseForm),
    "clock/": dashboard.move_clock,
    "undo/": dashboard.button(history.undo),
    "redo/": dashboard.button(history.redo),
    "reveal/": dashboard.button(history.reveal),
    "dms/": dashboard.button(crew_actions.roll_personal_dms),
    "rules/": ask(rules.RulesForm),
    "rename/": ask(campaign.RenameCampaignForm),
    "ships/add/": ask(campaign.ShipForm),
    "ships/edit/": ask(campaign.ShipForm, lambda request, seat: {"ship": seat.ship}),
    "add/": ask(crew.CharacterForm),
    "passengers/": ask(crew.PassengersForm),
    "move/": ask(crew.MoveForm, lambda request, seat: {"place": request.GET.get("place", "")}),
    "roster/": roster.bring_in,
    "roster/csv/": roster.download,
    "roster/template/": roster.template,
    "crew/<slug:uid>/menu/": people.menu,
    "crew/<slug:uid>/edit/": ask(crew.CharacterForm),
    "crew/<slug:uid>/exempt/": ask(crew.ExemptForm),
    "crew/<slug:uid>/move/": ask(crew.MoveForm),
    "crew/<slug:uid>/score/": ask(rulings.ScoreForm),
    "crew/<slug:uid>/impose/<track:track>/": ask(rulings.ImposeForm),
    "crew/<slug:uid>/treat/<track:track>/": ask(rulings.TreatForm),
    "crew/<slug:uid>/correct/<int:event>/": ask(rulings.CorrectionForm),
    "crew/<slug:uid>/override/<int:event>/<track:track>/": ask(rulings.OverrideForm),
    "crew/<slug:uid>/show/": amend(people.show),
    "crew/<slug:uid>/unmask/": amend(people.unmask),
    "sessions/start/": amend(log.start_session, then="log/"),
    "sessions/<int:session>/": ask(campaign.SessionForm),
    "notes/<int:event>/": ask(campaign.NoteForm),
    "players/": players.joining,
    "players/link/": amend(players.change_link, then="players/"),
    "download/": campaigns.download,
    "bin/": campaigns.bin_or_restore,
}

urlpatterns = [
    path("", any_referee(campaigns.home), name="home"),
    path("demo/", any_referee(campaigns.load_demo), name="demo"),
    path("restore/", any_referee(campaigns.upload), name="restore"),
    path("signin/", anyone(site.signin), name="signin"),
    path("signout/", anyone(site.signout), name="signout"),
    path("help/", anyone(site.manual), name="help"),
    path("help/<slug:page>/", anyone(site.manual), name="manual"),
    path("healthz", anyone(site.health)),
    path("empty", anyone(site.empty)),
    re_path(
        r"^p/(?P<code>[0-9A-Za-z]{1,32})/",
        include([path(route, with_link(view)) for route, view in phones.items()]),
    ),
    path("c/<int:pk>/", its_referee(dashboard.dashboard), name="dashboard"),
    path(
        "c/<int:pk>/", include([path(route, its_referee(view)) for route, view in referees.items()])
    ),
    path("bin/<int:pk>/restore/", its_referee(campaigns.bin_or_restore, in_bin=True), name="unbin"),
    path("bin/<int:pk>/delete/", its_referee(campaigns.destroy, in_bin=True), name="destroy"),
]

handler400 = "campaigns.trouble.bad_request"
handler403 = "campaigns.trouble.forbidden"
handler404 = "campaigns.trouble.not_found"
handler500 = "campaigns.trouble.server_error"
