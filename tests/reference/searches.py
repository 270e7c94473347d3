"""The searches, written plainly over a function from a subspace to its score (lower is more outlying)."""

from itertools import combinations


def best(scores):
    lowest = min(scores.values())
    return min(
        (subspace for subspace in scores if scores[subspace] <= lowest + 1e-5), key=lambda s: (len(s), s)
    )


def exhaustive(score, features, max_size):
    return best({s: score(s) for size in range(1, max_size + 1) for s in combinations(features, size)})


def beam(score, features, max_size, width):
    scores = {s: score(s) for size in (1, 2)[:max_size] for s in combinations(features, size)}
    for size in range(3, max_size + 1):
        parents = sorted((s for s in scores if len(s) == size - 1), key=lambda s: (scores[s], s))[:width]
        grown = {tuple(sorted((*parent, new))) for parent in parents for new in features if new not in parent}
        scores |= {subspace: score(subspace) for subspace in grown}
    return best(scores)


def oaminer(rank, features, max_size):
    ranks = {}

    def visit(subspace):
        ranks[subspace] = rank(subspace)
        if ranks[subspace] > 1 and len(subspace) < max_size:
            for feature in features:
                if feature > subspace[-1]:
                    visit((*subspace, feature))

    for feature in features:
        visit((feature,))
    tied = [subspace for subspace in ranks if ranks[subspace] == min(ranks.values())]
    return {subspace for subspace in tied if not any(set(other) < set(subspace) for other in tied)}
