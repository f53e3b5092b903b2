.PHONY: bench-room-opening
bench-room-opening: ## Time the opening of a scripted room and its restart on a save, and weigh its Godot
	go -C dev test ./e2e/scripted -run '^$$' -bench OpeningARoom -benchtime 10x
