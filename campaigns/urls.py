"""Every route, each with a name and wrapped in the policy that says who may use it."""

from django.urls import URLPattern, include, path, register_converter
from django.urls.converters import IntConverter, StringConverter

from campaigns.access.policies import (
    View,
    any_referee,
    anyone,
    its_referee,
    with_link,
    with_link_to_roll,
)
from campaigns.actions import hold, personal_dms, roll_requests, undo_redo
from campaigns.forms import campaign, change_jump, rules, rulings, secrets
from campaigns.forms.attendance import AttendanceForm
from campaigns.forms.change_result import ChangeResultForm
from campaigns.forms.crew import CharacterForm, ExemptForm, PassengersForm
from campaigns.forms.link import ReplaceLinkForm
from campaigns.forms.log import LogNoteForm, NoteForm, SessionForm, StartSessionForm
from campaigns.forms.modifiers import ModifiersForm
from campaigns.forms.move import MoveForm
from campaigns.forms.port_call import PortCallForm
from campaigns.forms.retirement import RetireForm, RetireVeteransForm
from campaigns.forms.route import RouteForm
from campaigns.forms.ship import ShipForm
from campaigns.forms.skip_ahead import SkipAheadForm
from campaigns.forms.squadron import JoinForm, PartForm
from campaigns.views import (
    character,
    character_menu,
    chat,
    connecting,
    crew,
    dashboard,
    devices,
    home,
    log,
    paper,
    phone,
    phone_rolls,
    players,
    quitting,
    remote_players,
    roster,
    site,
    skip_table,
    stream,
    table,
    timeline,
    voyage,
)
from campaigns.views.generic import dashboard_if_gone, form_view, post_view
from campaigns.views.route import preview_route


class TrackConverter(StringConverter):
    regex = "jump|void"


class JumpNumberConverter(IntConverter):
    regex = "[0-9]{1,9}"


class IdConverter(IntConverter):
    regex = "[0-9]{1,18}"  # A longer number would overflow the database's.


class LinkCodeConverter(StringConverter):
    regex = "[0-9A-Za-z]{1,32}"


register_converter(TrackConverter, "track")
register_converter(JumpNumberConverter, "jump")
register_converter(IdConverter, "id")
register_converter(LinkCodeConverter, "code")


def referee_path(route: str, view: View, name: str) -> URLPattern:
    return path(route, its_referee(view), name=name)


def player_path(route: str, view: View, name: str) -> URLPattern:
    return path(route, with_link(view), name=name)


# Pages that the referee and the players both have. Each sees what their Visibility allows.
shared_routes: list[tuple[str, View, str]] = [
    ("crew/<slug:uid>/", character.character, "character"),
    ("crew/<slug:uid>/print/", character.printed_career, "print_career"),
    ("timelines/", timeline.timelines, "timelines"),
    ("voyage/<slug:ship>/<jump:number>/", voyage.voyage, "voyage"),
    ("log/", log.log, "log"),
    ("log/print/", paper.of_log(paper.printed_log), "print_log"),
    ("log/csv/", paper.of_log(paper.log_csv), "log_csv"),
    ("log/markdown/", paper.of_log(paper.log_markdown), "log_markdown"),
    ("log/chat/", paper.of_log(chat.log_for_chat, players_only=True), "log_for_chat"),
    ("stream/", stream.stream, "stream"),
]

player_patterns = [
    player_path("", phone.front, "front"),
    player_path("screen/", table.table_screen, "screen"),
    player_path("poll/", stream.poll, "poll"),
    path("roll/", with_link_to_roll(phone_rolls.roll), name="roll"),
    *(player_path(*route) for route in shared_routes),
]

referee_patterns = [
    referee_path("", dashboard.dashboard, "dashboard"),
    # Before the shared routes, where "change" would be taken for a character's id.
    referee_path("crew/change/", crew.change_crew, "change_crew"),
    *(referee_path(route, dashboard_if_gone(view), name) for route, view, name in shared_routes),
    # Jumps and the clock.
    referee_path("jump/", dashboard.jump, "jump"),
    referee_path("jump/typed/", dashboard.keep_typed, "keep_typed"),
    referee_path("jump/change/", form_view(change_jump.ReplotForm), "change_jump"),
    referee_path("jump/close/", form_view(change_jump.CloseForm), "close_jump"),
    referee_path("modifiers/", form_view(ModifiersForm), "modifiers"),
    referee_path("dice/", dashboard.choose_dice, "choose_dice"),
    referee_path("dice/cancel/", dashboard.button(roll_requests.cancel), "cancel_request"),
    referee_path("dice/discard/<slug:uid>/", dashboard.discard_dice, "discard_dice"),
    referee_path("route/", form_view(RouteForm), "plan_route"),
    referee_path("route/preview/", preview_route, "preview_route"),
    referee_path("route/drop/", dashboard.drop_ports, "drop_ports"),
    referee_path("port/", form_view(PortCallForm), "port_call"),
    referee_path("skip/", form_view(SkipAheadForm), "skip_ahead"),
    referee_path("skip/<id:skip>/", skip_table.skip_table, "skipped"),
    referee_path("skip/<id:skip>/retire/", form_view(RetireVeteransForm), "retire_veterans"),
    referee_path("skip/preview/", skip_table.preview_skip, "preview_skip"),
    referee_path("clock/", dashboard.move_clock, "clock"),
    referee_path("undo/", dashboard.button(undo_redo.undo), "undo"),
    referee_path("redo/", dashboard.button(undo_redo.redo), "redo"),
    referee_path("hold/", dashboard.hold_results, "hold"),
    referee_path("reveal/", dashboard.button(hold.reveal), "reveal"),
    # The crew.
    referee_path("here/", form_view(AttendanceForm), "attendance"),
    referee_path("crew/", crew.crew, "crew"),
    referee_path("dms/", dashboard.button(personal_dms.roll_for_everyone), "roll_dms"),
    referee_path("add/", form_view(CharacterForm), "add_character"),
    referee_path("passengers/", form_view(PassengersForm), "generate_passengers"),
    referee_path("roster/", roster.import_roster, "import_roster"),
    referee_path("roster/csv/", roster.download, "download_roster"),
    referee_path("roster/template/", roster.template, "roster_template"),
    # One character.
    referee_path("crew/<slug:uid>/menu/", character_menu.menu, "character_menu"),
    referee_path("crew/<slug:uid>/edit/", form_view(CharacterForm), "edit_character"),
    referee_path("crew/<slug:uid>/exempt/", form_view(ExemptForm), "exempt"),
    referee_path("crew/<slug:uid>/move/", form_view(MoveForm), "move_character"),
    referee_path("crew/<slug:uid>/retire/", form_view(RetireForm), "retire"),
    referee_path("crew/<slug:uid>/modifiers/", form_view(ModifiersForm), "personal_modifiers"),
    referee_path("crew/<slug:uid>/score/", form_view(rulings.ScoreForm), "adjust_score"),
    referee_path("crew/<slug:uid>/impose/<track:track>/", form_view(rulings.ImposeForm), "impose"),
    referee_path("crew/<slug:uid>/treat/<track:track>/", form_view(rulings.TreatForm), "treat"),
    referee_path(
        "crew/<slug:uid>/result/<id:check>/", form_view(ChangeResultForm), "change_result"
    ),
    referee_path("crew/<slug:uid>/show/", form_view(secrets.ShowForm), "show_character"),
    referee_path("crew/<slug:uid>/unmask/", form_view(secrets.UnmaskForm), "unmask"),
    referee_path("crew/<slug:uid>/star/", post_view(character_menu.star), "star"),
    referee_path("crew/<slug:uid>/unstar/", post_view(character_menu.unstar), "unstar"),
    # The log.
    referee_path("sessions/start/", form_view(StartSessionForm), "start_session"),
    referee_path("sessions/<id:session>/", form_view(SessionForm), "rename_session"),
    referee_path("notes/<id:event>/", form_view(NoteForm), "edit_note"),
    referee_path("log/notes/add/", form_view(LogNoteForm), "add_log_note"),
    referee_path("log/notes/<id:note>/", form_view(LogNoteForm), "edit_log_note"),
    # The campaign.
    referee_path("rules/", form_view(rules.RulesForm), "rules"),
    referee_path("rename/", form_view(campaign.RenameCampaignForm), "rename_campaign"),
    referee_path("ships/add/", form_view(ShipForm), "add_ship"),
    referee_path("ships/edit/", form_view(ShipForm, editing=True), "edit_ship"),
    referee_path("ships/hide/", form_view(secrets.HideShipForm), "hide_ship"),
    referee_path("ships/show/", form_view(secrets.ShowShipForm), "show_ship"),
    referee_path("squadron/join/", form_view(JoinForm), "join_squadron"),
    referee_path("squadron/part/", form_view(PartForm), "part_squadron"),
    referee_path("players/", players.players_page, "players"),
    referee_path("players/link/", post_view(players.change_link, then="players"), "change_link"),
    referee_path(
        "players/link/replace/", form_view(ReplaceLinkForm, then="players"), "replace_link"
    ),
    referee_path("players/remote/invite/", remote_players.invite, "invite_remote"),
    referee_path("players/remote/stop/", remote_players.stop, "stop_remote"),
    referee_path("download/", home.download, "download_campaign"),
    referee_path("bin/", home.put_in_bin, "put_in_bin"),
]

urlpatterns = [
    path("", any_referee(home.home), name="home"),
    path("demo/", any_referee(home.load_demo), name="demo"),
    path("restore/", any_referee(home.upload), name="restore"),
    path("bin/<id:pk>/restore/", its_referee(home.take_out_of_bin, in_bin=True), name="unbin"),
    path("bin/<id:pk>/delete/", its_referee(home.destroy, in_bin=True), name="destroy"),
    path("signin/", anyone(site.signin), name="signin"),
    path("device/", any_referee(devices.show_code), name="show_device_code"),
    path("device/done/", any_referee(devices.withdraw_code), name="withdraw_device_code"),
    path("reached/", any_referee(connecting.reached), name="reached"),
    path("remote/", any_referee(remote_players.notice), name="remote_notice"),
    path("quit/", any_referee(quitting.quit_jumpsick), name="quit"),
    path("signout/", anyone(site.signout), name="signout"),
    path("help/", anyone(site.manual), name="help"),
    path("help/<slug:page>/", anyone(site.manual), name="manual"),
    path("healthz", anyone(site.health), name="health"),
    path("c/<id:pk>/", include((referee_patterns, "referee"))),
    path("p/<code:code>/", include((player_patterns, "player"))),
]

handler400 = "campaigns.web.errors.bad_request"
handler403 = "campaigns.web.errors.forbidden"
handler404 = "campaigns.web.errors.not_found"
handler500 = "campaigns.web.errors.server_error"
