.PHONY: reference-go
reference-go: ## Write docs/reference/go.md from the doc comments of the public packages
	go -C dev test ./internal/godoc -count=1 -update
