.PHONY: clock
clock: ## Simulate 300 joins and 24 h on each link, and redraw the plot of docs/reference/performance.md
	go -C dev test ./e2e/clock -count=1 -v -timeout 1h -run StaysClose -joins 300 -span 24h -plot $(CURDIR)/docs/images/clock.png
