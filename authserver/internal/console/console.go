// Package console is the admin console: a static page, and the JSON calls that
// it makes to POST /api/NAME.
//
// A session's token travels in a header, never in a cookie. A browser therefore
// adds it to no other page's request, and shows it to no other port of the host.
package console

import (
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"io/fs"
	"log/slog"
	"net"
	"net/http"
	"strings"

	"github.com/tickhall/tickhall/authserver/internal/directory"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/store/database"
)

//go:embed web
var web embed.FS

const (
	maxBody = 16 << 10
	// policy also forbids turning any string into markup, by Trusted Types.
	policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
		"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"
)

// Config is what a console works on. Every field is required.
type Config struct {
	DB        *database.DB
	Accounts  *account.Store
	Directory *directory.Directory
	Logger    *slog.Logger
	// Explain may turn an error into a fault that staff can act on.
	Explain func(error) error
}

type console struct {
	Config
	mux     *http.ServeMux
	origins http.CrossOriginProtection
}

// caller is who makes a call. Identity is zero only for a login.
type caller struct {
	account.Identity
	address, token string
}

// New returns a console. It keeps all its state in the database.
func New(config Config) http.Handler {
	c := &console{Config: config, mux: http.NewServeMux()}
	files, _ := fs.Sub(web, "web") // The name is valid.
	c.mux.Handle("GET /", http.FileServerFS(files))
	forAnyone(c, "login", c.login)
	forStaff(c, "logout", c.logout)
	forStaff(c, "overview", c.overview)
	forStaff(c, "room", c.room)
	forStaff(c, "accounts", c.findAccounts)
	forStaff(c, "account", c.showAccount)
	forStaff(c, "audit", c.listAudit)
	c.addBoards()
	c.addActions()
	c.addRecords()
	c.addCharacters()
	c.addGuilds()
	c.addReports()
	return c
}

func (c *console) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", policy)
	header.Set("Cross-Origin-Opener-Policy", "same-origin")
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "no-store")
	// Every call is a POST, so this covers reading too.
	if c.origins.Check(r) != nil {
		c.Logger.Warn("the console refused a call from another origin", "origin", r.Header.Get("Origin"))
		http.Error(w, "the console answers only its own page; a proxy in front must pass the Host header on", http.StatusForbidden)
		return
	}
	c.mux.ServeHTTP(w, r)
}

type call[In, Out any] = func(context.Context, caller, In) (Out, error)

func forStaff[In, Out any](c *console, name string, answer call[In, Out]) {
	forAnyone(c, name, func(ctx context.Context, from caller, in In) (out Out, err error) {
		if from.Identity, err = c.Accounts.ConsoleUser(ctx, from.token); err != nil {
			return out, err
		}
		return answer(ctx, from, in)
	})
}

func forAnyone[In, Out any](c *console, name string, answer call[In, Out]) {
	c.mux.HandleFunc("POST /api/"+name, func(w http.ResponseWriter, r *http.Request) {
		host, _, _ := net.SplitHostPort(r.RemoteAddr)
		// An empty address would turn the limit on guesses off.
		from := caller{address: cmp.Or(host, "unknown"), token: strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")}
		var in In
		var reply any
		err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxBody)).Decode(&in)
		if err != nil {
			err = fault.BadRequest.New("the call needs a JSON object of up to %d bytes: %v", maxBody, err)
		} else {
			reply, err = answer(r.Context(), from, in)
		}
		if err != nil {
			c.refusal(r, err).Write(w)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(reply) // It fails only if the browser has gone.
	})
}

func (c *console) refusal(r *http.Request, err error) *fault.Error {
	explained := c.Explain(err)
	if _, known := errors.AsType[*fault.Error](explained); !known && r.Context().Err() == nil {
		c.Logger.Error("a call of the console failed", "call", r.URL.Path, "error", err)
	}
	return fault.From(explained)
}

type session struct {
	Token string `json:"token"`
	Name  string `json:"name"`
}

func (c *console) login(ctx context.Context, from caller, in service.Credentials) (session, error) {
	token, err := c.Accounts.OpenConsole(ctx, service.AccountCall[service.LoginArgs]{
		Address: from.address, Args: service.LoginArgs{Username: in.Username, Password: in.Password},
	})
	if err != nil {
		// The name is left out, as a password is often typed there.
		c.Logger.Warn("a login to the console failed", "address", from.address, "code", fault.From(err).Code)
		return session{}, err
	}
	user, err := c.Accounts.ConsoleUser(ctx, token)
	if err == nil {
		c.Logger.Info("staff logged in to the console", "account", user.ID, "address", from.address)
	}
	return session{Token: token, Name: user.Name}, err
}

func (c *console) logout(ctx context.Context, from caller, _ service.Empty) (service.Empty, error) {
	return service.Empty{}, c.Accounts.CloseConsole(ctx, from.token)
}
