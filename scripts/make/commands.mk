.PHONY: commands
commands: ## Write the reference in docs/reference/commands.md from the commands' flags
	go -C dev test ./internal/commanddoc -run TheReferenceListsEveryCommand -update-commands
