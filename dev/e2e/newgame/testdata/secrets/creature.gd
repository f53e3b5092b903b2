extends Node2D

@export var title := ""
