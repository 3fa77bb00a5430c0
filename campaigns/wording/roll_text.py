"""A check's dice and arithmetic in words. Every screen and copy takes its phrases from here."""

from collections import defaultdict
from typing import NamedTuple

from campaigns.choices import Track
from campaigns.models import CharacterRevision, Check, Event
from campaigns.state import CheckRecord, rolls
from campaigns.state.judging import CHECK_DICE
from campaigns.state.revisions import Revision
from campaigns.state.rolls import signed
from campaigns.wording.lists import listed
from rules import jump
from rules.dice import Roll
from rules.table import TableRules

# A number for each six-sided die, and a string for each ten-sided one.
Faces = tuple[int | str, ...]


class DiceName(NamedTuple):
    label: str
    short: str  # For use where the sickness has been named already.


# By track and purpose, in the order in which they are thrown.
DICE_NAMES: dict[str, dict[str, DiceName]] = {
    Track.JUMP: {
        "check": DiceName("Jump sickness check", "check"),
        "severity": DiceName("Severity", "severity"),
        "duration": DiceName("Length", "length"),
        "unit": DiceName("Unit of length", "unit"),
    },
    Track.VOID: {
        "first": DiceName("First-jump check", "first jump"),
        "check": DiceName("Void check", "check"),
        "severity": DiceName("Void penalty", "penalty"),
        "duration": DiceName("Void hours", "hours"),
    },
}
# By whether the player gave the dice, and whether they have faces.
THROWERS = {
    (True, True): "{player} rolled {dice} by phone.",
    (True, False): "{player} typed {dice}.",
    (False, True): "Jumpsick rolled {dice}.",
    (False, False): "The referee typed {dice}.",
}


class Attempt(NamedTuple):
    """What a check is rolled against, whether it is on record or still to be made."""

    track: str
    target: int  # The stat, or the Void score.
    dm: int
    easier: int

    @classmethod
    def of(cls, check: CheckRecord) -> "Attempt":
        return cls(check.track, check.target, check.dm, check.easier)


def check_title(track: str, event: Event) -> str:
    if track == Track.VOID:
        return DICE_NAMES[track]["check"].label
    return event.title


def cures(check: CheckRecord) -> bool:
    return check.level_before > 0 and check.outcome == Check.Outcome.CRITICAL_SUCCESS


def faces_shown(track: str, thrown: Roll, purpose: str = "check") -> Faces:
    """A typed total has no faces. The Void's other dice vary by house rule, and get no picture."""
    if track == Track.JUMP:
        return thrown.faces
    if thrown.faces and purpose in CHECK_DICE:
        tens, units = divmod(thrown.total % 100, 10)
        return f"{tens}0", str(units)
    return ()


def against(rules: TableRules, attempt: Attempt, rolled: object) -> str:
    """Such as "11 (easier by 2) against END 9"."""
    if shifts := modifiers(rules, attempt):
        return f"{rolled} ({shifts}) against {target(rules, attempt)}"
    return f"{rolled} against {target(rules, attempt)}"


def roll(rules: TableRules, check: CheckRecord) -> str:
    """The roll as text alone, such as "6+5 against END 9"."""
    thrown = rolls.used(check.dice)["check"]
    rolled = "+".join(map(str, thrown.faces)) or thrown.total
    words = against(rules, Attempt.of(check), rolled)
    if _is_critical(check):
        words += ", critical"
    return words


def judged_roll(rules: TableRules, check: CheckRecord) -> str:
    total = rolls.used(check.dice)["check"].total
    return f"{against(rules, Attempt.of(check), total)}, {verdict(check.outcome, check.margin)}"


def brief_roll(rules: TableRules, check: CheckRecord) -> str:
    """For a narrow column, such as "11 (−2) v END 9"."""
    total = rolls.used(check.dice)["check"].total
    if check.ruled:
        return flag(check)
    if _is_critical(check):
        return f"{total}, critical"
    attempt = Attempt.of(check)
    if net := shift(rules, attempt):
        return f"{total} ({signed(net)}) v {target(rules, attempt)}"
    return f"{total} v {target(rules, attempt)}"


def _is_critical(check: CheckRecord) -> bool:
    criticals = (Check.Outcome.CRITICAL_FAILURE, Check.Outcome.CRITICAL_SUCCESS)
    return check.outcome in criticals and not check.ruled


def target(rules: TableRules, attempt: Attempt) -> str:
    if attempt.track == Track.JUMP:
        return f"{rules.edition.stat_label} {attempt.target}"
    return str(attempt.target)


def shift(rules: TableRules, attempt: Attempt) -> int:
    """The net modifier that is added to the roll."""
    if attempt.track == Track.JUMP:
        return attempt.dm + rules.edition.offset - attempt.easier
    return -attempt.easier


def modifiers(rules: TableRules, attempt: Attempt) -> str:
    parts = []
    if attempt.track == Track.JUMP and rules.edition.offset:
        parts.append(signed(rules.edition.offset))
    if attempt.dm:
        parts.append(f"DM {signed(attempt.dm)}")
    if attempt.easier > 0:
        parts.append(f"easier by {attempt.easier}")
    elif attempt.easier < 0:
        parts.append(f"harder by {-attempt.easier}")
    return ", ".join(parts)


def verdict(outcome: str, margin: int | None) -> str:
    if outcome == Check.Outcome.FAILURE and not margin:
        return "failed, as that roll always does"
    if outcome == Check.Outcome.FAILURE:
        return f"failed by {margin}"
    if outcome == Check.Outcome.SUCCESS:
        return "passed"
    return outcome.replace("_", " ")


def flag(check: CheckRecord) -> str:
    if check.ruled:
        return "referee’s ruling"
    if check.event_id != check.occasion:
        return "corrected"
    return ""


def with_length(rules: TableRules, symptom: str, seconds: int | None) -> str:
    if seconds is None:
        return symptom
    if not seconds:
        return f"{symptom} for a moment"
    return f"{symptom} for {rules.calendar.format_brief(seconds)}"


def by_friend(verb: str, friend: str) -> str:
    """`friend` is the character whose player it was. It is blank if that is not known."""
    if friend:
        return f"{verb} by {friend}’s player"
    return f"{verb} on a shared phone"


def rolled_for(check: CheckRecord, friend: str) -> str:
    """A few words, if a player's dice were not thrown on a phone of their own."""
    if check.missed_roll:
        return "rolled by Jumpsick"
    if not check.by_a_friend:
        return ""
    return by_friend("rolled" if rolls.used(check.dice)["check"].faces else "typed", friend)


def players_part(check: CheckRecord, friend: str) -> str:
    """How the player supplied the dice, in a few words to show beside them."""
    if check.by_a_friend or check.missed_roll:
        return rolled_for(check, friend)
    if "check" not in check.by_player.split():
        return ""
    if rolls.used(check.dice)["check"].faces:
        return "rolled by phone"
    return "typed by the player"


def who_threw(check: CheckRecord, friend: str) -> str:
    """Who threw each die that was used, if the player threw any."""
    if not check.by_player:
        return ""
    by_thrower = defaultdict(list)
    dice = rolls.used(check.dice)
    for purpose, name in DICE_NAMES[check.track].items():
        if purpose in dice:
            is_players = purpose in check.by_player.split()
            by_thrower[THROWERS[is_players, bool(dice[purpose].faces)]].append(f"the {name.short}")
    player = "The player"
    if check.by_a_friend:
        player = f"{friend}’s player" if friend else "A player"
    return " ".join(
        words.format(player=player, dice=listed(names)) for words, names in by_thrower.items()
    )


def revision_remark(row: Revision) -> str:
    if row.change == CharacterRevision.Change.DISCARDED:
        return f"the referee discarded their roll of {listed(row.detail.split())}"
    return row.detail


def bout_dice(rules: TableRules, check: CheckRecord) -> dict[str, str]:
    """The dice besides the check's own, by purpose."""
    dice = rolls.used(check.dice)
    phrases = {}
    if "first" in dice:
        phrases["first"] = f"first-jump roll {rolls.describe(dice['first'])} set the score"
    if check.ruled:
        return phrases
    if "severity" in dice and check.track == Track.VOID:
        phrases["severity"] = f"penalty roll {rolls.describe(dice['severity'])}"
    elif "severity" in dice:
        phrases["severity"] = _severity(check, dice["severity"])
    if "unit" in dice:
        phrases["duration"] = _length(rules, dice["duration"], dice["unit"])
    elif "duration" in dice:
        phrases["duration"] = f"roll for hours {rolls.describe(dice['duration'])}"
    return phrases


def _severity(check: CheckRecord, thrown: Roll) -> str:
    words = f"severity die {rolls.describe(thrown)}"
    extra = jump.severity_modifier(check.margin or 0, check.dice_count or 1)
    if extra:
        words += f" + {extra} for the margin"
    if thrown.total + extra != check.level:
        words += f", held to {check.level}"
    return words


def _length(rules: TableRules, count: Roll, unit: Roll) -> str:
    each = rules.calendar.format_duration(jump.UNITS[unit.total - 1])
    rolled = "+".join(map(str, count.faces)) or rolls.describe(count)
    return f"length ({rolled} − 2) × {each}, for a {rolls.describe(unit)} on the last die"


def already_ill(check: CheckRecord) -> str:
    """What a check did to the bout that they had, in a few words."""
    if cures(check):
        return f"ended a level {check.level_before} bout at once"
    if not (check.level and check.level_before):
        return ""
    if check.level == check.level_before:
        return f"already ill: still level {check.level}"
    return f"already ill: level {check.level_before} → {check.level}"


def why(rules: TableRules, check: CheckRecord) -> str:
    """The reason for a result that depends on the bout that they had."""
    if check.ruled:
        return ""
    if cures(check):
        return f"Was {check.level_before}. A critical success ends a bout at once."
    if not (check.level and check.level_before):
        return ""
    change = f"Was {check.level_before}, now {check.level}"
    if check.level == check.level_before:
        change = f"Still {check.level}"
    if not check.left_before:
        return f"{change}: failed while still sick."
    left = rules.calendar.format_duration(check.left_before)
    if (check.seconds or 0) < check.left_before:
        return (
            f"{change}, new duration. It replaces the {left} that were left, so failing ends "
            "this bout sooner, as the rule intends."
        )
    dice = rolls.used(check.dice)
    if "unit" in dice:
        rolled = jump.duration(dice["duration"].total, dice["unit"].total)
        if check.seconds != rolled:
            return f"{change}. By our house rule the {left} that were left still stand."
    return f"{change}, new duration: failed while still sick."
