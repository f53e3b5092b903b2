STEPTEST := go test ./gameserver/internal/script/steptest -count=1 -v -timeout 2h

.PHONY: test-steps test-steps-online bench-steps pictures-steps
test-steps: ## Play three controllers of the mode scripted for five simulated minutes each, on every link and physics engine
	$(STEPTEST) -run 'RandomPlay/$(ONLY)' -full

test-steps-online: ## The same over sockets, in 30 minutes (ONLY=first_person/19, LISTEN=address, GAME_PREFIX='ip netns exec NAME')
	$(STEPTEST) -run 'OverSockets/$(ONLY)' -full -listen '$(LISTEN)' -game-prefix '$(GAME_PREFIX)'

bench-steps: ## Measure a replay of 30 steps in the mode scripted
	$(STEPTEST) -run '^$$' -bench Replay -benchtime 1x

pictures-steps: ## Retake the picture of docs/guide/scripted-movement.md
	$(STEPTEST) -run OverlaysPicture -tags long -picture $(CURDIR)/docs/images/scripted-overlay.png
