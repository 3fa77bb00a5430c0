"""Figures as Markdown tables. A figure that misses its goal is marked, and counted."""

import time


def timed(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


class Report:
    def __init__(self):
        self.missed = 0

    def note(self, text):
        print(text, flush=True)

    def heading(self, title, *columns):
        self.note(f"\n## {title}\n")
        if columns:
            self.row(*columns)
            self.row(*["---"] * len(columns))

    def row(self, *cells):
        self.note(f"| {' | '.join(cells)} |")

    def judged(self, figure, unit, most=None, least=None):
        missed = (most is not None and figure > most) or (least is not None and figure < least)
        self.missed += missed
        places = 2 if 0 < figure < 3 else 1 if 0 < figure < 100 else 0
        return f"{figure:,.{places}f}{unit}{' MISSED' * missed}"

    def close(self):
        self.note(f"\nGoals missed: {self.missed}")
