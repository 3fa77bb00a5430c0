"""The words that tell a name from a career, a skill, a piece of equipment or a heading.

No list is complete. A line that none of them explains is asked about.
"""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


STATIONS = _words("""
    astrogator boatswain bosun broker captain cargomaster chef chief commander comms cook copilot
    deckhand doctor engineer engineering gunner gunnery helm helmsman loadmaster marine master mate
    mechanic medic navigator nurse officer operator owner pilot purser quartermaster security
    sensors skipper steward stewardess supercargo surgeon tech technician xo
""")
STATION_QUALIFIERS = _words("""
    assistant cargo chief co communications deck drive executive first flight head jump junior
    medical relief science second senior sensor ship ship's third turret weapons
""")
# Careers, ranks and species, and the words that go with them.
CAREERS = _words("""
    admiral adventurer aerospace agent alien ambassador an and army artist aslan assassin asteroid
    athlete bandit barbarian baron baroness belter bodyguard bounty bureaucrat bwap cadet citizen
    civilian clerk colonel colonist corporal corporate corsair courier criminal darrian dealer
    defence defense detective dilettante diplomat dralasite drifter droyne enforcer ensign
    entertainer ex explorer farmer female field flyer force former free gambler general guard hiver
    human hunter imperial in intelligence interstellar investigator journalist k'kree knight lance
    law leader lieutenant major male man marines marshal mercenary merchant military miner naval
    navy noble of patron physician pirate police priest private professor prospector psion ranger
    rank rating researcher retired rogue sailor sathar scavenger scholar scout scouts sergeant
    service smuggler soldier solomani spacehand spacer spy star survey system term terms terran the
    thief thug trader trooper vargr veteran vilani vrusk wanderer warrior woman worker yazirian
    zhodani
""")
SKILLS = _words("""
    acrobatics acting admin administration advocate animals astrogation athletics beam brawling
    bribery carouse carousing climbing combat computer computers deception demolitions diplomacy
    dodge driving electronics engineering explosives fencing forgery gambling gun guns hiking
    interrogation intimidation investigate karate language leadership liaison linguistics mechanical
    medicine melee navigation observation parry persuade piloting profession recon research robotics
    running science stealth streetwise survival swimming tactics trades
""")
EQUIPMENT = _words("""
    ablat ammo ammunition armor armour autopistol autorifle backpack binoculars blade boots
    broadsword carbine clip clips cloth comm communicator cutlass dagger dress flak foil goggles
    grenade grenades helmet jacket kit knife laser magazine magazines mask medikit medkit mesh
    passage pistol powerclip raft rations reflec revolver rifle rope screen shares shotgun skeinsuit
    smg stunner suit sword toolkit tools torch vest weapon weapons
""")
# A number after one of these counts something.
COUNTED = _words("""
    account cabin cargo chapter day deck episode fuel group id jump level no number page part phone
    room round scene serial session squad stateroom table team tonnage turn watch week year
""")
# "Current STA 22" is about the person above.
STAT_QUALIFIERS = _words("base current effective maximum wounded")
TITLES = _words("cast characters complement crew list manifest party personnel roster sheet stats")
NOT_CHECKING = frozenset({"robot", "droid", "low berth"})
NAME_PARTICLES = _words("af al ap bin d da de del della den der di du el ibn la le of the van von")
SENTENCE_WORDS = _words("""
    are at carries for from had has have he her him his if is it its make makes must needs on or
    owes roll rolls she that their they this was were when who with
""")

# "Skills:" and its like. Nothing after one is the person's stat or station.
NOTE_LABELS = _words("""
    abilities advantages allies appearance armor armour attacks background benefits bio contacts
    description disadvantages enemies equipment features gear goals history inventory items
    languages motivation note notes perks personality possessions quirks quote secret secrets skill
    skills talents traits weapon weapons
""")
# "Career: Scout" and its like, which may share a line with the stat.
FACT_LABELS = _words("""
    attributes basic born branch career careers characteristics class gender handedness height
    homeworld occupation player primary profession profile psa race rank service sex species stats
    weight
""")


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]'\w+|[^\W\d_]{2,}(?:'\w+)?", text.casefold().replace("’", "'"))


def is_station(text: str) -> bool:
    words = words_of(re.sub(r"^\d(?:st|nd|rd|th) ", "", text))
    if not words or re.search(r"\d\b", text):
        return False
    return words[-1] in STATIONS and set(words) <= STATIONS | STATION_QUALIFIERS


def is_career(text: str) -> bool:
    """Every word must fit, as Tom Hunter is a name."""
    words = words_of(re.sub(r"\b\d(?:st|nd|rd|th)\b", "", text))
    return bool(words) and all(_is_career_word(word) for word in words)


def _is_career_word(word: str) -> bool:
    known = word in CAREERS or word in STATIONS or word in STATION_QUALIFIERS
    return known or (len(word) > 7 and word.endswith("ist"))


def is_skill_or_equipment(text: str) -> bool:
    words = words_of(re.sub(r"\(.*", "", text))
    return bool(words) and (words[-1] in SKILLS or words[-1] in EQUIPMENT)


def is_prose(text: str) -> bool:
    return re.search(r"\b[a-z]+ [a-z]+ [a-z]+\b", text) is not None or _has_sentence_word(text)


def _has_sentence_word(text: str) -> bool:
    words = text.split()
    if len(words) > 2 and words[0].casefold() in SENTENCE_WORDS and words[1].islower():
        return True
    return not SENTENCE_WORDS.isdisjoint(words)
