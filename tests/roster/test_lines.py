import pytest

from campaigns import limits
from campaigns.roster import Recruit, read_text
from tests.roster.files import people, refusal


@pytest.mark.parametrize(
    ("line", "name", "stat"),
    [
        ("Oskar, 9", "Oskar", 9),
        ("Oskar;9,0", "Oskar", 9),
        ("Oskar\t9\t\t", "Oskar", 9),
        ("Oskar 9", "Oskar", 9),
        ("Oskar: A", "Oskar", 10),
        ("Oskar – 9", "Oskar", 9),
        ("Oskar (9)", "Oskar", 9),
        ("Oskar, a", "Oskar", 10),
        ("- Oskar, A", "Oskar", 10),
        ("2. Oskar,\u00a09", "Oskar", 9),
        ("Oskar, Age 34, 9", "Oskar", 9),
        ("Oskar (END 9)", "Oskar", 9),
        ("Oskar STR 7 DEX 8 END 9 INT 6", "Oskar", 9),
        ("Oskar ST 10; DX 12; IQ 11; HT 13 [30]", "Oskar", 13),
        ("Kiera 787A76", "Kiera", 7),
        ("kiera 78ba76", "kiera", 11),
        ("Kiera, 787A76, 34", "Kiera", 7),
        ("Kiera Age 30 UPP: 78JA76-D Cr100000", "Kiera", 18),
        ("Kiera UPP787A76", "Kiera", 7),
        ("Kiera 787A76 Cr 125500", "Kiera", 7),
        ("Kiera [AABBCC]", "Kiera", 11),
        ("Kiera, AABBCC", "Kiera", 11),
        ("Captain Ilse Varga [98B7A6] Age 42", "Captain Ilse Varga", 11),
        ("FREE TRADER Deedee 787A76", "FREE TRADER Deedee", 7),
        ("Unit TK4210, 12", "Unit TK4210", 12),
        ("Yan STR/STA 45/50", "Yan", 50),
        ("Yan, STR/STA: 45 / 50, DEX/RS 60/65", "Yan", 50),
        ('"Varga, Ilse",11', "Varga, Ilse", 11),
        ("Varga, Ilse, 11", "Varga, Ilse", 11),
        ('"Doc" Okoro, 8', '"Doc" Okoro', 8),
        ("Con O'Dea, 8", "Con O'Dea", 8),
        ("Con, A", "Con", 10),
        ("\x1b[32mOskar\x1b[0m, 9", "Oskar", 9),
        ("Tam Orlo (UPP: 79*B7*66) - carbine: 20(12), 40(6)", "Tam Orlo", 11),
        ("- **Odo Fenwick** — END 9", "Odo Fenwick", 9),
        ("SGT Rhea Dunmore 31 F 87A965", "Rhea Dunmore", 10),
        ("Ida Voss [F] (679A85)", "Ida Voss", 9),
        ("Rex 777000", "Rex", 7),
        ("Oskar, 9.00E+00", "Oskar", 9),
        ("Odo 789A65 " + "was born in 1071, 34 years ago, and " * 40, "Odo", 9),
        ("Marine 2, 8", "Marine 2", 8),
        ("Os\x07kar\u202e, 9", "Oskar", 9),
    ],
)
def test_lines_as_referees_write_them(line, name, stat):
    reading = read_text(line)
    assert (people(reading), reading.problems) == ([(name, stat)], [])


@pytest.mark.parametrize(
    ("line", "recruit"),
    [
        ("Kiera, 787A76, PC, Pilot", Recruit("Kiera", 7, "pc", "Pilot")),
        ("Oskar\tEngineer\t9\tNPC", Recruit("Oskar", 9, "crew", "Engineer")),
        ("Lady Ashe, pax, 5", Recruit("Lady Ashe", 5, "passenger")),
        ("Hrrl (3D, C3 11) DM −1", Recruit("Hrrl", 11, extras={"dice_count": 3, "dm": -1})),
        ("Jory 777777 NPC", Recruit("Jory", 7, "crew")),
        ("Lady Ashe 565A9C passenger", Recruit("Lady Ashe", 5, "passenger")),
        ("R2 999999 robot", Recruit("R2", 9, extras={"exempt": "robot"})),
        ("Mira Voss 686A87 Navigator", Recruit("Mira Voss", 6, None, "Navigator")),
        ("Mira Voss 686A87 NPC navigator", Recruit("Mira Voss", 6, "crew", "navigator")),
        ("Teo, Engineer, 7", Recruit("Teo", 7, None, "Engineer")),
        ("Pilot: Kiera Dane 787A76", Recruit("Kiera Dane", 7, None, "Pilot")),
        ("Cy, 9, Xenobiologist", Recruit("Cy", 9, None, "Xenobiologist")),
        ("Odo Fenwick 789A65 Pilot-1,Medic-2,Recon-1", Recruit("Odo Fenwick", 9)),
        (
            "Odo 789A65 Pilot, Medic, Recon",
            Recruit("Odo", 9, warning="Left out: “Pilot, Medic, Recon”."),
        ),
        ("Odo, 9, secretly a spy", Recruit("Odo", 9, warning="Left out: “secretly a spy”.")),
        ("Mo, 8, scout", Recruit("Mo", 8, warning="Left out: “scout”.")),
        ("Al, 7, NPC, Gunner 1", Recruit("Al", 7, "crew", warning="Left out: “Gunner 1”.")),
        ("Oskar END 9 DM-2", Recruit("Oskar", 9, extras={"dm": -2})),
        ("Oskar END 9 Personal DM +1", Recruit("Oskar", 9, extras={"dm": 1})),
        (
            "Oskar END 9, laser rifle DM+2",
            Recruit("Oskar", 9, warning="Left out: “laser rifle DM+2”."),
        ),
        ("Yan STA 50, Void score 62", Recruit("Yan", 50, extras={"void_score": 62})),
    ],
)
def test_a_line_may_say_more(line, recruit):
    assert read_text(line).recruits == [recruit]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("Oskar", "No stat"),
        ("FREE TRADER", "No stat"),
        ("Oskar Cr100000", "No stat"),
        ("Merchant (3 terms) Cr20,000", "No stat"),
        ("Age: 42", "No stat"),
        ("Oskar, 9, 34", "several numbers"),
        ("Oskar, 9, 125500", "several numbers"),
        ("Oskar, M, 34", "several numbers"),
        ("Oskar END 9, Kiera END 9", "several numbers"),
        ("Kiera 787A76, Oskar, 9", "several numbers"),
        ("Oskar END 9.5", "not a stat"),
        ("Oskar END 4/9", "not a stat"),
        ("Oskar, 101", "not a stat"),
        ("Oskar, -3", "not a stat"),
        ("Kiera\t7.87E+78", "format the column as text"),
        ("787A76", "no name"),
        ('Varga", 9', "may not be a name"),
        ("Total, 45", "a total"),
        ("# Deck, 2", "a comment"),
        ("x" * (limits.NAME + 1) + ", 9", "longer than 80"),
        ("Oskar, 9 " * 200, "No stat"),
        ("Unit 734521, 9", "several numbers"),
        ("He lost 125500 credits, 9, and his ship.", "may not be a name"),
        ("Married to Ida Voss (UPP 777777)", "may not be a name"),
        (" \n", "Nobody is listed"),
    ],
)
def test_a_doubtful_line_is_listed_and_not_guessed(line, reason):
    assert reason in refusal(read_text(line))


def test_a_title_is_listed_and_the_rest_of_a_character_is_not():
    reading = read_text("Deck 2\n\nTam Reyes\t69A785\tAge 30\nScout (3 terms)\tCr9,000\nPilot-2\n")
    assert people(reading) == [("Tam Reyes", 10)]
    assert [problem.where for problem in reading.problems] == ["line 1"]
    assert str(reading.problems[0]).startswith("line 1 (“Deck 2”): This may be a skill")


@pytest.mark.parametrize(("label", "stat"), [("STA", 50), ("END", 7), ("C3", 7)])
def test_the_campaigns_label_settles_between_figures(label, stat):
    assert people(read_text("Yan 787A76 STA 50", label)) == [("Yan", stat)]


def test_with_no_label_conflicting_figures_are_pointed_out():
    assert "UPP 787A76 and STA 50 give different" in refusal(read_text("Yan 787A76 STA 50"))


@pytest.mark.parametrize("text", ["Oskar END 9 DM+1", "Name,END,DM\nOskar,9,1"])
def test_the_dm_that_mongoose_prints_beside_a_stat_is_flagged_and_left_out(text):
    [oskar] = read_text(text).recruits
    assert (oskar.stat, oskar.extras) == (9, {})
    assert "Mongoose's own" in oskar.warning
