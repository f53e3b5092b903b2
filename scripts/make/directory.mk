.PHONY: test-races bench-directory
test-races: ## Run 1,000 seeded races of trades, logins, portals and late writes on each database
	go test ./gameserver/internal/uplink -count=1 -v -timeout 1h -run InRaces -races 1000

bench-directory: ## Measure what heartbeats, joins and saves cost on Postgres
	go test ./authserver/internal/directory -run '^$$' -bench Cost
