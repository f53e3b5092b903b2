.PHONY: test-pictures
test-pictures: ## Tour the console and the RPG demo as for their pictures, and check a plot's pixels
	go -C dev test -tags long ./e2e/console ./e2e/rpg ./internal/plot -count=1 -run 'ATourOfEveryPage|RPGRunsInAWindow|DrawsTheLine'
