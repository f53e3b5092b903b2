.PHONY: errors
errors: ## Write docs/reference/errors.md from the codes in internal/protocol/fault
	go test ./internal/protocol/fault -update
