package console

import (
	"context"
	"slices"
	"strings"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/store/savetext"
)

const maxFound = 50

type search struct {
	Text string `json:"text"`
	// Only is "staff", "banned", "guests" or empty.
	Only string `json:"only"`
}

type found struct {
	Accounts []account.Details `json:"accounts,omitempty"`
	More     bool              `json:"more"`
}

// findAccounts puts an exact name or id first, so that no crowd of similar names can hide it.
func (c *console) findAccounts(ctx context.Context, _ caller, wanted search) (found, error) {
	text := strings.TrimSpace(strings.ReplaceAll(wanted.Text, "\x00", ""))
	accounts, err := c.Accounts.List(ctx, account.Filter{
		Search: text, Limit: maxFound + 1,
		Staff: wanted.Only == "staff", Banned: wanted.Only == "banned", Guests: wanted.Only == "guests",
	})
	if err == nil && wanted.Only == "" {
		var exact account.Details
		if exact, err = c.Accounts.Show(ctx, text); err == nil {
			others := slices.DeleteFunc(accounts, func(a account.Details) bool { return a.ID == exact.ID })
			accounts = slices.Insert(others, 0, exact)
		} else if fault.AccountNotFound.Is(err) {
			err = nil
		}
	}
	return found{Accounts: accounts[:min(len(accounts), maxFound)], More: len(accounts) > maxFound}, err
}

type accountPage struct {
	Account account.Details `json:"account"`
	// Server and Room are empty unless the account is in play.
	Server     string               `json:"server"`
	Room       string               `json:"room"`
	Characters []savetext.Character `json:"characters"`
}

func (c *console) showAccount(ctx context.Context, _ caller, o order) (page accountPage, err error) {
	if page.Account, err = c.Accounts.Show(ctx, o.who()); err != nil {
		return page, err
	}
	at, playing, err := c.Directory.Locate(ctx, o.Account)
	if err != nil {
		return page, err
	}
	if playing {
		page.Server, page.Room = at.Server, at.Room
	}
	flatLevels, err := c.Directory.FlatLevels(ctx)
	if err != nil {
		return page, err
	}
	page.Characters, err = savetext.Characters(ctx, c.DB, o.Account, flatLevels)
	return page, err
}
