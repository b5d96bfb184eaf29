package jsonfile

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/specjudge/specjudge/internal/lib/fsutil"
)

// Timestamp is in UTC with milliseconds, as JavaScript writes it.
func Timestamp(t time.Time) string { return t.UTC().Format("2006-01-02T15:04:05.000Z") }

// Format indents by two spaces, ends with a newline and leaves < > & alone.
func Format[T any](value T) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(value)
	return out.Bytes(), err
}

// Write replaces a file, or leaves it as it was.
func Write[T any](path string, value T) error {
	data, err := Format(value)
	if err != nil {
		return err
	}
	return fsutil.WriteFile(path, data)
}

// Create writes a new file, and never overwrites one.
func Create[T any](path string, value T) error {
	data, err := Format(value)
	if err != nil {
		return err
	}
	return fsutil.CreateFile(path, data)
}

// Fields is an object under edit. Its keys keep their order, and the values
// that nobody sets keep their content.
type Fields struct {
	keys   []string
	values map[string]any
}

// Edit opens an object for editing. Anything else gives an empty one.
func Edit(content []byte) *Fields {
	fields := &Fields{values: map[string]any{}}
	decoder := json.NewDecoder(bytes.NewReader(content))
	if token, _ := decoder.Token(); token != json.Delim('{') {
		return fields
	}
	for decoder.More() {
		token, _ := decoder.Token()
		var raw json.RawMessage
		key, ok := token.(string)
		if !ok || decoder.Decode(&raw) != nil {
			break
		}
		fields.Set(key, raw)
	}
	return fields
}

// Set replaces a value, or adds it at the end.
func (f *Fields) Set(key string, value any) {
	if _, known := f.values[key]; !known {
		f.keys = append(f.keys, key)
	}
	f.values[key] = value
}

// Delete removes a key, if it is there.
func (f *Fields) Delete(key string) {
	delete(f.values, key)
	f.keys = slices.DeleteFunc(f.keys, func(other string) bool { return other == key })
}

// Child opens the object under a key, adding one if need be.
func (f *Fields) Child(key string) *Fields {
	if child, ok := f.values[key].(*Fields); ok {
		return child
	}
	raw, _ := f.values[key].(json.RawMessage)
	child := Edit(raw)
	f.Set(key, child)
	return child
}

// MarshalJSON writes the keys in their order.
func (f *Fields) MarshalJSON() ([]byte, error) {
	out := []byte("{")
	for i, key := range f.keys {
		name, _ := Format(key)
		value, err := Format(f.values[key])
		if err != nil {
			return nil, err
		}
		if i > 0 {
			out = append(out, ',')
		}
		out = fmt.Appendf(out, "%s:%s", name, value)
	}
	return append(out, '}'), nil
}
