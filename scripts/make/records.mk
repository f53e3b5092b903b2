.PHONY: bench-records
bench-records: ## Measure how soon an update of a record answers, and how many one record takes, on Postgres
	go -C dev test ./e2e/records -run '^$$' -bench Records -benchtime 1x
