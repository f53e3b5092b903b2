// Package godotclient carries the add-on inside the binary, for the commands
// that run it or install it. It is not part of the compatibility promise.
package godotclient

import "embed"

// AddonDir is where the add-on is, in Files and in a Godot project.
const AddonDir = "addons/tickhall"

// Files holds AddonDir.
//
//go:embed addons/tickhall
var Files embed.FS
