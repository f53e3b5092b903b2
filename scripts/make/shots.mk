.PHONY: test-shots bench-3d
test-shots: ## Fire 3,000 shots at the drawn head of a strafing 3D target on wifi, with real games, and print how many hit
	go -C dev test ./e2e/scripted -count=1 -v -run AShooterHits -shots 3000

bench-3d: ## Measure 200 players of the 3d template in one room, and the bytes of a tumbling rigid body
	go -C dev test ./e2e/scripted -run NONE -bench 'The3DTemplate|TumblingBodies' -benchtime 1x
