"""Reading the board from a page, as a referee would."""

import html
import re
from collections import Counter
from typing import NamedTuple

from campaigns.state.characters import OFF_DUTY


class ShownRow(NamedTuple):
    text: str
    badges: list[str]
    times_left: list[str]
    score: int


def text_of(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


def rows(page):
    """Each row by uid, in order. Nobody may have two."""
    found = re.findall(r'<li id="row-(\w+)"(.*?)</li>', page, re.DOTALL)
    assert len(found) == len(dict(found))
    return {uid: _row("<li" + markup) for uid, markup in found}


def _row(markup):
    score = re.search(r"--score: (\d+)", markup)
    return ShownRow(
        text=text_of(markup),
        badges=re.findall(r'class="badge \w+">(\w)<', markup),
        times_left=re.findall(r'<strong class="length">([^<]+)<', markup),
        score=int(score[1]) if score else 0,
    )


def tally(page):
    found = re.search(r'<p class="tally">(.*?)</p>', page, re.DOTALL)
    counts = re.findall(r"(\d+) (\D+?)(?= \d|$)", text_of(found[1])) if found else []
    return Counter({words: int(number) for number, words in counts})


def news(page):
    """The scenes of “Read aloud”, newest first."""
    scenes = re.findall(r'<li id="news-[^>]*>(.*?)</li>', page, re.DOTALL)
    return [text_of(re.sub("</?b>", "", scene)) for scene in reversed(scenes)]


def region(page, name):
    """The markup of a section, by its id. It is blank if there is none."""
    found = re.search(rf'<section id="{name}".*?</section>', page, re.DOTALL)
    return found[0] if found else ""


def for_your_eyes(page):
    return text_of(region(page, "for-your-eyes"))


def assert_equals_replay(page, aboard, rules, clock):
    """`aboard` is the replayed people, by uid, who should each have a row unless they sit out."""
    shown = rows(page)
    assert shown.keys() <= aboard.keys()
    counts = Counter()
    for uid, person in aboard.items():
        sick = person.sicknesses(clock)
        if uid not in shown:
            assert person.exempt in OFF_DUTY
            assert not sick
            continue
        badges = ["V" if track == "void" else str(level) for track, (level, _) in sick.items()]
        left = [rules.calendar.format_brief(seconds) for _, seconds in sick.values()]
        assert shown[uid].badges == badges
        if 'class="board typing' not in page:  # The dice fields take the place of the rest.
            assert shown[uid].times_left == left
            assert shown[uid].score == (person.score if rules.void_sickness else 0)
            assert "void" not in sick or f"−{sick['void'][0]}%" in shown[uid].text
        if not person.exempt or (sick and person.exempt not in OFF_DUTY):
            counts[person.fitness(rules, clock).removesuffix(" for duty")] += 1
    counted = tally(page)
    assert {words: counted[words] for words in counts} == dict(counts)
    assert counted.total() == len(aboard)
