.PHONY: test-manual demo-animation
test-manual: ## Check the code and the links of every page, and follow the guides in the editor
	go -C dev test -tags long ./e2e/manual -count=1 -skip TheAnimation
	go -C dev test ./internal/commanddoc -count=1 -run InTheManual

demo-animation: ## Film the stock rules' demo, for docs/images/demo.gif (it installs ffmpeg and gifsicle)
	command -v ffmpeg >/dev/null && command -v gifsicle >/dev/null || bash -c 'source scripts/lib.sh && apt_install ffmpeg gifsicle'
	go -C dev test -tags long ./e2e/manual -count=1 -v -run TheAnimation -animation $(CURDIR)/docs/images/demo.gif
