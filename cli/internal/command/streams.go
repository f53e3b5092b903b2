// Package command holds what the commands of packages cli and admin share.
package command

import "io"

// Streams are a command's input and output. None is nil.
type Streams struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}
