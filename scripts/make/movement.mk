.PHONY: movement movement-bench movement-demo
movement: ## Run the long checks of movement, and redraw the plot of docs/reference/performance.md
	go test ./internal/simulation/step -count=1 -timeout 1h -rooms 2000
	GOAMD64=v3 go test ./internal/simulation/step -count=1 -run GodotAgrees
	go test ./gameserver/internal/motion -count=1 -v -timeout 1h -run 'PredictionError|HonestPlay' -seconds 180 -plot $(CURDIR)/build/prediction.json
	go -C dev run ./internal/plot/draw ../build/prediction.json ../docs/images/prediction.png

movement-bench: ## Measure the step in Go and GDScript, and joining a maze of 500 × 500 tiles
	go test ./internal/simulation/step -run '^$$' -bench Replay
	go -C dev test ./e2e/movement -run '^$$' -bench Maze
	go test ./internal/simulation/step -run '^$$' -bench Step -benchtime 16384x -count 9

movement-demo: ## Export the levels of the movement demos, and retake their pictures
	GODOT=$$(scripts/find-godot) go run ./cmd/tickhall levels export --project godot-client --out godot-client/demo/levels \
		$(foreach scene,dungeon cliffs rooftops courtyard,res://demo/movement/$(scene).tscn)
	go -C dev test ./e2e/movement -count=1 -run DemoPlays -pictures $(CURDIR)/docs/images
