"""The coefficients are secret, so these functions run in the enclave."""

from cleave import declassify, secret

RATE = 0.1
weights = secret([])
bias = secret(0.0)


def estimate(row):
    value = bias
    for j in range(len(row)):
        value += weights[j] * row[j]
    return value


def fit(rows, targets, epochs):
    """Fits the coefficients by gradient descent."""
    global weights, bias
    features = len(rows[0])
    weights = secret([0.0] * features)
    bias = secret(0.0)
    for _ in range(epochs):
        gradient = [0.0] * features
        bias_gradient = 0.0
        for i in range(len(rows)):
            row = rows[i]
            error = estimate(row) - targets[i]
            for j in range(features):
                gradient[j] += error * row[j]
            bias_gradient += error
        for j in range(features):
            weights[j] -= RATE * gradient[j] / len(rows)
        bias -= RATE * bias_gradient / len(rows)


def mean_squared_error(rows, targets):
    """Tells how well the model does. A host that may ask about any rows can work the model out."""
    total = 0.0
    for i in range(len(rows)):
        error = estimate(rows[i]) - targets[i]
        total += error * error
    return declassify(total / len(rows))
