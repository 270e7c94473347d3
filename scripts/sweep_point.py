import pandas as pd

from whyodd._base.output import write_text
from whyodd.study.replication.contenders import Contender
from whyodd.study.replication.dataset import Dataset
from whyodd.study.replication.jobs import logged
from whyodd.study.replication.sweep import measure

with logged(snakemake.log[0]):
    dataset, params = Dataset.load(snakemake.input.data), snakemake.params
    rows = [row for path in snakemake.input.queries for row in pd.read_csv(path).row]
    contender, (setting, value) = Contender(**params.contender), params.point
    line = {
        "dataset": dataset.name,
        "name": contender.name,
        "kind": contender.kind,
        "setting": setting,
        "value": value,
    }
    line |= measure(dataset, rows, contender, params.seeds, params.limit)
    write_text(
        pd.DataFrame([line]).to_csv(index=False), snakemake.output[0]
    )  # a negative value stays a number
