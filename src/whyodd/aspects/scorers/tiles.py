"""Cover a list of subspaces with tiles, in which each of a few parents is joined with each of a few children."""

from typing import NamedTuple

import numpy as np

from whyodd.aspects.combinations import NONE, distinct, padded
from whyodd.aspects.scorers.kernel_sums import CHILDREN, PARENTS


class Tiles(NamedTuple):
    parents: np.ndarray  # (groups, features of a parent, PARENTS), with at least two features
    group: np.ndarray  # (tiles,) ascending
    children: np.ndarray  # (tiles, CHILDREN)

    def part(self, block: slice) -> "Tiles":
        group = self.group[block]
        return Tiles(self.parents[group[0] : group[-1] + 1], group - group[0], self.children[block])


def plan_tiles(subspaces: np.ndarray) -> tuple[Tiles, np.ndarray]:
    """Tiles that cover the subspaces, and the slot of each subspace among the (tiles, CHILDREN, PARENTS)."""
    subspaces = padded(subspaces, max(subspaces.shape[1], 3))
    # A full list packs best by prefix, and a beam's list by the parents that it grew from.
    return min(_tile(subspaces), _tile_by_popularity(subspaces), key=lambda plan: len(plan[0].group))


def _tile_by_popularity(subspaces: np.ndarray) -> tuple[Tiles, np.ndarray]:
    """A parent is the subset that most subspaces share. Features, NONE too, are renumbered by how common they are."""
    count, size = subspaces.shape
    features = np.argsort(np.bincount(subspaces.ravel() - NONE), kind="stable") + NONE
    renumbered = np.sort(np.argsort(features)[subspaces - NONE])
    splits = np.array(
        [renumbered[:, [*range(child), *range(child + 1, size), child]] for child in range(size)]
    )
    subset_of = distinct(splits.reshape(-1, size)[:, :-1])[1].reshape(size, count)
    popularity = np.bincount(subset_of.ravel())[subset_of]
    chosen = splits[popularity.argmax(axis=0), np.arange(count)]
    chosen[:, -1] = features[chosen[:, -1]]  # children are read from memory in order
    tiles, slots = _tile(chosen)
    return tiles._replace(parents=features[tiles.parents]), slots


def _tile(subspaces: np.ndarray) -> tuple[Tiles, np.ndarray]:
    """The last feature of each subspace is its child."""
    # Reversed, so that parents with the same last feature, and hence the same children, share a group.
    parents, parent_of = distinct(subspaces[:, -2::-1])
    columns, column_of = distinct(np.column_stack([parent_of // PARENTS, subspaces[:, -1]]))
    place = np.arange(len(columns)) - np.searchsorted(columns[:, 0], columns[:, 0])
    starts_tile = place % CHILDREN == 0
    column = (starts_tile.cumsum() - 1) * CHILDREN + place % CHILDREN
    children = np.repeat(columns[starts_tile, 1:], CHILDREN, axis=1)
    children.flat[column] = columns[:, 1]
    groups = np.resize(parents, (-(-len(parents) // PARENTS), PARENTS, parents.shape[1]))
    tiles = Tiles(groups.transpose(0, 2, 1).copy(), columns[starts_tile, 0], children)
    return tiles, column[column_of] * PARENTS + parent_of % PARENTS
