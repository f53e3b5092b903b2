.PHONY: console-pictures
console-pictures: ## Take docs/images/console-*.png again, which takes two minutes
	go -C dev test -tags long ./e2e/console -count=1 -run ATourOfEveryPage -pictures $(CURDIR)/docs/images
