package script

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/internal/protocol/variant"
)

// handler takes the Array of a message's arguments.
type handler func(args variant.Raw) (any, error)

var (
	errorType     = reflect.TypeFor[error]()
	errPlayerLeft = errors.New("the player has left; check is_present first")
)

// Serve has a function take Godot's notes and calls of a name. Each argument is
// decoded into its parameter, and these types are special:
//
//   - A *Player comes as an id. For one who has left, the function is not called.
//   - An *Entity comes as an id, and is nil if there is none.
//   - A Raw comes as the bytes of var_to_bytes.
//
// The function may return a result, an error, or both. A call's error is a script
// error in the code that made the call. A note's is logged.
func (s *Session) Serve(name string, function any) {
	callee := reflect.ValueOf(function)
	signature := callee.Type()
	s.handlers[name] = func(encoded variant.Raw) (result any, err error) {
		var items []variant.Raw
		if err := variant.Unmarshal(encoded, &items); err != nil || len(items) != signature.NumIn() {
			return nil, fmt.Errorf("%q takes %d arguments; use the add-on of the server's version", name, signature.NumIn())
		}
		args := make([]reflect.Value, len(items))
		for i, item := range items {
			arg := reflect.New(signature.In(i))
			if err := s.decode(item, arg.Interface()); err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
			args[i] = arg.Elem()
		}
		for _, out := range callee.Call(args) {
			if out.Type() == errorType {
				err, _ = reflect.TypeAssert[error](out)
			} else {
				result = out.Interface()
			}
		}
		return result, err
	}
}

func (s *Session) decode(item variant.Raw, into any) error {
	var id int64
	switch into := into.(type) {
	case **gameserver.Player:
		if err := variant.Unmarshal(item, &id); err != nil {
			return err
		}
		if *into = s.player(id); *into == nil {
			return errPlayerLeft
		}
		return nil
	case **gameserver.Entity:
		err := variant.Unmarshal(item, &id)
		*into = s.Room.Entity(id)
		return err
	case *variant.Raw:
		if err := variant.Unmarshal(item, (*[]byte)(into)); err != nil || len(*into) == 0 {
			return err
		}
		return variant.Check(*into, variant.MaxDepth)
	default:
		return variant.Unmarshal(item, into)
	}
}

func (s *Session) player(id int64) *gameserver.Player {
	if e := s.Room.Entity(id); e != nil {
		return e.Player()
	}
	return nil
}
