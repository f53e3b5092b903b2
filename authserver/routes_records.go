package authserver

import (
	"context"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/outbox"
	"github.com/tickhall/tickhall/internal/store/records"
	"github.com/tickhall/tickhall/internal/store/saves"
)

// mountRecords answers the calls about records and counters.
func (s *Server) mountRecords(context.Context) error {
	service.WriteShared.Handle(s.mux, func(ctx context.Context, batch service.Batch) (service.Empty, error) {
		if len(batch.Outbox) > 0 {
			defer s.outbox.Wake()
		}
		return service.Empty{}, saves.Write(ctx, s.db.ForSaves(), batch, time.Now())
	})
	service.TakeRecords.Handle(s.mux, func(ctx context.Context, claim service.RecordClaim) (service.RecordGrant, error) {
		return records.Take(ctx, s.db, claim, time.Now(), s.directory.Lapsed)
	})
	service.ReleaseRecords.Handle(s.mux, func(ctx context.Context, claims service.LiveClaims) (service.Empty, error) {
		return service.Empty{}, records.Release(ctx, s.db.ForSaves(), claims)
	})
	service.ReadRecord.Handle(s.mux, func(ctx context.Context, key string) (service.Record, error) {
		return records.Read(ctx, s.db, key)
	})
	service.ListRecords.Handle(s.mux, func(ctx context.Context, wanted service.RecordRange) (service.RecordPage, error) {
		return records.List(ctx, s.db, wanted, records.ForRules)
	})
	outbox.Handle(s.outbox, service.Additions, records.FoldAdditions)
	service.ReadCounter.Handle(s.mux, func(ctx context.Context, key string) (int64, error) {
		if err := s.outbox.Fold(ctx, service.Additions.Name); err != nil {
			return 0, err
		}
		return records.Count(ctx, s.db, key)
	})
	return nil
}
