"""Makes a graph that is the same in every run. It touches no secret, so it stays on the host."""


def make_graph(pages, seed):
    """For each page, the pages that it links to. Early pages draw the most links."""
    state = seed

    def below(bound):
        nonlocal state
        state = state * 48271 % 2147483647
        return state % bound

    return [[below(1 + below(pages)) for _ in range(1 + below(19))] for _ in range(pages)]
