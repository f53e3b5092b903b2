.PHONY: test-faults test-soak test-kubernetes
SOAK ?= 20m

test-faults: ## Cut links and kill services while bots trade gold, and print the table (4 minutes)
	go -C dev test ./e2e/faults -count=1 -v -run TestFaults -full

test-soak: ## Have players come and go for 20 minutes, and look for leaks (SOAK=2m is shorter)
	go -C dev test -tags long ./e2e/faults -count=1 -v -timeout 0 -run TestSoak -soak $(SOAK)

test: test-kubernetes
test-kubernetes: ## Build the Kubernetes manifests, and check them against the API's types
	go -C deploy/kubernetes test -count=1 ./...
