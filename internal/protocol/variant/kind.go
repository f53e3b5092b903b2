package variant

import (
	"encoding/binary"
	"math"
)

// kind is Godot's Variant.Type, the low byte of a value's header.
type kind byte

const (
	kindNull kind = iota
	kindBool
	kindInt
	kindFloat
	kindString
	kindVector2
	kindVector2i
	kindRect2
	kindRect2i
	kindVector3
	kindVector3i
	kindTransform2D
	kindVector4
	kindVector4i
	kindPlane
	kindQuaternion
	kindAABB
	kindBasis
	kindTransform3D
	kindProjection
	kindColor
	kindStringName
	kindNodePath
	kindRID
	kindObject
	kindCallable
	kindSignal
	kindDictionary
	kindArray
	kindBytes
	kindInt32s
	kindInt64s
	kindFloat32s
	kindFloat64s
	kindStrings
	kindVector2s
	kindVector3s
	kindColors
	kindVector4s
	kindCount
)

// layout says what follows a kind's header: so many numbers, or a count and
// that many elements with no headers of their own.
type layout struct {
	name    string
	numbers int
	whole   bool   // the numbers are integers
	widens  bool   // wideFlag doubles the size of the numbers
	element header // of a packed array
}

var layouts = [kindCount]layout{
	kindNull:        {name: "null"},
	kindBool:        {name: "a bool", numbers: 1, whole: true},
	kindInt:         {name: "an int", numbers: 1, whole: true, widens: true},
	kindFloat:       {name: "a float", numbers: 1, widens: true},
	kindString:      {name: "a String"},
	kindVector2:     {name: "a Vector2", numbers: 2, widens: true},
	kindVector2i:    {name: "a Vector2i", numbers: 2, whole: true},
	kindRect2:       {name: "a Rect2", numbers: 4, widens: true},
	kindRect2i:      {name: "a Rect2i", numbers: 4, whole: true},
	kindVector3:     {name: "a Vector3", numbers: 3, widens: true},
	kindVector3i:    {name: "a Vector3i", numbers: 3, whole: true},
	kindTransform2D: {name: "a Transform2D", numbers: 6, widens: true},
	kindVector4:     {name: "a Vector4", numbers: 4, widens: true},
	kindVector4i:    {name: "a Vector4i", numbers: 4, whole: true},
	kindPlane:       {name: "a Plane", numbers: 4, widens: true},
	kindQuaternion:  {name: "a Quaternion", numbers: 4, widens: true},
	kindAABB:        {name: "an AABB", numbers: 6, widens: true},
	kindBasis:       {name: "a Basis", numbers: 9, widens: true},
	kindTransform3D: {name: "a Transform3D", numbers: 12, widens: true},
	kindProjection:  {name: "a Projection", numbers: 16, widens: true},
	kindColor:       {name: "a Color", numbers: 4},
	kindStringName:  {name: "a StringName"},
	kindNodePath:    {name: "a NodePath"},
	kindRID:         {name: "an RID"},
	kindObject:      {name: "an Object"},
	kindCallable:    {name: "a Callable"},
	kindSignal:      {name: "a Signal"},
	kindDictionary:  {name: "a Dictionary"},
	kindArray:       {name: "an Array"},
	kindBytes:       {name: "a PackedByteArray"},
	kindInt32s:      {name: "a PackedInt32Array", element: header(kindInt)},
	kindInt64s:      {name: "a PackedInt64Array", element: header(kindInt) | wideFlag},
	kindFloat32s:    {name: "a PackedFloat32Array", element: header(kindFloat)},
	kindFloat64s:    {name: "a PackedFloat64Array", element: header(kindFloat) | wideFlag},
	kindStrings:     {name: "a PackedStringArray"},
	kindVector2s:    {name: "a PackedVector2Array", element: header(kindVector2), widens: true},
	kindVector3s:    {name: "a PackedVector3Array", element: header(kindVector3), widens: true},
	kindColors:      {name: "a PackedColorArray", element: header(kindColor)},
	kindVector4s:    {name: "a PackedVector4Array", element: header(kindVector4), widens: true},
}

func (k kind) String() string { return layouts[k].name }

// isLocal reports whether values of a kind mean something only inside one process.
func (k kind) isLocal() bool { return k >= kindRID && k <= kindSignal }

// header is the first word of a value: its kind, and flags in the high half.
type header uint32

const (
	word            = 4
	wideFlag header = 1 << 16
	// topBit marks the present form of a NodePath, and means nothing in a container's count.
	topBit = 1 << 31
)

// How an Array types its items, or a Dictionary its keys and values: two bits each.
const (
	untyped = iota
	typedBuiltin
)

func (h header) kind() kind { return kind(h) }

func (h header) typing(index int) header { return h >> (16 + 2*index) & 3 }

func (h header) numberSize() int {
	if h&wideFlag != 0 {
		return 2 * word
	}
	return word
}

// size is the length of the numbers that follow the header.
func (h header) size() int { return layouts[h.kind()].numbers * h.numberSize() }

// element is the header that each element of a packed array goes without.
func (h header) element() header { return layouts[h.kind()].element | h&wideFlag }

// integer reads the int that follows the header.
func (h header) integer(body []byte) int64 {
	if h&wideFlag != 0 {
		return int64(binary.LittleEndian.Uint64(body))
	}
	return int64(int32(wordAt(body)))
}

// number reads one of the numbers that follow the header.
func (h header) number(body []byte, index int) float64 {
	body = body[index*h.numberSize():]
	switch {
	case layouts[h.kind()].whole:
		return float64(h.integer(body))
	case h&wideFlag != 0:
		return math.Float64frombits(binary.LittleEndian.Uint64(body))
	default:
		return float64(math.Float32frombits(wordAt(body)))
	}
}

func wordAt(data []byte) uint32 { return binary.LittleEndian.Uint32(data) }

func appendWord[T kind | header | int | uint32](data []byte, n T) []byte {
	return binary.LittleEndian.AppendUint32(data, uint32(n))
}

func padding(length int) int { return -length & (word - 1) }
