# make help lists the targets.
PYTHON ?= python3
VENV ?= .venv
DATA_DIR ?= data
CORPORA ?= thesis
OUT ?=
ARGS ?=
PORT ?= 5000

BIN := $(VENV)/bin
READY := $(VENV)/.ready
SER := $(BIN)/python -m ser_transfer
quote = '$(subst ','\'',$(1))'
PLACES = data_dir=$(call quote,$(DATA_DIR))

# conf/experiment/deng_fig_4_8.yaml is the target deng-fig-4.8.
EXPERIMENTS := $(shell ls conf/experiment | sed -nE 's/\.yaml$$//; s/([0-9])_([0-9])/\1.\2/g; s/_/-/g; p' | sort -V)
DENG := $(filter deng-%,$(EXPERIMENTS))
CAMPI := $(filter campi-%,$(EXPERIMENTS))
experiment = $(subst .,_,$(subst -,_,$(1)))

.DEFAULT_GOAL := help
.PHONY: help setup run test lint format bench api-page gpu-check ready-model ui synthesisers stand-ins deng campi $(EXPERIMENTS)

help: ## List the targets
	@sed -nE 's/^([a-z-]+):.*## (.*)/\1|\2/p' $(MAKEFILE_LIST) | awk -F'|' '{printf "  %-18s%s\n", $$1, $$2}'
	@echo
	@$(foreach name,$(EXPERIMENTS),printf '  %-18s%s\n' $(name) "$$(sed -n '2s/^# //p' conf/experiment/$(call experiment,$(name)).yaml)";)
	@echo
	@echo "Variables: DATA_DIR=$(DATA_DIR)  CORPORA=thesis or open  OUT=a folder  ARGS='trials=1 ...'"

setup: $(READY) ## Make the environment in .venv; the other targets do so when they need it

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

run: $(READY) ## Run the whole pipeline on two small synthetic corpora
	$(SER) source=synthetic_a target=synthetic_b adapter=shla trials=3 $(if $(OUT),out=$(call quote,$(OUT))) $(ARGS)
	@echo
	@echo "Those corpora are synthetic: the figures say nothing about real speech. For real speech:"
	@echo "  $(SER) source=emodb target=ravdess labels=four adapter=shla data_dir=data"

test: $(READY) ## Run the tests
	OMP_NUM_THREADS=1 $(BIN)/pytest -q -n auto $(ARGS)

lint: $(READY) ## Check style, types and the direction of imports
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(READY) ## Format the code
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

# The peer of the whole command has too many dependencies to share an environment.
$(VENV)/nkululeko/.ready: | $(READY)
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install --quiet "$$(grep '^torch==' constraints.txt)" nkululeko==1.14.1
	touch $@

bench: $(READY) $(VENV)/nkululeko/.ready ## Measure speed and memory beside the peers; ARGS names single benchmarks
	$(BIN)/python -m scripts.bench --data-dir $(call quote,$(DATA_DIR)) $(ARGS)

api-page: $(READY) ## Write docs/api.md from the docstrings
	$(BIN)/python -m scripts.api_page

gpu-check: $(READY) ## On a machine with a GPU: test that it agrees with the processor, and time it
	@$(BIN)/python -c 'import sys, torch; torch.cuda.is_available() or sys.exit(f"torch {torch.__version__} finds no GPU.")'
	$(BIN)/pytest -q -m gpu
	$(BIN)/python -m scripts.bench gpu

ready-model: $(READY) ## Train the model that ships in the package; needs EMO-DB and BanglaSER in DATA_DIR
	$(BIN)/python -m scripts.ready_model --data-dir $(call quote,$(DATA_DIR)) $(if $(OUT),--out $(call quote,$(OUT))) $(ARGS)

ui: $(READY) ## Serve the MLflow UI on this machine only
	MLFLOW_DISABLE_TELEMETRY=true MLFLOW_SERVER_ENABLE_JOB_EXECUTION=false \
		$(BIN)/mlflow server --backend-store-uri sqlite:///outputs/mlflow.db \
		--host 127.0.0.1 --port $(PORT) --workers 1

$(VENV)/.spoof: $(READY)
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[spoof]'
	touch $@

AS_ROOT = $(if $(filter 0,$(shell id -u)),,sudo)
INSTALL_PROGRAM = $(if $(shell command -v brew),brew install,$(AS_ROOT) apt-get update && $(AS_ROOT) apt-get install --yes)

synthesisers: $(VENV)/.spoof ## Install what the spoof stand-in and its tests need, with espeak-ng if it is absent
	$(if $(shell command -v espeak-ng),,$(INSTALL_PROGRAM) espeak-ng)

stand-ins: synthesisers ## Generate the stand-ins for Campi's corpora
	$(SER) task=extract 'source=[pseudo_spoof,pseudo_tremor,synthetic_voices]' features=shortcuts \
		$(PLACES) out=outputs/stand-ins overwrite=true $(filter cache_dir=% data_dir=% roots.% +roots.%,$(ARGS))

# Only chapter 8 and the appendices need the synthesisers.
campi $(filter campi-8% campi-a% campi-fig-8% campi-fig-a%,$(CAMPI)): $(if $(filter open,$(CORPORA)),stand-ins)

deng: ## Every table and figure of Deng (2016), each in a folder of its own under OUT
campi: ## The same for Campi (2021)
deng: TARGETS = $(DENG)
campi: TARGETS = $(CAMPI)
deng campi: $(READY)
	@failed=; for name in $(TARGETS); do \
		$(MAKE) --no-print-directory -o stand-ins $$name $(if $(OUT),OUT=$(call quote,$(OUT))/$$name) || failed="$$failed $$name"; \
	done; test -z "$$failed" || { echo "Failed:$$failed" >&2; exit 2; }

$(EXPERIMENTS): $(READY)
	$(SER) +experiment=$(call experiment,$@) corpora=$(CORPORA) $(PLACES) $(if $(OUT),out=$(call quote,$(OUT))) $(ARGS)
