.PHONY: bench-scripted
bench-scripted: ## Measure a scripted room: its opening, its memory, and its CPU and bytes with up to 200 players and 1,000 entities
	go -C dev test ./e2e/scripted -run NONE -bench 'OpeningARoom|ScriptedRoom' -benchtime 1x
