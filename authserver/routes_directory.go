package authserver

import (
	"context"
	"time"

	"github.com/tickhall/tickhall/authserver/internal/directory"
	"github.com/tickhall/tickhall/authserver/internal/watches"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/saves"
)

// mountDirectory answers the calls about rooms, game servers and saves.
func (s *Server) mountDirectory(context.Context) (err error) {
	config := s.cfg.Directory.forDirectory()
	config.Groups = s.cfg.Social.groups()
	if s.directory, err = directory.New(s.db, config); err != nil {
		return err
	}
	service.Join.Handle(s.mux, s.directory.Join)
	service.ListRooms.Handle(s.mux, s.directory.ListRooms)
	service.FindServer.Handle(s.mux, s.directory.FindServer)
	service.Host.Handle(s.mux, func(ctx context.Context, request service.HostRequest) (service.Ticket, error) {
		if err := s.keys.Check(service.DedicatedHost, request.Key); err != nil {
			return service.Ticket{}, err
		}
		return s.directory.Host(ctx, request)
	})

	service.Heartbeat.Handle(s.mux, s.heartbeat)
	service.Retire.Handle(s.mux, s.directory.Retire)
	service.AwaitOrders.Handle(s.mux, s.directory.AwaitOrders)
	service.ReportWatch.Handle(s.mux, func(ctx context.Context, report service.WatchReport) (service.Empty, error) {
		return service.Empty{}, watches.Store(ctx, s.db, report, time.Now())
	})
	service.Redeem.Handle(s.mux, s.directory.Redeem)
	service.Transfer.Handle(s.mux, s.directory.Transfer)
	service.WriteSaves.Handle(s.mux, func(ctx context.Context, batch service.Batch) (service.Empty, error) {
		return service.Empty{}, saves.Write(ctx, s.db.ForSaves(), batch, time.Now())
	})
	service.ReleaseLeases.Handle(s.mux, func(ctx context.Context, leases []service.Lease) (service.Empty, error) {
		return service.Empty{}, saves.Release(ctx, s.db.ForSaves(), leases)
	})
	return nil
}
