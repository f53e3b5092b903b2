package authserver

import (
	"context"
	"slices"
	"time"

	"github.com/tickhall/tickhall/authserver/internal/matchmaking"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/outbox"
	"github.com/tickhall/tickhall/internal/store/ratings"
)

// mountMatches answers the calls about searches and ratings.
func (s *Server) mountMatches(context.Context) error {
	s.matchmaker = matchmaking.New(s.db, s.directory, s.log, time.Now)
	outbox.Handle(s.outbox, service.RatingChanges, ratings.Fold)
	part := s.parts.matchmaking
	handlePart(s, part, service.FindMatch, func(ctx context.Context, call service.AccountCall[service.FindMatchArgs]) (service.Search, error) {
		return s.matchmaker.Find(ctx, call, !s.parts.parties.off)
	})
	handlePart(s, part, service.CancelSearch, s.matchmaker.Cancel)
	handlePart(s, part, service.OwnSearch, s.matchmaker.Search)
	handlePart(s, part, service.OwnRating, s.matchmaker.Rating)
	return nil
}

// heartbeat also wakes the matchmaker, so that the queues go on when the authserver that took their searches is lost.
func (s *Server) heartbeat(ctx context.Context, beat service.HeartbeatRequest) (service.HeartbeatReply, error) {
	if !s.parts.matchmaking.off && slices.ContainsFunc(beat.Levels, func(level service.Level) bool { return level.Match != nil }) {
		defer s.matchmaker.Wake()
	}
	return s.directory.Heartbeat(ctx, beat)
}
