.PHONY: listings fixtures seal
listings: ## Record the public surface in compat/listings. It refuses to drop a released line.
	go test ./compat -count=1 -run TestListings -record

fixtures: ## Make this version's fixtures in compat/releases, unless it is released
	go test -tags long ./compat -count=1 -run TestMakeFixtures -keep

seal: ## Release this version's listings and fixtures, which can then never change
	go test ./compat -count=1
	go test ./compat -count=1 -run TestListings -seal
