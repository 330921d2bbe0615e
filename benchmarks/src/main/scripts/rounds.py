from time import perf_counter


def repeat(seconds, job):
    """Repeats a job for some seconds, and prints the time and the checksum of each round."""
    end = perf_counter() + seconds
    while True:
        start = perf_counter()
        checksum = job()
        print(f"round {(perf_counter() - start) * 1000:.3f} {checksum}", flush=True)
        if perf_counter() >= end:
            return
