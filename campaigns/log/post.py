"""Chat posts for the players about the present moment. Pass in the players' visibility."""

from campaigns.choices import Track
from campaigns.history.latest_checks import LatestChecks
from campaigns.history.news import News
from campaigns.log.chat import fitted, joined, room_beside
from campaigns.log.markdown import plain
from campaigns.log.read_aloud import Scene, read_aloud
from campaigns.log.stopped import in_words
from campaigns.state import CharacterState, ShipState, judging, tally
from campaigns.state.condition import condition
from campaigns.state.visibility import Visibility, VisibleCharacter
from campaigns.wording import roll_text


def latest_jump(players: Visibility, ship: ShipState) -> str:
    """The story, and then the party's dice, penalties and time left as of this moment."""
    state = players.state
    if ship.last is None:
        return "No check has been rolled yet."
    ships = state.in_company(ship)
    scenes = read_aloud(players, News(state, ships))
    story = joined([f"**Jump {ships[0].last and ships[0].last.number}**", *map(_scene, scenes)])
    party = [f"**Now** ({state.rules.date(state.clock)})"]
    for each in ships:
        ranked = tally.ranked(players, [person for person in state.aboard(each) if person.is_pc])
        aboard = [member.person for member in ranked if member.is_ill or not member.sits_out]
        latest = LatestChecks(players, each, aboard)
        party += [_now(players, *known, latest) for known in players.characters(aboard)]
    # If the post is too long, cut the story and keep the party's condition.
    closing = fitted(joined(["\n".join(party)]))
    return fitted("\n\n".join(filter(None, (fitted(story, room_beside(closing)), closing))))


def _scene(scene: Scene) -> str:
    lines = [f"__{plain(scene.heading)}__"] if scene.heading else []
    for line in scene.lines:
        words = plain(str(line))
        for name in dict.fromkeys(filter(None, line.parts[1::2])):
            words = words.replace(plain(name), f"**{plain(name)}**", 1)
        lines.append({"opening": f"*{words}*", "note": f"> {words}"}.get(line.style, words))
    return "\n".join(lines)


def _now(
    players: Visibility, person: CharacterState, who: VisibleCharacter, latest: LatestChecks
) -> str:
    now = condition(players, person, who)
    sentences = [in_words(now), now.total_modifier]
    events = {event.pk: event for event in latest.all_events}
    rolled = [
        f"{roll_text.check_title(each.track, events[each.check.occasion])} "
        f"{roll_text.brief_roll(players.state.rules, each.check)}"
        for each in latest.first_and_latest(person)
        if each.check
    ]
    sentences.append("; ".join(rolled))
    return f"- **{plain(who.name)}**: {plain('. '.join(filter(None, sentences)))}."


def what_to_roll(players: Visibility, ship: ShipState) -> str:
    """A post that lists each player's dice for the next check, from public numbers only."""
    state = players.state
    tracks = state.rules.tracks("adjustment" if ship.under_way else "entry")
    # In jump, a ship that has parted is still listed, or the post would give away its misjump.
    ships = state.sharing_news_with(ship) if ship.under_way else state.squadron(ship)
    party = [person for each in ships for person in state.checking(each) if person.is_pc]
    lines = ["**Roll, please**"]
    for person, who in players.characters(party):
        wanted = "; ".join(_throw(players, person, track) for track in tracks)
        lines.append(f"- **{plain(who.name)}**: {plain(wanted)}.")
    return fitted(joined(["\n".join(lines)]))


def _throw(players: Visibility, person: CharacterState, track: str) -> str:
    rules = players.state.rules
    throw = judging.throws(rules, person, track)["check"]
    easier = players.easier(person, track)
    title = Track(track).label
    if track == Track.JUMP and person.lacks_dm(rules):
        return f"{title}, {throw}"
    if track == Track.JUMP:
        return f"{title}, {judging.highest_pass(rules, person, easier)} or less on {throw}"
    if score := judging.void_score(rules, person, {}):
        return f"{title}, {judging.void_target(score, easier)} or less on {throw}"
    return f"{title}, {throw} twice: the first sets your score"
