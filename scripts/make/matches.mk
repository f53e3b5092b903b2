.PHONY: test-match-races bench-matches
test-match-races: ## Run 1,000 seeded races of searches, cancellations and matches on each database, and with killed authservers
	go test ./authserver/internal/matchmaking -count=1 -v -timeout 1h -run TwoMatches -races 1000
	go -C dev test ./e2e/matches -count=1 -v -timeout 1h -run TwoMatches -races 1000

bench-matches: ## Measure a pass of matchmaking, and the time to a match
	go test -p 1 ./authserver/internal/matcher ./authserver/internal/matchmaking -run '^$$' -bench Pass -benchtime 10x
	go test ./authserver/internal/matchmaking -run '^$$' -bench TimeTo -benchtime 30x
	go test ./authserver/internal/matchmaking -run '^$$' -bench Seating -benchtime 2x
