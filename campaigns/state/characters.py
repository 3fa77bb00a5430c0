"""Everyone in a campaign, as of an event."""

from typing import NamedTuple

from django.db import connection

from rules.table import TableRules


class CharacterState(NamedTuple):
    id: int
    added: int  # The event.
    uid: str
    name: str
    kind: str
    station: str
    plot: str
    hidden: bool
    public_name: str
    public_role: str
    opened: bool
    ship_id: int | None
    archived: bool
    stat: int
    dice_count: int | None
    dm: int | None
    factor: int | None
    exempt: str
    jumps_before: int
    score: int | None
    career: int

    @property
    def is_pc(self) -> bool:
        return self.kind == "pc"

    def void_factor(self, rules: TableRules) -> int:
        return self.factor or rules.edition.void_factor(self.dice_count)

    def starts_high(self, rules: TableRules) -> bool:
        return self.is_pc and rules.pcs_start_high

    def dm_under(self, rules: TableRules) -> int:
        return (self.dm or 0) if rules.personal_dms else 0


REVISED = ("ship_id", "archived", "stat", "dice_count", "dm", "factor", "exempt", "jumps_before")

# Three index look-ups a person. In SQL, because the ORM takes longer to build this than to run it.
_LATEST = "character_id = c.id AND event_id <= %(head)s ORDER BY event_id DESC, id DESC LIMIT 1"
_PEOPLE = f"""
    SELECT c.id, c.event_id, c.uid, c.name, c.kind, c.station, c.plot, c.hidden, c.public_name,
        c.public_role, c.opened, {", ".join(f"r.{column}" for column in REVISED)},
        (SELECT score FROM campaigns_scorechange WHERE {_LATEST}),
        COALESCE((SELECT career FROM campaigns_check WHERE track = 'void' AND {_LATEST}), 0)
    FROM campaigns_character c
    JOIN campaigns_characterrevision r
        ON r.id = (SELECT id FROM campaigns_characterrevision WHERE {_LATEST})
    WHERE c.campaign_id = %(campaign)s
    ORDER BY c.id
"""


def load_characters(campaign_id: int, head: int) -> dict[int, CharacterState]:
    with connection.cursor() as cursor:
        cursor.execute(_PEOPLE, {"campaign": campaign_id, "head": head})
        return {row[0]: CharacterState._make(row) for row in cursor.fetchall()}
