.PHONY: new-game-pictures test-panel
new-game-pictures: ## Take the pictures of docs/guide/new-game.md again
	shots=$$(mktemp -d) && go -C dev test ./e2e/newgame -count=1 -run 'EachTemplate|ThePanel' -pictures $$shots && \
		cp $$shots/dock.png $$shots/template-top_down-overlay.png $$shots/template-top_down.png \
		$$shots/template-platformer.png $$shots/template-3d.png $$shots/template-rpc.png docs/images

test-panel: ## Use the editor's panel, also with rules in Go and with a resource that levels share
	go -C dev test -tags long ./e2e/newgame -count=1 -run ThePanel
