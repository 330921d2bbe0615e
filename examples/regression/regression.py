"""Linear regression with secret coefficients. Usage: regression.py [SAMPLES] [FEATURES] [EPOCHS]"""

import sys

from model import fit, mean_squared_error
from samples import make_samples

count = int(sys.argv[1]) if len(sys.argv) > 1 else 250
features = int(sys.argv[2]) if len(sys.argv) > 2 else 5
epochs = int(sys.argv[3]) if len(sys.argv) > 3 else 200

rows, targets = make_samples(count, features, 42)
cut = count * 4 // 5
print(f"{cut} samples to fit, {count - cut} to test, {features} features")
for rounds in [0, epochs // 10, epochs]:
    fit(rows[:cut], targets[:cut], rounds)
    error = mean_squared_error(rows[cut:], targets[cut:])
    print(f"mean squared error after {rounds} epochs: {error:.9f}")
