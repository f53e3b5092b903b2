.PHONY: test-compose
test-compose: ## Play real Godot clients against docker-compose.yml, on stand-in base images
	images=$$(deploy/stand-ins/build) && env $$images go -C dev test -tags compose ./e2e/compose -count=1 -v -timeout 40m
