package guilds_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/guilds"
	"github.com/tickhall/tickhall/internal/store/playertest"
	"github.com/tickhall/tickhall/internal/testkit"
)

const capacity = 4

type world struct {
	*playertest.World
	store *guilds.Store
}

func each(t *testing.T, test func(*testing.T, world)) {
	t.Helper()
	playertest.Each(t, func(t *testing.T, w *playertest.World) { test(t, world{w, guilds.NewStore(w.DB, capacity, w.Now)}) })
}

type player struct {
	*playertest.Player
	w world
}

func (w world) player(name string) player { return player{w.Player(name), w} }

// must makes a call twice, as a gateway does that has lost the first reply.
func (w world) must(call func(string) error, argument string) {
	w.T.Helper()
	testkit.Must(w.T, call(argument))
	testkit.Must(w.T, call(argument))
}

// guild makes a guild whose members join in the order given, after its owner.
func (w world) guild(name string, owner player, members ...player) {
	w.T.Helper()
	w.must(owner.create, name)
	for _, member := range members {
		w.must(owner.invite, member.Name)
		w.Pass(time.Second)
		w.must(member.join, name)
	}
}

func do[Args any](p player, call func(context.Context, service.AccountCall[Args]) (service.Empty, error), args Args) error {
	_, err := call(p.w.T.Context(), playertest.Call(p.Player, args))
	return err
}

func named(name string) service.GuildNameArgs { return service.GuildNameArgs{Name: name} }

func (p player) create(name string) error { return do(p, p.w.store.Create, named(name)) }
func (p player) join(name string) error   { return do(p, p.w.store.Join, named(name)) }
func (p player) invite(name string) error { return do(p, p.w.store.Invite, named(name)) }
func (p player) kick(name string) error   { return do(p, p.w.store.Kick, named(name)) }
func (p player) leave(string) error       { return do(p, p.w.store.Leave, service.Empty{}) }
func (p player) disband(string) error     { return do(p, p.w.store.Disband, service.Empty{}) }
func (p player) accept(id int64) error {
	return do(p, p.w.store.Accept, service.GuildIDArgs{Guild: id})
}
func (p player) decline(id int64) error {
	return do(p, p.w.store.Decline, service.GuildIDArgs{Guild: id})
}

// setRole takes a name and a role.
func (p player) setRole(order string) error {
	name, role, _ := strings.Cut(order, " ")
	return do(p, p.w.store.SetRole, service.GuildRoleArgs{Name: name, Role: role})
}

func (p player) state() service.GuildState {
	p.w.T.Helper()
	state, err := p.w.store.State(p.w.T.Context(), playertest.Call(p.Player, service.Empty{}))
	testkit.Must(p.w.T, err)
	return state
}

// sees compares all the lists of the player's state.
func (p player) sees(want string) {
	p.w.T.Helper()
	state := p.state()
	var got []string
	for _, member := range state.Members {
		got = append(got, member.Name+" "+member.Role)
	}
	for _, applicant := range state.Applicants {
		got = append(got, applicant.Name+" asks")
	}
	for _, invitee := range state.Invitees {
		got = append(got, invitee.Name+" is invited")
	}
	for _, invitation := range state.Invitations {
		got = append(got, fmt.Sprintf("%s invites to %s", invitation.From, invitation.Name))
	}
	for _, request := range state.Requests {
		got = append(got, "asked "+request.Name)
	}
	if all := strings.Join(got, ", "); all != want {
		p.w.T.Fatalf("%s sees %q, want %q", p.Name, all, want)
	}
}

func (p player) wasTold(want bool) {
	p.w.T.Helper()
	if told := len(p.Pushes("guild.changed")) > 0; told != want {
		p.w.T.Fatalf("whether %s got a push is %v", p.Name, told)
	}
}
