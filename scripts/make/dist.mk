.PHONY: dist test-dist
dist: check-go ## Build the release's archives, the add-on's zip and their checksums into dist/
	scripts/dist

test-dist: tools dist ## Check what make dist built, and play each template from it and from a git URL
	go -C dev test -tags long ./e2e/tools ./e2e/newgame -count=1 -timeout 30m -run 'TestArchive|TestGitURL'
