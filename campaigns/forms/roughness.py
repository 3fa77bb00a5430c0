"""“How rough is jump?”, for a new campaign and for Rules."""

from collections.abc import Sequence

from django import forms
from django.utils.html import format_html

from campaigns.choices import Kind
from campaigns.state import CampaignState
from campaigns.wording import spoken
from campaigns.wording.rules_text import SICKNESS_NAMES
from rules import roughness
from rules.roughness import ROUGHNESS, Spacer
from rules.table import TableRules

OWN = "own"


def field() -> forms.ChoiceField:
    return forms.ChoiceField(label="How rough is jump?", widget=forms.RadioSelect, required=False)


def present(rules: TableRules) -> str:
    return next((key for key, each in ROUGHNESS.items() if each.describes(rules)), OWN)


def describe(form: forms.Form, rules: TableRules, crew: Sequence[Spacer] = ()) -> None:
    """Put beside each choice what it would mean for this crew, or else for a typical one."""
    whose = "your" if crew else "a typical"
    crew = crew or roughness.typical_crew(rules)
    choices = {key: (each.name, each.applied_to(rules)) for key, each in ROUGHNESS.items()}
    if present(rules) == OWN:
        choices[OWN] = ("Your own house rules", rules)
    asking = form.fields["roughness"]
    assert isinstance(asking, forms.ChoiceField)
    asking.choices = [
        (key, format_html("{} <small>{}</small>", name, _meaning(chosen, crew)))
        for key, (name, chosen) in choices.items()
    ]
    asking.help_text = (
        f"Bouts are counted across {whose} crew of {spoken.number(len(crew))}. Occasional and Rare "
        f"are our house rules, not the authors’: {_changes(rules)}."
    )


def crew_of(state: CampaignState) -> list[Spacer]:
    """Those of the party and the crew who would check."""
    rules = state.rules
    return [
        Spacer(
            stat=person.stat,
            factor=person.void_factor(rules),
            starts_high=person.starts_high(rules),
            dice_count=person.dice_count,
            dm=person.dm_under(rules),
            score=person.score,
        )
        for ship in state.ships.values()
        for person in state.checking(ship)
        if person.kind != Kind.PASSENGER and not ship.hidden
    ]


def _meaning(rules: TableRules, crew: Sequence[Spacer]) -> str:
    return " ".join(
        f"{SICKNESS_NAMES[track]}: {_how_often(roughness.bouts_a_jump(rules, crew, track))}."
        for track in rules.running
    )


def _how_often(bouts: float) -> str:
    if bouts < 0.6:
        return f"about one bout in {spoken.number(round(1 / bouts))} jumps"
    if bouts < 0.9:
        return "less than one bout a jump"
    if bouts < 1.35:
        return "about one bout a jump"
    if abs(bouts - round(bouts)) >= 0.35:
        return f"{spoken.number(int(bouts))} or {spoken.number(int(bouts) + 1)} bouts a jump"
    return f"about {spoken.number(round(bouts))} bouts a jump"


def _changes(rules: TableRules) -> str:
    occasional, rare = ROUGHNESS["occasional"], ROUGHNESS["rare"]
    changes = []
    if rules.jump_sickness:
        changes.append("a critical failure lasts a rolled time, not 100 hours")
        changes.append(f"checks are easier by {occasional.jump_ease} or {rare.jump_ease}")
    if rules.void_sickness:
        changes.append(f"Void checks are easier by {occasional.void_ease} or {rare.void_ease}")
    return "; ".join(changes)
