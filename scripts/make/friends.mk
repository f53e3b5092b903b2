.PHONY: bench-pushes party-races
bench-pushes: ## Time pushes to 2,000 players who have 50 friends each
	go -C dev test ./e2e/friends -run NONE -bench Pushes -benchtime 600x

party-races: ## Run 1,000 seeded races between changes of parties
	go test ./internal/store/parties -run Races -count 1 -args -races 1000
