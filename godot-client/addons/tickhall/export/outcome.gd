@tool
## What became of one scene. If [member error] is not empty, its file is as it was.

var scene := ""
var file := ""
var error := ""
var warnings := PackedStringArray()
