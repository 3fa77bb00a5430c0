"""What is typed out beside the models, or derived from them, agrees with them."""

import pytest

from campaigns.actions import crew, outside_log
from campaigns.actions.crew import Newcomer
from campaigns.actions.revisions import differences
from campaigns.campaign_file import schema
from campaigns.history.event_entries import EventEntries
from campaigns.models import Character, Check, Event
from campaigns.state import CharacterState, CheckRecord, check_records
from campaigns.state.characters import IDENTITY, REVISED
from tests.campaign_file import files


def test_a_characters_state_has_every_field_of_both_models():
    assert set(CharacterState._fields) == {
        "id",
        "added",
        "uid",
        *IDENTITY,
        *REVISED,
        "score",
        "void_checks",
    }


def test_a_check_record_has_every_column_of_its_check(table):
    table.enter()
    records = check_records(Check.objects.all())
    assert len(records) > 1
    assert [record._asdict() for record in records] == list(Check.objects.order_by("id").values())
    assert CheckRecord._fields[0] == "id"


@pytest.mark.parametrize("kind", Event.Kind)
def test_a_kind_of_event_names_a_describer_and_a_table_that_exist(kind):
    assert callable(getattr(EventEntries, kind.spec.describer))
    assert kind.spec.owns in ("", *schema.TABLES)


def test_a_newcomer_is_refused_a_field_that_no_character_has():
    with pytest.raises(TypeError, match="no field called stared"):
        Newcomer("Yan", 7, stared=True)


def test_newcomers_are_equal_when_their_values_are():
    assert Newcomer("Yan", 7) == Newcomer("Yan", 7, "pc", starred=False)
    assert Newcomer("Yan", 7) != Newcomer("Yan", 7, starred=True)
    assert Newcomer("Yan", 7) != Newcomer("Yan", 7, void_score=40)


def test_edits_are_worded_with_the_models_names(table):
    before = table.person("Kiera")._replace(stat=7, dm=None)
    after = before._replace(stat=8, dice_count=3, dm=-1, factor=6, exempt="robot", jumps_before=2)
    assert differences(table.state.rules, before, after) == (
        "END 7 → 8, dice none → 3, personal DM none → −1, Void factor none → 6, "
        "jumps played on paper 0 → 2, does not check (robot)"
    )


def test_a_star_is_stored_and_survives_the_campaign_file(owner, table):
    table.do(crew.add, table.ship(), [Newcomer("Yan", 7, starred=True)])
    assert Character.objects.get(starred=True).name == "Yan"
    copy = files.restored(owner, files.downloaded(table))
    assert [person.name for person in copy.state.people.values() if person.starred] == ["Yan"]


def test_a_star_changes_nothing_that_players_see(table, client):
    table.enter()
    kiera = table.person("Kiera")

    def pages():
        responses = [client.get(table.link), client.get(table.link + "log/")]
        assert [response.status_code for response in responses] == [200, 200]
        return [response.content for response in responses]

    before = pages()
    table.do(outside_log.edit_identity, kiera, starred=True)
    assert table.person("Kiera").starred
    assert pages() == before
