.PHONY: listings fixtures seal
listings: ## Record the public surface in dev/compat/listings. It refuses to drop a released line.
	go -C dev test ./compat -count=1 -run TestListings -record

fixtures: ## Make this version's fixtures in dev/compat/releases, unless it is released
	go -C dev test -tags long ./compat -count=1 -run TestMakeFixtures -keep

seal: ## Release this version's listings and fixtures, which can then never change
	go -C dev test ./compat -count=1
	go -C dev test ./compat -count=1 -run TestListings -seal
