.PHONY: errors
errors: ## Write docs/errors.md from the codes in internal/fault
	go test ./internal/fault -update
