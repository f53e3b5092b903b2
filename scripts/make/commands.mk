.PHONY: commands
commands: ## Write the reference in docs/commands.md from the commands' flags
	go test ./cli -run TheReferenceListsEveryCommand -update-commands
