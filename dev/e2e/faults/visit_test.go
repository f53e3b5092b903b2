//go:build long

package faults_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/tickhall/tickhall/dev/e2e/faults/mine"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/testkit"
)

const visitsPerAccount = 10

// comeAndGo makes one visit after another for as long as open lasts, and counts them.
func comeAndGo(open context.Context, w *world, random *rand.Rand) (visits int64) {
	door := &client.Gateway{URL: w.URL}
	for ; open.Err() == nil; visits++ {
		if visits%visitsPerAccount == 0 {
			door.Token = ""
		}
		if err := visit(w, door, random); err != nil {
			w.t.Errorf("visit %d: %v", visits, err)
		}
	}
	return visits
}

// visit plays for a few seconds, and ends in one of the ways that players do.
func visit(w *world, door *client.Gateway, random *rand.Rand) error {
	ctx, cancel := context.WithTimeout(w.t.Context(), testkit.Patience)
	defer cancel()
	if door.Token == "" {
		if _, err := door.Guest(ctx); err != nil {
			return err
		}
	}
	player, err := door.Join(ctx, service.JoinRequest{Level: "lobby", Create: random.IntN(4) == 0}, client.Options{})
	if err != nil {
		return err
	}
	defer player.Close()
	if err := digAndBank(ctx, w, player, 4+random.IntN(16)); err != nil {
		return err
	}
	switch random.IntN(5) {
	case 0: // The link drops for good.
		return nil
	case 1:
		err = player.Resume(ctx)
	case 2:
		if err = player.Send("travel", nil); err == nil {
			player, err = door.Follow(ctx, player)
		}
	case 3:
		first := player
		if player, err = door.Join(ctx, service.JoinRequest{Level: "lobby"}, client.Options{}); err == nil {
			if why := first.Wait(ctx); !fault.LoggedInElsewhere.Is(why) {
				w.t.Errorf("a second login ended the first with %v", why)
			}
		}
	}
	if err != nil {
		return err
	}
	return player.Leave(ctx)
}

func digAndBank(ctx context.Context, w *world, player *client.Player, digs int) error {
	account := player.Welcome().Account
	var wallet mine.Wallet
	if err := player.ReceiveNote(ctx, "loaded", &wallet); err != nil {
		return err
	}
	if confirmed := w.confirm(account, 0); wallet.Digs < confirmed {
		return fmt.Errorf("account %d loaded %d digs, after %d were confirmed", account, wallet.Digs, confirmed)
	}
	pace := time.Tick(digInterval)
	for number := range digs {
		<-pace
		if err := player.Send("dig", number+1); err != nil {
			return err
		}
	}
	if err := player.Send("bank", nil); err != nil {
		return err
	}
	if err := player.ReceiveNote(ctx, "banked", &wallet); err != nil {
		return err
	}
	w.confirm(account, wallet.Digs)
	return nil
}
