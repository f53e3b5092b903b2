package authserver

import (
	// The commands that work on the database add themselves to the table that package cli runs.
	_ "github.com/tickhall/tickhall/authserver/internal/commands"
)
