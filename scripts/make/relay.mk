.PHONY: bench-relay rpc-arena-picture
bench-relay: ## Measure the delay that a relay room adds to a packet
	go -C dev test ./e2e/relay -run NONE -bench RelayDelay -benchtime 5000x

rpc-arena-picture: ## Take docs/images/rpc-arena.png again
	go -C dev test ./e2e/relay -count=1 -run TheExampleRuns -picture $(CURDIR)/docs/images/rpc-arena.png
