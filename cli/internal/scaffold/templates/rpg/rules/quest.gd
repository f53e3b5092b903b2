class_name Quest
extends Resource
## One of the elder's tasks, and what he says of it.

@export var goal := ""
## The [member Monster.kind] to defeat.
@export var monster := ""
@export var count := 1
@export var gold := 0
@export_multiline var offer := ""
@export_multiline var story := ""
@export_multiline var directions := ""
@export_multiline var thanks := ""
