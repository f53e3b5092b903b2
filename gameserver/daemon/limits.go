package daemon

import (
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/tickhall/tickhall/gameserver/internal/seat"
	"github.com/tickhall/tickhall/gameserver/internal/session"
	"github.com/tickhall/tickhall/internal/protocol/variant"
	"github.com/tickhall/tickhall/internal/protocol/wire"
)

// Limits are a server's bounds. A zero field means the default in its tag. The
// tags also make each field a flag, where this struct is embedded in a command.
type Limits struct {
	MaxPlayers int `default:"10000" help:"Most players on one game server."`
	MaxRooms   int `default:"10000" help:"Most rooms on one game server."`
	MaxSockets int `default:"20000" help:"Most play sockets on one game server, verified or not."`

	MaxMessage  int           `default:"65536" help:"Most bytes in a client's message."`
	MaxNesting  int           `default:"32" help:"How deeply a client's value may nest."`
	MessageRate int           `default:"200" help:"Messages a second that one client may send."`
	ByteRate    int           `default:"65536" help:"Bytes a second that one client may send."`
	RateBurst   time.Duration `default:"5s" help:"The stall after which a client may send all that it owes at once."`
	HostRate    int           `default:"32" help:"How many times those rates the host of a relay room gets."`

	MaxServerMessage int `default:"4194304" help:"Most bytes in a message from the server."`
	MaxQueue         int `default:"16777216" help:"Most bytes of messages that wait for one client."`
	MaxSave          int `default:"262144" help:"Bytes in a player's save past which their messages are restricted."`

	TicketTimeout    time.Duration `default:"5s" help:"Time that a new play socket has to send its ticket."`
	SilenceTimeout   time.Duration `default:"8s" help:"Silence after which a play socket counts as lost."`
	StallTimeout     time.Duration `default:"30s" help:"How long a client may take no snapshots before it is ended."`
	Grace            time.Duration `default:"30s" help:"How long a player who lost their socket can resume."`
	LoadTimeout      time.Duration `default:"30s" help:"How long a player stays hidden while their scene loads."`
	EmptyRoomTimeout time.Duration `default:"30s" help:"How long an empty room stays open."`
	StuckTimeout     time.Duration `default:"5s" help:"How long a room may go without a tick before it is ended."`
	CloseTimeout     time.Duration `default:"5s" help:"How long a closing room waits for its slow work and its saves."`
	SaveInterval     time.Duration `default:"10s" help:"Time between two writes of a room's changed saves."`
	DrainTimeout     time.Duration `default:"5m" help:"How long a match may go on after SIGTERM."`
	SaveTimeout      time.Duration `default:"20s" help:"How long a stopping server waits for its last saves to be stored."`

	BatchFrom int `default:"32" help:"Count of players from which sockets are read in batches, on Linux."`
}

// maxServerMessage leaves a frame room for the fields around its message.
const maxServerMessage = wire.MaxServerFrame - 1<<10

// complete fills in the defaults, and refuses limits that cannot work.
func (l *Limits) complete() error {
	for declared, field := range reflect.ValueOf(l).Elem().Fields() {
		if field.Int() < 0 {
			return fmt.Errorf("--%s is negative; give a value above zero", flagOf(declared))
		}
		if field.Int() == 0 {
			field.SetInt(defaultOf(declared))
		}
	}
	switch {
	case l.MaxServerMessage > maxServerMessage:
		return fmt.Errorf("--max-server-message is over what a frame holds; give at most %d", maxServerMessage)
	case l.MaxQueue < 2*l.MaxServerMessage:
		return errors.New("--max-queue cannot hold two messages of --max-server-message; raise the first or lower the second")
	case l.MaxNesting > variant.MaxDepth:
		return fmt.Errorf("--max-nesting is over what the server decodes; give at most %d", variant.MaxDepth)
	default:
		return nil
	}
}

func flagOf(declared reflect.StructField) string {
	return strings.ReplaceAll(variant.FieldName(declared), "_", "-")
}

func defaultOf(declared reflect.StructField) int64 {
	text := declared.Tag.Get("default")
	if span, err := time.ParseDuration(text); err == nil {
		return int64(span)
	}
	number, _ := strconv.ParseInt(text, 10, 64) // A test reads every tag.
	return number
}

func (l *Limits) forRoom() seat.Limits {
	return seat.Limits{
		SaveInterval: l.SaveInterval, LoadTimeout: l.LoadTimeout, EmptyRoomTimeout: l.EmptyRoomTimeout,
		CloseTimeout: l.CloseTimeout, MaxSave: l.MaxSave, MaxMessage: l.MaxServerMessage, MaxDepth: l.MaxNesting,
	}
}

// rates returns what a client may send, at so many times the usual rate.
func (l *Limits) rates(times int) session.Rates {
	return session.Rates{MaxMessage: l.MaxMessage, Messages: l.MessageRate * times, Bytes: l.ByteRate * times, Burst: l.RateBurst}
}

// hostRates returns what the host of a relay room may send.
func (l *Limits) hostRates() session.Rates {
	rates := l.rates(l.HostRate)
	rates.MaxMessage = max(l.MaxMessage, min(l.MaxMessage+savesInOneStore*l.MaxSave, l.MaxServerMessage))
	return rates
}

// savesInOneStore is how many saves of the largest size a host can store together, as for a trade.
const savesInOneStore = 4
