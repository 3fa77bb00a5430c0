"""A prepared query gives what the ORM gives, for each set of values."""

import pytest
from django.core.exceptions import ObjectDoesNotExist
from django.forms import model_to_dict

from campaigns.models import Campaign, Check, Event, prepared


def test_one_query_serves_different_values(table):
    table.enter()
    table.leave()
    people = list(table.state.people)
    head = table.campaign.head
    for lookups in (
        {"character": people[0]},
        {"character": people[1]},
        {"character__in": people[:2], "track": "void"},
        {"character__in": people[1:3], "track": "jump"},
        {"track": "jump", "character__in": set(people)},
        {"character__in": people[:1] * 3, "track__in": ["jump", "void", "neither"], "dm": 0},
        {"occasion__range": (head, head), "ruled": False},
        {"occasion__range": (0, head - 1), "ruled": False},
        {"level": None, "outcome": Check.Outcome.SUCCESS},
    ):
        expected = list(Check.objects.filter(**lookups).order_by("id"))
        assert expected
        found = prepared.matching(Check, **lookups)
        assert list(map(model_to_dict, found)) == list(map(model_to_dict, expected))
        assert prepared.first(Check, **lookups) == expected[0]
        assert prepared.last(Check, **lookups) == expected[-1]


@pytest.mark.parametrize("lookups", [{"id__in": []}, {"joined": True}, {"kind": "' OR 1=1 --%s"}])
def test_nothing_matches(table, lookups):
    assert prepared.matching(Event, **lookups) == []
    assert prepared.first(Event, **lookups) is None
    with pytest.raises(ObjectDoesNotExist):
        prepared.last_or_raise(Event, **lookups)


def test_columns_are_converted_as_the_orm_converts_them(table):
    found = prepared.last_or_raise(Campaign, pk=table.campaign.pk)
    assert found.played_at == Campaign.objects.get(pk=table.campaign.pk).played_at
    assert found.link_on is True


def test_the_function_is_called_once_for_each_shape_of_arguments(table):
    calls = []

    @prepared.tuples
    def kinds(ids):
        calls.append(ids)
        return Event.objects.filter(id__in=ids).order_by("id").values_list("kind")

    begin, roster = table.campaign.events.order_by("id")[:2]
    assert kinds([begin.pk]) == [("begin",)]
    assert kinds([roster.pk]) == [("roster",)]
    assert len(calls) == 1
    assert kinds([begin.pk, roster.pk]) == [("begin",), ("roster",)]
