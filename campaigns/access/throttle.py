"""Limits on guessing players' codes, which cannot lock out the table, and on players' taps.

An address that has tried too many wrong codes may still use those already known to work from it.
A whole table can share one address, so that keeps every phone going while someone there guesses.
"""

from django.core.cache import cache

MOST_WRONG_CODES = 20
COOL_OFF = 10 * 60
MOST_TAPS_A_MINUTE = 120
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


def may_tap(address: str, code: str) -> bool:
    key = f"taps:{address}:{code}"
    cache.add(key, 0, 60)
    try:
        return cache.incr(key) <= MOST_TAPS_A_MINUTE
    except ValueError:  # The minute ended between the two calls.
        return True


def _is_known(address: str, code: str) -> bool:
    return cache.has_key(f"known:{address}:{code}")
