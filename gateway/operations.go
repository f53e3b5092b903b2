package gateway

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
)

// request is one call of an operation, from the socket or from a POST.
type request struct {
	ID        *int64          `json:"id"`
	Operation string          `json:"op"`
	Token     string          `json:"token"`
	Arguments json.RawMessage `json:"args"`

	address string
	// socket is nil for a POST.
	socket *socket
}

type operation func(ctx context.Context, g *Server, asked request) (any, error)

// operations is all that a client can ask for. docs/reference/protocol-gateway.md lists the same.
var operations = map[string]operation{
	"register":         withArguments(register),
	"guest":            withArguments(guest),
	"login":            withArguments(login),
	"refresh":          onAccount(service.Refresh),
	"logout":           onAccount(service.Logout),
	"account":          onAccount(service.OwnAccount),
	"upgrade_guest":    onAccount(service.UpgradeGuest),
	"change_password":  onAccount(service.ChangePassword),
	"set_email":        mailing(onAccount(service.SetEmail)),
	"confirm_email":    onAccount(service.ConfirmEmail),
	"request_reset":    mailing(onAccount(service.RequestReset)),
	"reset_password":   guess(onAccount(service.ResetPassword)),
	"features":         onAccount(service.Features),
	"export_account":   onAccount(service.ExportAccount),
	"delete_account":   onAccount(service.DeleteAccount),
	"characters":       onAccount(service.ListCharacters),
	"create_character": onAccount(service.CreateCharacter),
	"choose_character": onAccount(service.ChooseCharacter),
	"delete_character": onAccount(service.DeleteCharacter),
	"record":           onAccount(service.ReadPublicRecord),
	"records":          onAccount(service.ListPublicRecords),
	"join":             withArguments(join),
	"leaderboard":      repeatable(service.Leaderboard),
	"rooms":            withArguments(rooms),
	"host":             withArguments(host),

	"listen":           withArguments(listen),
	"friends":          repeatable(service.Friends),
	"add_friend":       repeatable(service.AddFriend),
	"remove_friend":    repeatable(service.RemoveFriend),
	"join_friend":      repeatable(service.JoinFriend),
	"set_presence":     repeatable(service.SetPresence),
	"blocks":           repeatable(service.Blocks),
	"block":            repeatable(service.Block),
	"unblock":          repeatable(service.Unblock),
	"party":            repeatable(service.OwnParty),
	"create_party":     repeatable(service.CreateParty),
	"invite_to_party":  repeatable(service.InviteToParty),
	"accept_party":     repeatable(service.AcceptParty),
	"decline_party":    repeatable(service.DeclineParty),
	"enter_party":      enterParty,
	"leave_party":      repeatable(service.LeaveParty),
	"kick_from_party":  repeatable(service.KickFromParty),
	"promote_in_party": repeatable(service.PromoteInParty),
	"join_as_party":    withArguments(joinAsParty),

	"guild":           repeatable(service.OwnGuild),
	"search_guilds":   repeatable(service.SearchGuilds),
	"create_guild":    repeatable(service.CreateGuild),
	"join_guild":      repeatable(service.JoinGuild),
	"accept_guild":    repeatable(service.AcceptGuild),
	"decline_guild":   repeatable(service.DeclineGuild),
	"leave_guild":     repeatable(service.LeaveGuild),
	"disband_guild":   repeatable(service.DisbandGuild),
	"invite_to_guild": repeatable(service.InviteToGuild),
	"kick_from_guild": repeatable(service.KickFromGuild),
	"set_guild_role":  repeatable(service.SetGuildRole),
	"send_chat":       repeatable(service.SendChat),
	"chat_history":    repeatable(service.ChatHistory),
	"join_channel":    repeatable(service.JoinChannel),
	"leave_channel":   repeatable(service.LeaveChannel),
	"report_chat":     repeatable(service.ReportChat),

	"find_match":    repeatable(service.FindMatch),
	"cancel_search": repeatable(service.CancelSearch),
	"search":        repeatable(service.OwnSearch),
	"rating":        repeatable(service.OwnRating),
}

func (g *Server) perform(ctx context.Context, asked request) (any, *fault.Error) {
	if err := g.requests.spend(asked.address); err != nil {
		return nil, g.refused(err)
	}
	run, known := operations[asked.Operation]
	if !known {
		return nil, g.refused(fault.UnknownOperation.New("there is no operation %.40q; the server has %s",
			asked.Operation, strings.Join(slices.Sorted(maps.Keys(operations)), ", ")))
	}
	began := time.Now()
	result, err := run(ctx, g, asked)
	var failure *fault.Error
	code := "ok"
	if err != nil {
		result, failure = nil, g.explain(err)
		code = failure.Code
	}
	took := time.Since(began)
	g.metrics.operations.WithLabelValues(asked.Operation, code).Inc()
	g.metrics.seconds.WithLabelValues(asked.Operation).Observe(took.Seconds())
	g.log.DebugContext(ctx, "operation", "operation", asked.Operation, "code", code, "address", asked.address, "took", took)
	return result, failure
}

// explain returns what a client may know of err, and logs what it may not.
func (g *Server) explain(err error) *fault.Error {
	if _, coded := errors.AsType[*fault.Error](err); !coded {
		g.log.Error("a request failed", "error", err)
	}
	return fault.From(err)
}

// withArguments gives run its arguments, decoded and validated.
func withArguments[Args any](run func(context.Context, *Server, request, Args) (any, error)) operation {
	return func(ctx context.Context, g *Server, asked request) (any, error) {
		var arguments Args
		if err := g.readArguments(asked.Arguments, &arguments); err != nil {
			return nil, err
		}
		return run(ctx, g, asked, arguments)
	}
}

// onAccount is an operation that the authserver's call does whole.
func onAccount[Args, Out any](call service.Call[service.AccountCall[Args], Out]) operation {
	return withArguments(func(ctx context.Context, g *Server, asked request, arguments Args) (any, error) {
		return callAccount(ctx, g, call, asked, arguments)
	})
}

func callAccount[Args, Out any](
	ctx context.Context, g *Server, call service.Call[service.AccountCall[Args], Out], asked request, arguments Args,
) (any, error) {
	return call.Do(ctx, g.auth, accountCall(g, asked, arguments))
}

func accountCall[Args any](g *Server, asked request, arguments Args) service.AccountCall[Args] {
	in := service.AccountCall[Args]{Token: asked.Token, Args: arguments}
	if !g.limits.NoRateLimits {
		in.Address = asked.address
	}
	return in
}

// guess slows an address that tries many accounts. The authserver guards each single one.
func guess(run operation) operation {
	return func(ctx context.Context, g *Server, asked request) (any, error) {
		return g.wrongLogins.charge(asked.address, wrongGuess, func() (any, error) { return run(ctx, g, asked) })
	}
}

func wrongGuess(err error) bool { return fault.WrongLogin.Is(err) || fault.WrongCode.Is(err) }

// login is a guess, except that others at the address cannot keep out a device that the account knows.
func login(ctx context.Context, g *Server, asked request, arguments service.LoginArgs) (any, error) {
	tried := false
	session, refusal := g.wrongLogins.charge(asked.address, wrongGuess, func() (any, error) {
		tried = true
		return callAccount(ctx, g, service.Login, asked, arguments)
	})
	if tried || arguments.Device == "" {
		return session, refusal
	}
	asked.address = service.SpentAddress
	session, err := callAccount(ctx, g, service.Login, asked, arguments)
	if fault.RateLimited.Is(err) {
		return nil, refusal
	}
	return session, err
}

// mailing keeps one address from writing to many inboxes. The authserver guards each single one.
func mailing(run operation) operation {
	return func(ctx context.Context, g *Server, asked request) (any, error) {
		return g.mails.charge(asked.address, succeeded, func() (any, error) { return run(ctx, g, asked) })
	}
}

func succeeded(err error) bool { return err == nil }

func register(ctx context.Context, g *Server, asked request, arguments service.Credentials) (any, error) {
	return g.newAccounts.charge(asked.address, succeeded, func() (any, error) {
		return callAccount(ctx, g, service.Register, asked, arguments)
	})
}

func guest(ctx context.Context, g *Server, asked request, arguments service.GuestArgs) (any, error) {
	logIn := func() (any, error) { return callAccount(ctx, g, service.Guest, asked, arguments) }
	if arguments.Secret != "" {
		return logIn()
	}
	return g.newAccounts.charge(asked.address, succeeded, logIn)
}

func join(ctx context.Context, g *Server, asked request, arguments service.JoinRequest) (any, error) {
	arguments.Token = asked.Token
	seat := func() (any, error) {
		ticket, err := service.Join.Do(ctx, g.auth, arguments)
		if err == nil && arguments.Key != "" {
			err = ticket.CheckKey(arguments.Key)
		}
		return ticket, err
	}
	return g.guessingRoomCode(asked, arguments.Code, seat)
}

// guessingRoomCode runs seat, and slows an address that tries many wrong codes.
func (g *Server) guessingRoomCode(asked request, code string, seat func() (any, error)) (any, error) {
	if code == "" {
		return seat()
	}
	return g.wrongCodes.charge(asked.address, fault.RoomNotFound.Is, seat)
}

func rooms(ctx context.Context, g *Server, asked request, arguments service.ListRoomsRequest) (any, error) {
	arguments.Token = asked.Token
	return service.ListRooms.Repeat(ctx, g.auth, arguments)
}

func host(ctx context.Context, g *Server, asked request, arguments service.HostRequest) (any, error) {
	return g.wrongCodes.charge(asked.address, fault.WrongKey.Is, func() (any, error) {
		return service.Host.Do(ctx, g.auth, arguments)
	})
}
