extends Node2D

var label := "plain"
var code := 0
var contents: Variant = []
