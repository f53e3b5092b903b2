package admin

import (
	"os/user"
	"strings"

	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/store/audit"
	"github.com/tickhall/tickhall/internal/store/belongings"
	"github.com/tickhall/tickhall/internal/store/database"
)

// actorOn returns whoever runs the command. With no staff login, the audit names the system's user.
func actorOn(db *database.DB) audit.Actor {
	actor := audit.Actor{
		DB: db, Accounts: account.NewStore(db, account.Config{Play: belongings.Play()}),
		Name: "operator", Address: "command line",
	}
	if current, err := user.Current(); err == nil && current.Username != "" {
		actor.Name = strings.ToValidUTF8(current.Username, "\uFFFD")
	}
	return actor
}
