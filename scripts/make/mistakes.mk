.PHONY: test-first-open
test-first-open: ## Open, run and close a new project of every kind, and want no message
	go -C dev test ./e2e/mistakes -count=1 -tags long -run InSilence
