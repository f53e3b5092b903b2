.PHONY: test-hosting
test-hosting: ## Follow docs/operate/hosting.md on a container with systemd, also from 0.1.0; needs root and Docker
	go -C dev test -tags long ./e2e/hosting -count=1 -v -timeout 40m $(ARGS)
