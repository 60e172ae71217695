from itertools import combinations

import numpy as np

from courselab.topics.contrastive_map.figures import agreeing_pairs


def test_pairs_are_counted_once_and_ties_not_at_all():
    a, b = np.random.default_rng(0).integers(4, size=(2, 9)).tolist()
    products = [(a[i] - a[j]) * (b[i] - b[j]) for i, j in combinations(range(9), 2)]
    assert 0 in products
    assert agreeing_pairs(a, b) == (sum(p > 0 for p in products), sum(p < 0 for p in products))
