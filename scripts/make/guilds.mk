.PHONY: chat-picture
chat-picture: ## Take docs/images/chat.png again
	go -C dev test ./e2e/guilds -count=1 -run RealGames -pictures $(CURDIR)/docs/images
