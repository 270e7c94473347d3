# All that reaches inside Snakemake, which offers no public way to do these. pyproject.toml bounds its version.


def is_real_run():
    """Not a dry run, and not the Snakemake that wraps a job on a cluster's node."""
    return workflow.is_main_process and not workflow.output_settings.dryrun


def wants_full_log():
    return workflow.output_settings.verbose or workflow.output_settings.printshellcmds


def uses_conda():
    return bool(workflow.deployment_settings.deployment_method)


def rule_names():
    return [rule.name for rule in workflow.rules]


def target_names():
    return [rule.name for rule in workflow.rules if not rule.has_wildcards()]


def target_files():
    """A target that has a log but no output does its work, and says so, by itself."""
    return [
        str(path)
        for job in workflow.dag.targetjobs
        if job.output or not job.log
        for path in job.output or job.input
    ]


def unbuilt_combined_results():
    jobs = [job for job in workflow.dag.needrun_jobs() if "dataset" not in job.wildcards.keys()]
    return [Path(path) for job in jobs for path in job.output if Path(path).is_relative_to(RESULTS)]


def stop_polling():
    """The rate limiter adds a repeating timer per finished job, until they fill half a core."""
    if workflow.local_exec:
        workflow.scheduler.job_rate_limiter = None
