extends Node3D
## A node that the server runs: one stands in the keep, and its rules make another.

var rage: int = 0
var secret: String = ""
