"""Each round hands in the samples, fits the model and takes out its error.

Usage: regression.py SECONDS [SAMPLES] [EPOCHS]
model.py and samples.py are links to the example's, since Python imports from no other folder.
"""

import sys

from model import fit, mean_squared_error
from rounds import repeat
from samples import make_samples

rows, targets = make_samples(int(sys.argv[2]) if len(sys.argv) > 2 else 2000, 20, 42)
epochs = int(sys.argv[3]) if len(sys.argv) > 3 else 1500


def job():
    fit(rows, targets, epochs)
    return f"{mean_squared_error(rows, targets):.12f}"


repeat(float(sys.argv[1]), job)
