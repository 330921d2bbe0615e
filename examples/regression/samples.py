"""Makes samples that are the same in every run. It touches no secret, so it stays on the host."""


def make_samples(count, features, seed):
    """Rows of features between -1 and 1, and targets that are linear in them, with noise."""
    state = seed

    def uniform():
        nonlocal state
        state = state * 48271 % 2147483647
        return 2 * state / 2147483647 - 1

    def target_of(row):
        target = 2 + uniform() / 10
        for j, x in enumerate(row):  # Not sum(), which rounds differently from Python 3.12 on.
            target += slopes[j] * x
        return target

    slopes = [3 * uniform() for _ in range(features)]
    rows = [[uniform() for _ in slopes] for _ in range(count)]
    return rows, [target_of(row) for row in rows]
