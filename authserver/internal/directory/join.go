package directory

import (
	"cmp"
	"context"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/store/codes"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/saves"
)

// Join finds or makes a room for a player, and keeps a seat in it for as long
// as the ticket lasts.
func (d *Directory) Join(ctx context.Context, request service.JoinRequest) (ticket service.Ticket, err error) {
	if request, err = d.checkJoin(request); err != nil {
		return ticket, err
	}
	takesAnyRoom := !request.Create && request.Code+request.Room+request.Key == ""
	if takesAnyRoom && d.db.Postgres() {
		return d.joinInTurn(ctx, request)
	}
	return d.joinAlone(ctx, request)
}

func (d *Directory) joinAlone(ctx context.Context, request service.JoinRequest) (ticket service.Ticket, err error) {
	var wrongCode error
	err = d.db.Tx(ctx, func(tx *database.Tx) error {
		now := d.config.Now()
		// This locks the account, so a ban either comes first or voids the ticket.
		player, err := account.Authenticate(ctx, tx, request.Token, now)
		if err == nil {
			player, err = joinAs(ctx, tx, request, player)
		}
		if err != nil {
			return err
		}
		if err := checkMaintenance(ctx, tx, player); err != nil {
			return err
		}
		if err := checkRejoin(ctx, tx, request, player.ID); err != nil {
			return err
		}
		bearer := pass{account: player.ID, client: request.Client}
		found, err := d.roomFor(ctx, tx, request, &bearer, now)
		if request.Code != "" && fault.RoomNotFound.Is(err) {
			wrongCode = err
			return nil // The charge for it must be committed.
		}
		if err == nil {
			ticket, err = d.issue(ctx, tx, found, bearer, now)
		}
		return err
	})
	return ticket, cmp.Or(err, wrongCode)
}

// roomFor picks the room of one player's join, and completes their pass.
func (d *Directory) roomFor(ctx context.Context, tx *database.Tx, request service.JoinRequest, bearer *pass, now time.Time) (room, error) {
	if found, held, err := d.heldRoom(ctx, tx, request, bearer, now); held || err != nil {
		return found, err
	}
	who := party{accounts: []int64{bearer.account}, version: request.GameVersion, byClient: true, passesLock: bearer.passesLock}
	if own, has, err := d.ownRoom(ctx, tx, request, who, now); has || err != nil {
		return own, err
	}
	found, made, err := d.chooseRoom(ctx, tx, request, who, now)
	bearer.host = bearer.host || made && found.hasHost()
	return found, err
}

// checkJoin returns the request with Create set if any option implies it.
func (d *Directory) checkJoin(request service.JoinRequest) (service.JoinRequest, error) {
	options, err := d.checkOptions(request.RoomOptions)
	err = cmp.Or(err, d.checkVersion(request.GameVersion), checkText("the client's id", request.Client), checkKey(request.Level, request.Key),
		checkText("the level's name", request.Level), checkText("the room's code", codes.Normal(request.Code)), checkText("the room's id", request.Room))
	request.RoomOptions = options
	request.Create = request.Create || options.Private || options.Capacity > 0 || options.Settings != nil
	switch {
	case err != nil:
	case request.Key != "" && (request.Create || request.Code+request.Room != ""):
		err = fault.BadRequest.New("a key names the one room of its level; leave out code, room, create, private, capacity and settings")
	case request.Code != "" && request.Room != "":
		err = fault.BadRequest.New("the options name both a code and a room; give one of them")
	case request.Create && request.Code+request.Room != "":
		err = fault.BadRequest.New("a code or a room only enters a room; leave out create, private, capacity and settings")
	}
	return request, err
}

// checkRejoin keeps a game that wakes from a long sleep, and so never heard
// its goodbye, from ending the login that has since taken its place.
func checkRejoin(ctx context.Context, tx *database.Tx, request service.JoinRequest, id int64) error {
	if !request.Rejoin {
		return nil
	}
	lease, err := saves.Lock(ctx, tx, id)
	if err == nil && lease.Holder != "" && lease.LatestClient != request.Client {
		return loggedInElsewhere()
	}
	return err
}

func (d *Directory) chooseRoom(ctx context.Context, tx *database.Tx, request service.JoinRequest, who party, now time.Time) (found room, made bool, err error) {
	switch {
	case request.Key != "":
		return d.keyedRoom(ctx, tx, request.Level, request.Key, who, now)
	case request.Code != "":
		if err = d.chargeCode(ctx, tx, who.leader(), now); err == nil {
			found, err = d.namedRoom(ctx, tx, request, who, now)
		}
		if err == nil {
			err = d.refundCode(ctx, tx, who.leader())
		}
		return found, false, err
	case request.Room != "":
		found, err = d.namedRoom(ctx, tx, request, who, now)
		return found, false, err
	case request.Level == "":
		return d.chooseSavedRoom(ctx, tx, request, who, now)
	case request.Create:
		found, err = d.makeRoom(ctx, tx, service.Room{Level: request.Level, Name: request.Level, Code: newCode(), RoomOptions: request.RoomOptions}, who, now)
		return found, true, err
	}
	return d.anyRoom(ctx, tx, request.Level, who, now)
}

// chooseSavedRoom falls back on the start level if the game has since dropped the saved one.
func (d *Directory) chooseSavedRoom(ctx context.Context, tx *database.Tx, request service.JoinRequest, who party, now time.Time) (room, bool, error) {
	saved, err := saves.Level(ctx, tx, who.leader())
	if err != nil {
		return room{}, false, err
	}
	if saved != "" {
		request.Level = saved
		if found, made, err := d.chooseRoom(ctx, tx, request, who, now); !fault.UnknownLevel.Is(err) {
			return found, made, err
		}
	}
	request.Level = d.config.StartLevel
	return d.chooseRoom(ctx, tx, request, who, now)
}

// Host makes a relay room for a dedicated host. The caller has checked the key.
func (d *Directory) Host(ctx context.Context, request service.HostRequest) (ticket service.Ticket, err error) {
	options, err := d.checkOptions(request.RoomOptions)
	if err = cmp.Or(err, checkText("the room's name", request.Name), d.checkVersion(request.GameVersion)); err != nil {
		return ticket, err
	}
	err = d.db.Tx(ctx, func(tx *database.Tx) error {
		now := d.config.Now()
		taken, err := database.Column[bool](tx.QueryRow(ctx, `SELECT EXISTS (SELECT 1 FROM server_levels WHERE level = $1)`, request.Name))
		if err != nil {
			return err
		}
		if taken || request.Name == "" {
			return fault.BadRequest.New("a hosted room needs a name that no level has, and %q will not do; choose another", request.Name)
		}
		spec := service.Room{Level: service.RelayLevel, Name: request.Name, Code: newCode(), RoomOptions: options}
		made, err := d.makeRoom(ctx, tx, spec, party{version: request.GameVersion}, now)
		if err == nil {
			ticket, err = d.issue(ctx, tx, made, pass{host: true}, now)
		}
		return err
	})
	return ticket, err
}
