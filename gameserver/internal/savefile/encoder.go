package savefile

import (
	"bytes"
	"fmt"
	"maps"

	"github.com/tickhall/tickhall/internal/protocol/variant"
)

// Encoder encodes one save again and again. While the save stays the same, it copies nothing.
type Encoder struct {
	encoded File
	content []byte
}

// Encode puts the open parts into the file and returns its bytes, which the
// caller must not change. Scratch is a buffer that many encoders may share.
func (e *Encoder) Encode(file *File, open map[string]any, scratch *[]byte) ([]byte, error) {
	for key, part := range open {
		content, err := variant.Append((*scratch)[:0], part)
		if err != nil {
			return nil, fmt.Errorf("the part %q: %w", key, err)
		}
		if *scratch = content; !bytes.Equal(content, file.Parts[key]) {
			file.Parts[key] = bytes.Clone(content)
		}
	}
	if e.content == nil || !file.equal(&e.encoded) {
		content, err := variant.Marshal(file)
		if err != nil {
			return nil, err
		}
		e.encoded, e.content = file.Clone(), content
	}
	return e.content, nil
}

// partDepth is how many containers of the file lie around a part.
const partDepth = 2

// Salvage is for a save that Encode fails on. It writes null for each value that cannot be stored, and keeps all the rest.
func (e *Encoder) Salvage(file *File, open map[string]any) ([]byte, error) {
	parts := map[string]any{}
	for key, part := range file.Parts {
		parts[key] = part
	}
	maps.Copy(parts, open)
	for key, part := range parts {
		content, err := variant.Salvage(part, partDepth)
		if err != nil {
			return nil, fmt.Errorf("the part %q: %w", key, err)
		}
		file.Parts[key] = content
	}
	return e.Encode(file, nil, nil)
}

func (f *File) equal(other *File) bool {
	return f.Version == other.Version && f.Level == other.Level && f.Spawn == other.Spawn &&
		maps.EqualFunc(f.Parts, other.Parts, func(a, b variant.Raw) bool { return bytes.Equal(a, b) })
}

// LargestPart returns the key of the part that takes the most bytes.
func (f *File) LargestPart() (key string) {
	for other, part := range f.Parts {
		if len(part) > len(f.Parts[key]) {
			key = other
		}
	}
	return key
}
