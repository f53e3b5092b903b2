// Package variant converts Go values to and from the bytes of Godot's
// var_to_bytes and bytes_to_var.
//
//	data, err := variant.Marshal(Order{ItemName: "sword"}) // {"item_name": "sword"}
//	err = variant.Unmarshal(data, &order)
//
// A struct is a Dictionary. Its keys are the names in its json tags, or else
// its fields' names in snake_case; "-", omitempty and omitzero work as in JSON.
// A []byte is a PackedByteArray, any other slice is an Array, and a type that
// marshals itself as text is a String. Objects, RIDs, Callables and Signals are
// refused.
package variant

import "github.com/tickhall/tickhall/internal/simulation/geom"

// MaxDepth is how deep Marshal and Unmarshal follow containers.
const MaxDepth = 256

// Raw is an encoded Variant, which passes through Marshal and Unmarshal as it
// is. An empty Raw is null.
type Raw []byte

// These keep their Godot type when they are decoded into an interface and
// encoded again. Each vector converts to a geom.Vec.
type (
	// Vector2 is Godot's Vector2. Z is ignored.
	Vector2 geom.Vec
	// Vector2i is Godot's Vector2i. Z is ignored.
	Vector2i geom.Vec
	// Vector3 is Godot's Vector3.
	Vector3 geom.Vec
	// Vector3i is Godot's Vector3i.
	Vector3i geom.Vec
	// Color is Godot's Color.
	Color struct{ R, G, B, A float64 }
	// StringName is Godot's StringName.
	StringName string
	// Dictionary is a Dictionary whose keys are not all strings, in its own order.
	Dictionary []Pair
)

// Pair is one entry of a Dictionary.
type Pair struct{ Key, Value any }
