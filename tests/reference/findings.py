"""Run one check on a frame."""

from whyodd.table.schema import Schema, type_table


def findings(check, frame, new=None, **parts):
    """The evidence by row and column name, in `frame` or in the `new` records."""
    table = type_table(frame, **parts)
    learnt = check.fit(table, 0)
    if new is not None:
        table = Schema.of(table).apply(new.reset_index(drop=True))
    evidence = [] if learnt.idle(table) else list(learnt.find(table, new is not None))
    found = {(each.row, table.columns[each.column].name): each for each in evidence}
    assert len(found) == len(evidence)
    return found
