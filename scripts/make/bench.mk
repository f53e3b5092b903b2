.PHONY: bench bench-json bench-capacity bench-clock
bench: ## Measure a player's cost beside the baselines, and draw docs/images/performance.png
	go -C dev run ./bench -plot ../docs/images/performance.png

bench-json: ## Print the benchmark's rows as JSON, as in ARGS="-workload field -players 1000"
	@go -C dev run ./bench -json -plot "" $(ARGS)

bench-capacity: ## Find the most players that each server holds on this machine
	go -C dev run ./bench -capacity -from 2000 -window 3s

bench-clock: ## Measure the add-on's clock over a plain socket, one that is read in batches, and a trunk
	go -C dev test ./e2e/bots -run NONE -bench ClockError -benchtime 600x -count 3
