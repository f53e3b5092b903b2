.PHONY: bench-import bench-logins
bench-import: ## Measure the import of 10,000 to 1,000,000 accounts on each database
	go test ./internal/store/account -run '^$$' -bench Import -benchtime 1x -timeout 30m
	go -C dev test ./e2e/accounts -run '^$$' -bench AccountsMemory -benchtime 1x -timeout 30m

bench-logins: ## Measure 1,000 logins at once, and how soon a ban ends play
	go -C dev test ./e2e/accounts -run '^$$' -bench LoginStorm -benchtime 1x
	go -C dev test ./e2e/accounts -run '^$$' -bench Revocation -benchtime 5x
