.PHONY: test-exports test-windows
test-exports: ## Play each template from a release export, and export for Android and macOS
	scripts/find-template >/dev/null
	go -C dev test -tags long ./e2e/newgame -count=1 -timeout 20m -run TestExport

test-windows: ## Make and serve a game with the Windows binary, under Wine
	scripts/find-wine >/dev/null
	go -C dev test -tags long ./e2e/newgame -count=1 -timeout 20m -run TestWindows
