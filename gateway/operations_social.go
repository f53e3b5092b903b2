package gateway

import (
	"context"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
)

// repeatable is onAccount for a call that is safe to repeat, so that another authserver may be tried.
func repeatable[Args, Out any](call service.Call[service.AccountCall[Args], Out]) operation {
	return withArguments(func(ctx context.Context, g *Server, asked request, arguments Args) (any, error) {
		return call.Repeat(ctx, g.auth, accountCall(g, asked, arguments))
	})
}

// enterParty slows an address that tries many codes.
func enterParty(ctx context.Context, g *Server, asked request) (any, error) {
	return g.wrongCodes.charge(asked.address, fault.PartyNotFound.Is, func() (any, error) { return repeatable(service.EnterParty)(ctx, g, asked) })
}

func joinAsParty(ctx context.Context, g *Server, asked request, arguments service.JoinAsPartyArgs) (any, error) {
	seat := func() (any, error) { return service.JoinAsParty.Repeat(ctx, g.auth, accountCall(g, asked, arguments)) }
	return g.guessingRoomCode(asked, arguments.Code, seat)
}
