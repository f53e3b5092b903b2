.PHONY: rpg-demo combat
rpg-demo: ## Export the levels of the RPG demo, and retake its pictures
	GODOT=$$(scripts/find-godot) go run ./cmd/tickhall levels export --project godot-client --out godot-client/demo/levels \
		res://demo/rpg/town.tscn res://demo/rpg/crypt.tscn
	go -C dev test -tags long ./e2e/rpg -count=1 -run RPGRunsInAWindow -pictures $(CURDIR)/docs/images

combat: ## Measure the hit rates of docs/reference/performance.md in real Godot, and the cost of NPCs
	go -C dev test ./e2e/rpg -count=1 -v -run AimsAtWhatItDraws -aim 60s
	go test ./gameserver/rules -run '^$$' -bench Chase -benchtime 400x
