from whyodd.study.replication.jobs import logged
from whyodd.study.replication.prepare import demo_dataset, own_dataset, public_dataset

with logged(snakemake.log[0]):
    name = snakemake.wildcards.dataset
    if snakemake.params.origin == "demo":
        dataset = demo_dataset(name)
    else:
        read = own_dataset if snakemake.params.origin == "own" else public_dataset
        dataset = read(name, str(snakemake.input.file), **snakemake.params.layout)
    dataset.save(snakemake.output[0])
