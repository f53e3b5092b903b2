package authserver

import (
	"context"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/deliveries"
	"github.com/tickhall/tickhall/internal/store/outbox"
	"github.com/tickhall/tickhall/internal/store/records"
	"github.com/tickhall/tickhall/internal/store/saves"
)

// mountRecords answers the calls about records, counters and deliveries.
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
	service.ReadPublicRecord.Handle(s.mux, s.readPublicRecord)
	service.ListPublicRecords.Handle(s.mux, func(ctx context.Context, call service.AccountCall[service.RecordRange]) (service.RecordPage, error) {
		if _, err := account.Authenticate(ctx, s.db, call.Token, time.Now()); err != nil {
			return service.RecordPage{}, err
		}
		return records.List(ctx, s.db, call.Args, records.ForClients)
	})

	outbox.Handle(s.outbox, service.Dispatches, deliveries.Folder(s.log))
	service.ListDeliveries.Handle(s.mux, func(ctx context.Context, wanted service.DeliveryRange) ([]service.Delivery, error) {
		return deliveries.List(ctx, s.db, wanted)
	})
	service.NewDeliveries.Handle(s.mux, func(ctx context.Context, cursor service.DeliveryCursor) (service.DeliveryNews, error) {
		return deliveries.News(ctx, s.db, cursor)
	})
	return nil
}

// readPublicRecord does not tell a private record from a missing one.
func (s *Server) readPublicRecord(ctx context.Context, call service.AccountCall[service.RecordArgs]) (service.Record, error) {
	if _, err := account.Authenticate(ctx, s.db, call.Token, time.Now()); err != nil {
		return service.Record{}, err
	}
	record, err := records.Read(ctx, s.db, call.Args.Key)
	if err == nil && !record.Public {
		return service.Record{}, fault.RecordNotFound.New("there is no public record %.80q; the rules make one public with set_public", call.Args.Key)
	}
	return record, err
}

func (s *Server) returnDeliveries(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(outbox.Poll):
		}
		if err := deliveries.ReturnOrphans(ctx, s.db); err != nil && ctx.Err() == nil && !database.IsUnavailable(err) {
			s.log.Error("the deliveries of deleted characters did not go back; trying again", "error", err)
		}
	}
}
