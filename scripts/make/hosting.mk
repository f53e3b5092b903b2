.PHONY: test-hosting
test-hosting: ## Follow docs/operate/hosting.md on a container with systemd; needs root and Docker
	go -C dev test -tags long ./e2e/hosting -count=1 -v -timeout 40m
