package authserver

import (
	"net/http"

	"github.com/tickhall/tickhall/authserver/internal/console"
)

// Console returns the admin console. Serve it on a listener that players cannot reach.
func (s *Server) Console() http.Handler {
	return console.New(console.Config{DB: s.db, Accounts: s.accounts, Directory: s.directory, Logger: s.log, Explain: explain})
}
