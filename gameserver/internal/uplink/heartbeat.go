package uplink

import (
	"context"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
)

const (
	heartbeatTimeout = 4 * time.Second
	// reportsPerInterval bounds how much a busy server adds to its heartbeats.
	reportsPerInterval = 20
	// verifyInterval keeps the database from forgetting a room whose saves never change, which would look like a restore.
	verifyInterval = time.Hour
)

// keepBeating returns nil when the uplink's life ends, or an error that no retry can mend.
func (u *Uplink) keepBeating() error {
	var (
		retry       backoff
		steadySince int64
		verifiedAt  = time.Now()
	)
	for sequence := int64(1); ; sequence++ {
		began := time.Now()
		reply, err := u.beat(sequence)
		switch {
		case u.life.Err() != nil:
			return nil
		case fault.ServerReplaced.Is(err), fault.WrongKey.Is(err) && steadySince == 0:
			return err
		case err != nil:
			if fault.WrongKey.Is(err) || fault.BadRequest.Is(err) {
				u.refusalLog.Do(func() { u.config.Logger.Error("the authserver refuses this server's heartbeat", "error", err) })
			}
			if u.healthy.Swap(false) || sequence == 1 {
				u.config.Logger.Warn("the heartbeat failed; play goes on and saves wait", "error", err)
			}
			retry.wait(u.life)
			continue
		}
		retry = backoff{}
		if !u.healthy.Swap(true) && sequence > 1 {
			u.config.Logger.Info("the authserver answers again")
		}
		if steadySince == 0 {
			close(u.registered)
		} else if steadySince != reply.SteadySince || time.Since(verifiedAt) > verifyInterval {
			verifiedAt = time.Now()
			for _, ledger := range u.openLedgers() {
				ledger.verify()
			}
		}
		steadySince = reply.SteadySince
		u.awaitNextBeat(began, reply.Interval)
	}
}

func (u *Uplink) beat(sequence int64) (service.HeartbeatReply, error) {
	ctx, cancel := context.WithTimeout(u.life, heartbeatTimeout)
	defer cancel()
	return service.Heartbeat.Do(ctx, u.config.Client, service.HeartbeatRequest{
		Process:   u.process,
		Started:   u.started,
		Sequence:  sequence,
		Address:   u.config.Address,
		PublicURL: u.config.PublicURL,
		Status:    u.config.Status(),
	})
}

// awaitNextBeat counts from when the last one began, so that a slow reply does not make the server look silent.
func (u *Uplink) awaitNextBeat(began time.Time, interval time.Duration) {
	due := time.After(interval - time.Since(began))
	pause(u.life, interval/reportsPerInterval)
	select {
	case <-due:
	case <-u.changed:
	case <-u.life.Done():
	}
}
