PYTHON ?= python3
CORES ?= all
FLAGS ?=
BIN := .venv/bin
READY := .venv/.installed
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: all demo test test-slurm test-install lint benchmark schema lock

all: $(READY)
	$(BIN)/snakemake --cores $(CORES) $(FLAGS)

demo: $(READY)
	$(BIN)/snakemake demo --cores $(CORES) $(FLAGS)

test: $(READY)
	$(BIN)/pytest

test-slurm: $(READY)
	$(BIN)/pytest -m slurm

test-install: $(READY)
	$(BIN)/pytest -m install

benchmark: $(READY)
	$(BIN)/python -m benchmarks

schema: $(READY)
	$(BIN)/python -c 'import json, whyodd.study.replication.config as c; print(json.dumps(c.Config.model_json_schema(), indent=2))' > workflow/schemas/config.json

lock:
	uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 --no-header --no-annotate --quiet --output-file requirements.lock

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/snakefmt --check Snakefile workflow
	$(BIN)/snakemake --lint

$(READY): requirements.lock pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --requirement requirements.lock --editable .
	touch $@
