.PHONY: rpg-template rpg-demo combat
rpg-template: build ## Export the levels of the template rpg, and retake its pictures
	rm -rf build/rpg && build/tickhall new build/rpg --template rpg
	GODOT=$$(scripts/find-godot) build/tickhall levels export --project build/rpg --out cli/internal/scaffold/templates/rpg/levels \
		res://town.tscn res://farm.tscn res://dungeon.tscn
	go -C dev test ./e2e/games -count=1 -run /rpg -game-pictures $(CURDIR)/build/rpg
	cp build/rpg/rpg-town.png docs/images/template-rpg.png
	cp build/rpg/rpg-king.png docs/images/template-rpg-king.png
	cp build/rpg/rpg-shop.png docs/images/template-rpg-shop.png

rpg-demo: ## Export the levels of the stock rules' demo, and retake its pictures
	GODOT=$$(scripts/find-godot) go run ./cmd/tickhall levels export --project godot-client --out godot-client/demo/levels \
		res://demo/rpg/town.tscn res://demo/rpg/crypt.tscn
	go -C dev test -tags long ./e2e/rpg -count=1 -run RPGRunsInAWindow -pictures $(CURDIR)/docs/images

combat: ## Measure the hit rates of docs/reference/performance.md in real Godot, and the cost of NPCs
	go -C dev test ./e2e/rpg -count=1 -v -run AimsAtWhatItDraws -aim 60s
	go test ./gameserver/rules -run '^$$' -bench Chase -benchtime 400x
