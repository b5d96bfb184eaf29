// Package jsonitems splits a value into items by the shape of its JSON, so that two versions can be
// compared and merged without knowing their fields.
//
// An object is split into its members, and a list of objects that each have an "id" into its
// entries. Anything else is one item.
package jsonitems

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/scoring"
)

// A Path holds the keys that lead to an item. For an entry of a list, the last is its id.
type Path []string

func (p Path) String() string { return strings.Join(p, ".") }

// A Layout says how the JSON of a T is split.
type Layout[T any] struct {
	// IsWhole reports whether the value at a path is one item, though it could be split.
	IsWhole func(Path) bool
	// Name names the item at a path. No two paths may have the same name.
	Name func(Path) scoring.Item
}

// An Entry is an item's place and its decoded JSON.
type Entry struct {
	Path   Path
	InList bool
	Value  any
}

// Items are a value in its parts.
type Items map[scoring.Item]Entry

// Split takes a value apart. A T holds only plain data, so encoding it cannot fail.
func (l Layout[T]) Split(value T) Items {
	data, _ := json.Marshal(value)
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	var members map[string]any
	_ = decoder.Decode(&members)
	items := Items{}
	for key, member := range members {
		l.split(items, Path{key}, member)
	}
	return items
}

func (l Layout[T]) split(items Items, path Path, value any) {
	below := func(key string) Path { return append(slices.Clip(path), key) }
	members, isObject := value.(map[string]any)
	entries := byID(value)
	switch {
	case l.IsWhole(path), len(members) == 0 && entries == nil:
		items[l.Name(path)] = Entry{Path: path, Value: value}
	case isObject:
		for key, member := range members {
			l.split(items, below(key), member)
		}
	default:
		for id, entry := range entries {
			items[l.Name(below(id))] = Entry{Path: below(id), InList: true, Value: entry}
		}
	}
}

// byID returns the entries of a list in which each has an id of its own, and otherwise nil.
func byID(value any) map[string]any {
	list, _ := value.([]any)
	entries := make(map[string]any, len(list))
	for _, entry := range list {
		entries[idOf(entry)] = entry
	}
	if len(list) == 0 || len(entries) != len(list) || entries[""] != nil {
		return nil
	}
	return entries
}

func idOf(entry any) string {
	members, _ := entry.(map[string]any)
	id, _ := members["id"].(string)
	return id
}

// Join puts a value together again. The entries of a list go in the order of their ids.
func (l Layout[T]) Join(items Items) (value T, err error) {
	entries := slices.SortedFunc(maps.Values(items), func(a, b Entry) int {
		// Shorter paths go first, which also puts A9 before A10.
		first, second := a.Path.String(), b.Path.String()
		return cmp.Or(cmp.Compare(len(first), len(second)), cmp.Compare(first, second))
	})
	root := map[string]any{}
	for _, entry := range entries {
		entry.putIn(root)
	}
	data, err := json.Marshal(root)
	if err != nil {
		return value, err
	}
	err = json.Unmarshal(data, &value)
	return value, err
}

func (e Entry) putIn(object map[string]any) {
	path := e.Path
	if e.InList {
		path = path[:len(path)-1]
	}
	for _, key := range path[:len(path)-1] {
		child, _ := object[key].(map[string]any)
		if len(child) == 0 {
			child = map[string]any{}
			object[key] = child
		}
		object = child
	}
	key := path[len(path)-1]
	if e.InList {
		list, _ := object[key].([]any)
		object[key] = append(list, e.Value)
	} else {
		object[key] = e.Value
	}
}

// Differences lists the items that are not alike in two values, in order.
func (l Layout[T]) Differences(a, b T) []scoring.Item { return differences(l.Split(a), l.Split(b)) }

func differences(a, b Items) []scoring.Item {
	all := maps.Clone(a)
	maps.Copy(all, b)
	return slices.DeleteFunc(all.Names(), func(name scoring.Item) bool { return alike(a, b, name) })
}

func alike(a, b Items, name scoring.Item) bool { return reflect.DeepEqual(a[name], b[name]) }

// Names lists the items in order.
func (items Items) Names() []scoring.Item { return slices.Sorted(maps.Keys(items)) }

// Copy returns onto with the named items as they are in from.
func (l Layout[T]) Copy(from, onto T, names []scoring.Item) (T, error) {
	source, target := l.Split(from), l.Split(onto)
	for _, name := range names {
		target.take(source, name)
	}
	return l.Join(target)
}

// take makes an item as it is in source, which may mean removing it.
func (items Items) take(source Items, name scoring.Item) {
	if entry, found := source[name]; found {
		items[name] = entry
	} else {
		delete(items, name)
	}
}
