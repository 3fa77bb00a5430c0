"""Limits on guessing players' codes, which cannot lock out the table, and on players' taps.

An address that has tried too many wrong codes may still use those already known to work from it.
A whole table can share one address, so that keeps every phone going while someone there guesses.
"""

from django.core.cache import cache

MOST_WRONG_CODES = 20
COOL_OFF = 10 * 60
MOST_TAPS_A_MINUTE = 120
MOST_TAPS_A_MINUTE_BY_PHONE = 30
REMEMBERED = 30 * 24 * 3600


def may_try(address: str, code: str) -> bool:
    wrong = cache.get(f"wrong:{address}", ())
    return len(wrong) < MOST_WRONG_CODES or _is_known(address, code)


def known(address: str, code: str) -> None:
    cache.set(f"known:{address}:{code}", True, REMEMBERED)


def missed(address: str, code: str) -> None:
    # An open phone keeps trying a link that was turned off, and that is not a guess.
    if _is_known(address, code):
        return
    # A set, so that a phone counts once if a restart has made us forget it.
    wrong = cache.get(f"wrong:{address}", frozenset())
    if code not in wrong:
        cache.set(f"wrong:{address}", wrong | {code}, COOL_OFF)


def may_tap(address: str, code: str, phone: str) -> bool:
    """Whether a roll is within the rate limits. One phone's excess does not use up the table's."""
    if not _count(f"taps:{address}:{code}:{phone}", MOST_TAPS_A_MINUTE_BY_PHONE):
        return False
    return _count(f"taps:{address}:{code}", MOST_TAPS_A_MINUTE)


def _count(key: str, most_a_minute: int) -> bool:
    cache.add(key, 0, 60)
    try:
        return cache.incr(key) <= most_a_minute
    except ValueError:  # The minute ended between the two calls.
        return True


def _is_known(address: str, code: str) -> bool:
    return cache.has_key(f"known:{address}:{code}")
