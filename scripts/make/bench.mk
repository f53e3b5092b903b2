.PHONY: bench bench-capacity bench-clock
bench: ## Measure a player's cost beside the baselines, and draw docs/images/performance.png
	go run ./bench -plot docs/images/performance.png

bench-capacity: ## Find the most players that each server holds on this machine
	go run ./bench -capacity -window 3s

bench-clock: ## Measure the add-on's clock over sockets that are read in batches, and over others
	go test ./e2e/bots -run NONE -bench ClockError -benchtime 600x -count 3
