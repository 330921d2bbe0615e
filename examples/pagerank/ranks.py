"""The ranks are secret, so these functions run in the enclave."""

from cleave import declassify, secret

DAMPING = 0.85
ranks = secret([])


def rank_pages(links, iterations):
    """Ranks the pages of a graph in which each has a link."""
    global ranks
    pages = len(links)
    ranks = secret([1 / pages] * pages)
    for _ in range(iterations):
        following = [(1 - DAMPING) / pages] * pages
        for page in range(pages):
            share = DAMPING * ranks[page] / len(links[page])
            for target in links[page]:
                following[target] += share
        ranks = following


def leaders(count):
    """Tells which pages lead, and how much of the rank they hold together."""
    best = sorted(range(len(ranks)), key=lambda page: -ranks[page])[:count]
    share = 0.0
    for page in best:  # Not sum(), which rounds differently from Python 3.12 on.
        share += ranks[page]
    return declassify((best, share))
