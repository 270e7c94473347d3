"""Run by pysubgroup's own Python: `subgroups_peer.py TABLE.csv CONDITIONS`.

It gets every value as a threshold and our objective, with the bound that lets it prune. It prints its CPU
seconds for both classes, then the greatest support that it found. DFS is faster here than its Apriori and
BestFirstSearch.
"""

import sys
import time

import numpy as np
import pandas as pd
import pysubgroup as ps


class ConfidentSupport(ps.SimplePositivesQF, ps.BoundedInterestingnessMeasure):
    def evaluate(self, subgroup, target, data, statistics=None):
        covered, support = self.ensure_statistics(subgroup, target, data, statistics)
        return support * (support >= 0.95 * covered)

    def optimistic_estimate(self, subgroup, target, data, statistics=None):
        return self.ensure_statistics(subgroup, target, data, statistics).positives_count


table = pd.read_csv(sys.argv[1])
selectors = [
    ps.IntervalSelector(name, *bounds)
    for name in table.columns.drop("target")
    for value in np.unique(table[name])
    for bounds in [(-np.inf, np.nextafter(value, np.inf)), (value, np.inf)]
]
start, supports = time.process_time(), []
for label in np.unique(table["target"]):
    target = ps.BinaryTarget("target", label)
    task = ps.SubgroupDiscoveryTask(table, target, selectors, ConfidentSupport(), 1, int(sys.argv[2]))
    supports.append(int(ps.DFS().execute(task).results[0][0]))
print(time.process_time() - start, max(supports))
