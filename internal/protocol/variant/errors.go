package variant

import (
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"
)

// depthError has no path, which would be as long as the nesting.
type depthError int

func tooDeep(limit int) error { return depthError(limit) }

func isTooDeep(err error) bool {
	_, deep := errors.AsType[depthError](err)
	return deep
}

func (e depthError) Error() string {
	return fmt.Sprintf("the value is nested more than %d deep; flatten it", int(e))
}

type unsupportedTypeError struct{ goType reflect.Type }

func (e unsupportedTypeError) Error() string { return "Godot has no type for " + e.goType.String() }

// IsUnsupportedType reports whether encoding failed on a Go type, such as a channel, and not on one value of it.
func IsUnsupportedType(err error) bool {
	_, unsupported := errors.AsType[unsupportedTypeError](err)
	return unsupported
}

// pathError says where in a value a fault lies, as in items[2].count.
type pathError struct {
	path  string
	cause error
}

func (e *pathError) Error() string { return strings.TrimPrefix(e.path, ".") + ": " + e.cause.Error() }

func (e *pathError) Unwrap() error { return e.cause }

func inside(step string, err error) error {
	if isTooDeep(err) {
		return err
	}
	if located, ok := errors.AsType[*pathError](err); ok {
		return &pathError{step + located.path, located.cause}
	}
	return &pathError{step, err}
}

func inField(name string, err error) error { return inside("."+name, err) }

func atIndex(index int, err error) error { return inside("["+strconv.Itoa(index)+"]", err) }

// atKey shortens and quotes the key, which a client may have chosen.
func atKey(key any, err error) error {
	return inside(fmt.Sprintf("[%.40q]", fmt.Sprint(key)), err)
}
