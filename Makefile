# make help lists the targets. Each area keeps its longer runs in scripts/make/.
.DEFAULT_GOAL := help
.PHONY: help test test-quick check-go tools lint test-godot test-go build demo

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / {printf "  make %-18s %s\n", $$1, $$2}' $(MAKEFILE_LIST)

test: tools lint test-godot test-go ## Install what is missing, lint, and run every test

# Every go build below, also those that tests run, leaves out debug information, which is most of a link's work.
# It leaves out paths too, so that a checkout or a game in another folder finds its packages in the cache.
lint test-go test-quick test-kubernetes: export GOFLAGS = $(shell go env GOFLAGS) -ldflags=-s -trimpath
# On Linux, each of the hundreds of Godots then starts with far fewer page faults, in a quarter less time.
test-go test-quick test-godot: export GLIBC_TUNABLES = glibc.malloc.hugetlb=1

MODULE = github.com/tickhall/tickhall
# Their tests start many Godots, or simulate minutes of play.
SLOW = $(addprefix $(MODULE)/,cli/internal/export internal/simulation/step internal/testkit \
	$(addprefix gameserver/internal/,engine motion script/steptest uplink))

test-quick: check-go ## Run the tests that need no browser, no editor and little time, without the race detector
	{ printed=$$(scripts/test-godot 2>&1) || { echo "$$printed"; exit 1; }; } & \
	go -C dev test -vet=off -p 4 $$(go list ./... | grep -vxF $(addprefix -e ,$(SLOW))) ./internal/... ./e2e/play ./e2e/stack; \
	tested=$$?; wait $$! && exit $$tested

check-go:
	@scripts/check-go

# Installing waits for the network and the disk, so the linter is built meanwhile.
tools: check-go ## Install Godot, Postgres, the linter and the other programs that the tests use
	@scripts/find-linter >/dev/null & scripts/install-tools; installed=$$?; wait $$! && exit $$installed

lint: ## Run golangci-lint
	@linter=$$(scripts/find-linter) && "$$linter" run --allow-parallel-runners ./... && cd dev && "$$linter" run --allow-parallel-runners ./...

test-godot: ## Compile every script with warnings as errors, and run the GDScript tests (ONLY=clock)
	scripts/test-godot $(ONLY)

# Their tests only compute, which the race detector makes ten times slower. Other packages' tests run the same code under it.
COMPUTING = $(addprefix $(MODULE)/,internal/simulation/step dev/internal/commanddoc)
# SQLite's engine is C translated to Go, and watching it for races would take most of the time.
UNWATCHED = $(foreach engine,sqlite/lib libc/... memory,-gcflags='modernc.org/$(engine)=-race=false -d=checkptr=0')

# Many tests mostly wait for Godot, so more packages than cores run at once. The linter does the vetting.
# The race detector would sleep for a second at the end of each package.
test-go: ## Run the Go tests, nearly all with the race detector
	go -C dev test -vet=off -count=1 $(COMPUTING)
	packages=$$(go -C dev list $(MODULE)/...) && GORACE=atexit_sleep_ms=0 go -C dev test -race $(UNWATCHED) -vet=off -count=1 -p 3 -timeout 20m \
		$$(echo "$$packages" | grep -vxF $(addprefix -e ,$(COMPUTING)))

build: check-go ## Build build/tickhall
	go build -o build/tickhall ./cmd/tickhall

demo: build ## Start a server and two windows of the demo (LINK=wifi adds lag)
	scripts/demo $(if $(LINK),--link $(LINK))

include $(sort $(wildcard scripts/make/*.mk))
