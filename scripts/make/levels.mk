.PHONY: levels-pictures levels-bench
levels-pictures: ## Follow docs/guide/levels.md in the editor, and take its pictures again
	go -C dev test ./e2e/levels -count=1 -run TheGuide -pictures $(CURDIR)/docs/images

levels-bench: ## Export and load a maze of 500 x 500 tiles, and pack levels of 8.4 million
	go test ./cli/internal/export -run '^$$' -bench Maze -benchtime 3x
	go test ./internal/simulation/step -run '^$$' -bench LargestLevel/solid -benchtime 1x
	go test ./internal/simulation/step -run '^$$' -bench LargestLevel/slopes -benchtime 1x
