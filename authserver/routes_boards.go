package authserver

import (
	"context"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/store/boards"
	"github.com/tickhall/tickhall/internal/store/outbox"
)

func (s *Server) mountBoards(context.Context) error {
	outbox.Handle(s.outbox, service.BoardChanges, boards.Fold)
	service.Leaderboard.Handle(s.mux, func(ctx context.Context, call service.AccountCall[service.BoardQuery]) (service.Standings, error) {
		who, err := account.Authenticate(ctx, s.db, call.Token, time.Now())
		if err != nil {
			return service.Standings{}, err
		}
		if call.Args.AroundMe {
			call.Args.Around = who.Character.Name
		}
		standings, err := boards.Read(ctx, s.db, call.Args, time.Now())
		standings.Me = who.Character.ID
		return standings, err
	})
	// Rules see what they submitted, and a period closes only with all the scores that have been stored.
	service.ReadBoard.Handle(s.mux, func(ctx context.Context, query service.BoardQuery) (service.Standings, error) {
		if err := s.outbox.Fold(ctx, service.BoardChanges.Name); err != nil {
			return service.Standings{}, err
		}
		return boards.Read(ctx, s.db, query, time.Now())
	})
	service.NextPeriodEnd.Handle(s.mux, func(ctx context.Context, request service.PeriodEndRequest) (service.PeriodEnd, error) {
		if err := s.outbox.Fold(ctx, service.BoardChanges.Name); err != nil {
			return service.PeriodEnd{}, err
		}
		return boards.NextEnd(ctx, s.db, request, time.Now())
	})
	return nil
}
