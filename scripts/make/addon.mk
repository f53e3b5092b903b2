.PHONY: demo-picture test-endings bench-addon reference-gdscript
demo-picture: ## Take docs/images/demo.png again
	go -C dev test ./e2e/lobby -count=1 -run TheDemoRuns -picture $(CURDIR)/docs/images/demo.png

test-endings: ## Kick, ban and otherwise end 100 Godot clients that run at 5 fps
	go -C dev test ./e2e/lobby -count=1 -v -run EachEnding -crowd 100

bench-addon: ## Measure what the add-on spends on a frame, with 200 and 1,000 entities
	scripts/import-godot
	"$$(scripts/find-godot)" --headless --no-header --fixed-fps 60 --path godot-client -s res://tests/world/bench_frame.gd
	go -C dev test ./e2e/lobby -run NONE -bench BackwardSteps -benchtime 1x

reference-gdscript: ## Write docs/reference/gdscript.md from the add-on's comments
	go -C dev test ./internal/gddoc -count=1 -update
