// Package jsonfile reads JSON formats that other tools defined, where a
// missing field, a null or a key in another letter case decides whether a file
// is valid. encoding/json forgives all three.
package jsonfile

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/specjudge/specjudge/internal/lib/text"
)

// A Value is one place in a document. Reading it as what it is not gives the
// zero value and records a fault, so that a reader can go on and find them all.
type Value struct {
	raw     any
	present bool
	// optional is set when absence is no fault: the field may be left out, or
	// its parent is absent itself.
	optional bool
	where    string
	doc      *document
}

type document struct {
	name   string
	faults []string
}

// Read parses a file, whose errors call it name.
func Read(path, name string) (Value, error) {
	content, err := text.ReadFile(path, text.MaxDocument)
	var fault *text.Error
	if errors.As(err, &fault) {
		return Value{}, &text.Error{Path: name, Err: fault.Err}
	}
	return Parse(name, content)
}

// Parse reads a document, and names the line of a syntax error.
func Parse(name, content string) (Value, error) {
	var raw any
	if err := json.Unmarshal([]byte(content), &raw); err != nil {
		if conflict := text.RefuseConflict(name, content); conflict != nil {
			return Value{}, conflict
		}
		line := 0
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			offset := max(0, min(int(syntax.Offset)-1, len(content)))
			line = 1 + strings.Count(content[:offset], "\n")
		}
		return Value{}, text.Errorf(name, line, "not valid JSON: %w", err)
	}
	return Value{raw: raw, present: true, doc: &document{name: name}}, nil
}

// Err holds every fault found so far in the whole document.
func (v Value) Err() error {
	if len(v.doc.faults) == 0 {
		return nil
	}
	const most = 8
	message := strings.Join(v.doc.faults[:min(most, len(v.doc.faults))], "; ")
	if more := len(v.doc.faults) - most; more > 0 {
		message += fmt.Sprintf("; and %d more", more)
	}
	return text.Errorf(v.doc.name, 0, "%s", message)
}

// Faultf records a fault. The message follows the name of the place.
func (v Value) Faultf(format string, args ...any) {
	where := strings.TrimPrefix(v.where, ".")
	if where == "" {
		where = "the document"
	}
	fault := where + " " + fmt.Sprintf(format, args...)
	if recent := v.doc.faults[max(0, len(v.doc.faults)-8):]; !slices.Contains(recent, fault) {
		v.doc.faults = append(v.doc.faults, fault)
	}
}

func as[T any](v Value, kind string) (T, bool) {
	typed, ok := v.raw.(T)
	switch {
	case !v.present && !v.optional:
		v.Faultf("is missing")
	case v.present && !ok:
		v.Faultf("must be %s", kind)
	}
	return typed, ok
}

// Object is the value as free-form data.
func (v Value) Object() map[string]any {
	fields, _ := as[map[string]any](v, "an object")
	return fields
}

// Get is a field that must be there.
func (v Value) Get(key string) Value {
	fields := v.Object()
	raw, present := fields[key]
	return Value{raw: raw, present: present, optional: fields == nil, where: v.where + "." + key, doc: v.doc}
}

// Optional is a field that may be left out.
func (v Value) Optional(key string) Value {
	field := v.Get(key)
	field.optional = true
	return field
}

// Nullable takes null for an optional field that was left out.
func (v Value) Nullable() Value {
	if v.present && v.raw == nil {
		v.present, v.optional = false, true
	}
	return v
}

// Given reports whether the value is there.
func (v Value) Given() bool { return v.present }

// Keys are those of an object, sorted.
func (v Value) Keys() []string { return slices.Sorted(maps.Keys(v.Object())) }

// Only refuses any other key.
func (v Value) Only(allowed ...string) {
	for _, key := range v.Keys() {
		if !slices.Contains(allowed, key) {
			v.Get(key).Faultf("is not allowed")
		}
	}
}

// Items are the elements of a list.
func (v Value) Items() []Value {
	list, _ := as[[]any](v, "a list")
	items := make([]Value, len(list))
	for i, raw := range list {
		items[i] = Value{raw: raw, present: true, where: v.where + "[" + strconv.Itoa(i) + "]", doc: v.doc}
	}
	return items
}

// Text is any string.
func (v Value) Text() string {
	s, _ := as[string](v, "a string")
	return s
}

// Matching is a string that passes a test. The expectation completes "must be".
func (v Value) Matching(expectation string, passes func(string) bool) string {
	s, ok := as[string](v, "a string")
	if ok && !passes(s) {
		v.Faultf("must be %s, not %.80q", expectation, s)
	}
	return s
}

// NonEmpty is a string of one character or more.
func (v Value) NonEmpty() string {
	return v.Matching("some text", func(s string) bool { return s != "" })
}

// AtLeast is a string of so many characters or more.
func (v Value) AtLeast(characters int) string {
	longEnough := func(s string) bool { return utf8.RuneCountInString(s) >= characters }
	return v.Matching(strconv.Itoa(characters)+" characters or more", longEnough)
}

// Bool is true or false.
func (v Value) Bool() bool {
	b, _ := as[bool](v, "true or false")
	return b
}

// TrueByDefault is Bool for an optional field that is true when left out.
func (v Value) TrueByDefault() bool { return v.Bool() || !v.present }

// Number is any number.
func (v Value) Number() float64 {
	n, _ := as[float64](v, "a number")
	return n
}

// Unbounded stands for no upper limit in [Value.Int].
const Unbounded = 1<<53 - 1

// Int is a whole number within limits.
func (v Value) Int(least, most int64) int64 {
	n, ok := as[float64](v, "a whole number")
	switch {
	case !ok:
	case n == math.Trunc(n) && n >= float64(least) && n <= float64(most):
		return int64(n)
	case most == Unbounded:
		v.Faultf("must be a whole number of %d or more", least)
	default:
		v.Faultf("must be a whole number from %d to %d", least, most)
	}
	return 0
}

// OneOf is a string that is exactly one of the values.
func OneOf[T ~string](v Value, values ...T) T {
	s, ok := as[string](v, "a string")
	if ok && !slices.Contains(values, T(s)) {
		v.Faultf("must be one of %q, not %.80q", values, s)
	}
	return T(s)
}

// List reads each element of a list. The result is never nil.
func List[T any](v Value, read func(Value) T) []T {
	items := v.Items()
	list := make([]T, len(items))
	for i, item := range items {
		list[i] = read(item)
	}
	return list
}
