from whyodd.study.replication.jobs import logged
from whyodd.study.replication.prepare import demo_dataset, public_dataset

with logged(snakemake.log[0]):
    name, layout = snakemake.wildcards.dataset, snakemake.params.layout
    if snakemake.params.origin == "own":
        from whyodd.study.replication.own_files import own_dataset

        dataset = own_dataset(name, str(snakemake.input.file), **layout)
    elif snakemake.params.origin == "public":
        dataset = public_dataset(name, str(snakemake.input.file), **layout)
    else:
        dataset = demo_dataset(name)
    dataset.save(snakemake.output[0])
