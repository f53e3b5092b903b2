.PHONY: test-races bench-directory bench-joins
test-races: ## Run 1,000 seeded races of trades, records, deliveries, logins, late writes and killed servers on each database
	go test ./gameserver/internal/uplink -count=1 -v -timeout 1h -run InRaces -races 1000

bench-directory: ## Measure what heartbeats, joins and saves cost on Postgres
	go test ./authserver/internal/directory -run '^$$' -bench Cost

bench-joins: build ## Compare the joins a second that one level takes on Postgres with 0.1.0's (ARGS="-fsync off")
	mkdir -p build/0.1.0
	git archive 86a35c4 | tar -x -C build/0.1.0
	go -C build/0.1.0 build -o ../tickhall-0.1.0 ./cmd/tickhall
	go -C dev test ./e2e/joins -run '^$$' -bench Joins -benchtime 1x -v -baseline $(CURDIR)/build/tickhall-0.1.0 -current $(CURDIR)/build/tickhall $(ARGS)
