from pathlib import Path

from whyodd.study.replication.download import all_mirrors, fetch
from whyodd.study.replication.jobs import logged
from whyodd.study.replication.public_index import load_registry

with logged(snakemake.log[0]):
    name, mirrors = snakemake.wildcards.file, all_mirrors(snakemake.config["mirrors"])
    source = load_registry(snakemake.input.registry).files[name]
    served_by = fetch(Path(snakemake.output[0]), source.sha256, source.urls, mirrors, name)
    Path(snakemake.log[0]).write_text(f"Fetched from {served_by}\n")
