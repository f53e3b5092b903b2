.PHONY: bench-boards
bench-boards: ## Measure ranks among 1,000,000 scores, and scores a second, on Postgres
	go test ./internal/store/boards -run '^$$' -bench Boards -benchtime 1x -timeout 30m
