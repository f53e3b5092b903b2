package audit

import (
	"context"
	"strings"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/literal"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/protocol/variant"
	"github.com/tickhall/tickhall/internal/store/character"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/deliveries"
)

// Deliver sends a character a Dictionary, which is written as in GDScript.
func (a Actor) Deliver(ctx context.Context, who, text string) (CharacterChange, error) {
	value, err := literal.Parse(text)
	var encoded []byte
	if err == nil {
		encoded, err = variant.Marshal(value)
	}
	if err == nil {
		_, err = variant.CountEntries(encoded)
	}
	if err != nil {
		return CharacterChange{}, fault.BadRequest.New(`write a Dictionary, such as {"gold": 100}: %v`, err)
	}
	if len(encoded) > service.MaxDelivery {
		return CharacterChange{}, fault.DeliveryTooLarge.New("the delivery has %d bytes, and the limit is %d", len(encoded), service.MaxDelivery)
	}
	var oneLine []string
	for line := range strings.Lines(literal.Format(value)) {
		oneLine = append(oneLine, strings.TrimSpace(line))
	}
	return a.doToCharacter(ctx, "deliver", who, func(tx *database.Tx, c *character.Character) (string, error) {
		return strings.Join(oneLine, " "), deliveries.Send(ctx, tx, service.Dispatch{To: c.ID, Value: encoded, SentAt: time.Now().UnixMicro()})
	})
}
