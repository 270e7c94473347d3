# A target per dataset: `snakemake pima` builds its results and leaves the combined tables as they are.

for name in [*REGISTRY.datasets, *CONFIG.files]:
    if name in ["all", "demo", *rule_names()]:
        sys.exit(f"Error: config.files: {name!r} is the name of a rule. Choose another.")

    rule:
        name:
            name
        input:
            dataset_outputs(name),


# Catches a mistyped name, where Snakemake would only say that no rule makes it.
rule unknown_target:
    input:
        refuse_target,
    output:
        r"{target,\w+}",
