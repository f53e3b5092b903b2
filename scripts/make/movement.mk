.PHONY: movement movement-bench movement-demo
movement: ## Run the long checks of movement, and redraw the plot of docs/movement.md
	go test ./internal/step -count=1 -timeout 1h -rooms 2000
	GOAMD64=v3 go test ./internal/step -count=1 -run GodotAgrees
	go test ./gameserver/internal/motion -count=1 -v -timeout 1h -run 'PredictionError|HonestPlay' -seconds 180 -plot $(CURDIR)/docs/images/prediction.png

movement-bench: ## Measure the step in Go and GDScript, and joining a maze of 500 × 500 tiles
	go test -p 1 ./internal/step ./e2e/movement -run '^$$' -bench 'Replay|Maze'
	go test ./internal/step -run '^$$' -bench Step -benchtime 16384x -count 9

movement-demo: ## Export the levels of the movement demos, and retake their pictures
	GODOT=$$(scripts/find-godot) go run ./cmd/tickhall levels export --project godot-client --out godot-client/demo/levels \
		$(foreach scene,dungeon cliffs rooftops courtyard,res://demo/movement/$(scene).tscn)
	go test ./e2e/movement -count=1 -run DemoPlays -pictures $(CURDIR)/docs/images
