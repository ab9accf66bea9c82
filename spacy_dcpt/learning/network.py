"""A small network that turns margins, and the evidence round them, into probabilities."""

import warnings
from dataclasses import dataclass

import numpy as np

from ..compiled import Array, compiled
from ..errors import ModelError
from ..kernel.table import KeyTable, find_rows, shorten

_MIN_COUNT = 30
_BATCH = 256
_LEAST_STEPS = 600


@compiled
def _layer(
    inputs: Array, values: Array, count: int, weights: Array, bias: Array, out: Array
) -> None:
    """`out` = `bias` + the first `count` `values` times their `inputs`' rows of `weights`."""
    for k in range(len(out)):
        out[k] = bias[k]
    for i in range(count, count + 3):
        inputs[i], values[i] = 0, 0
    # Four rows to a pass, since loading and storing `out` is most of the work.
    for i in range(0, count, 4):
        a, b = weights[inputs[i]], weights[inputs[i + 1]]
        c, d = weights[inputs[i + 2]], weights[inputs[i + 3]]
        u, v, w, x = values[i], values[i + 1], values[i + 2], values[i + 3]
        for k in range(len(out)):
            out[k] += (u * a[k] + v * b[k]) + (w * c[k] + x * d[k])


@compiled
def _forward(
    evidence: Array, keys: Array, slots: Array,
    inner: Array, inner_bias: Array, outer: Array, outer_bias: Array,
) -> Array:  # fmt: skip
    """Row by row, because a matrix product's last digits depend on the size of the batch."""
    dense, terms = evidence.shape[1], find_rows(slots, keys)
    room = dense + len(terms) + len(outer) + 4
    inputs, values = np.empty(room, np.int32), np.empty(room, np.float32)
    hidden = np.empty(len(outer), np.float32)
    out = np.zeros((len(evidence), len(outer_bias)), np.float32)
    for row in range(len(evidence)):
        count, scores = 0, out[row]
        for i in range(dense):
            inputs[count], values[count] = i, evidence[row, i]
            count += evidence[row, i] != 0
        for i in range(len(terms)):
            inputs[count + i], values[count + i] = dense + terms[i, row], 1
        _layer(inputs, values, count + len(terms), inner, inner_bias, hidden)
        count = 0
        for k in range(len(hidden)):
            inputs[count], values[count] = k, hidden[k]
            count += hidden[k] > 0
        _layer(inputs, values, count, outer, outer_bias, scores)
        most, total = scores[0], np.float32(0)
        for score in scores:
            most = max(most, score)
        for c in range(len(scores)):
            scores[c] = np.exp(scores[c] - most) if scores[c] > most - 9 else 0
            total += scores[c]
        for c in range(len(scores)):
            scores[c] /= total
    return out


@dataclass(frozen=True)
class Network:
    """One hidden layer over real-valued evidence and template keys, then a softmax."""

    table: KeyTable
    inner: Array  # (evidence + 1 + keys, hidden)
    inner_bias: Array
    outer: Array  # (hidden, classes + 1)
    outer_bias: Array

    def probabilities(self, evidence: Array, keys: Array) -> Array:
        """Shape (rows, classes + 1). Column 0 is the probability of none of the classes."""
        if len(self.inner) != evidence.shape[1] + 1 + self.table.size:
            raise ModelError("The model's network does not fit its inputs. Train the model again.")
        layers = (self.inner, self.inner_bias, self.outer, self.outer_bias)
        return _forward(evidence, keys, self.table.slots, *layers)


def fit_network(
    evidence: Array, keys: Array, labels: Array, classes: int,
    *, hidden: int, epochs: int, penalty: float, seed: int = 0,
) -> Network:  # fmt: skip
    """`keys` has shape (templates, rows), and `labels` run from 0, for none, to `classes`."""
    from scipy import sparse
    from sklearn.neural_network import MLPClassifier

    distinct, counts = np.unique_counts(shorten(keys))
    table = KeyTable(distinct[counts >= _MIN_COUNT])
    terms = table.find(keys).T
    # Scaled down, so that a rare key moves the hidden layer less than a margin does.
    unit = np.float32(0.5)
    ones = sparse.csr_matrix(
        (np.full(terms.size, unit), terms.ravel(), np.arange(len(terms) + 1) * terms.shape[1]),
        shape=(len(terms), table.size + 1),
    )
    inputs = sparse.hstack([sparse.csr_matrix(evidence), ones], "csr") if terms.size else evidence
    network = MLPClassifier(
        (hidden,), alpha=penalty, batch_size=min(_BATCH, len(labels)), learning_rate_init=0.003,
        random_state=np.random.RandomState(seed),
    )  # fmt: skip
    epochs = max(epochs, _LEAST_STEPS // (len(labels) // _BATCH + 1))
    layers: list[Array] = []
    for epoch in range(epochs):
        with warnings.catch_warnings():
            # scikit-learn swallows Ctrl-C, and only warns of it.
            warnings.filterwarnings("error", "Training interrupted")
            # At least three classes, since two would get a single logistic output.
            network.partial_fit(inputs, labels, classes=np.arange(max(classes + 1, 3)))
        # The mean of the later epochs' weights is steadier than the last.
        if epoch >= epochs // 3:
            now = [*network.coefs_, *network.intercepts_]
            layers = (
                [a + b for a, b in zip(layers, now, strict=True)]
                if layers
                else [*map(np.copy, now)]
            )
    inner, outer, inner_bias, outer_bias = (
        (layer / (epochs - epochs // 3)).astype(np.float32) for layer in layers
    )
    if not terms.size:
        inner = np.vstack([inner, np.zeros_like(inner[:1])])
    inner[evidence.shape[1] :] *= unit
    return Network(
        table, inner, inner_bias, outer[:, : classes + 1].copy(), outer_bias[: classes + 1]
    )
