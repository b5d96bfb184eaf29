package jsonitems

import (
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/specjudge/specjudge/scoring"
)

// Merge takes each item from the side that changed it since base. If one side removed an item and
// the other changed it, the change stays. An item that both changed in different ways is left as
// ours has it, and is listed as contested.
func Merge(base, ours, theirs Items) (merged Items, contested []scoring.Item) {
	merged = maps.Clone(ours)
	for _, name := range differences(ours, theirs) {
		_, inOurs := ours[name]
		_, inTheirs := theirs[name]
		switch {
		case alike(base, theirs, name):
		case alike(base, ours, name), !inOurs:
			merged.take(theirs, name)
		case inTheirs:
			contested = append(contested, name)
		}
	}
	return merged, contested
}

// Combine merges the members of an object that both sides changed. Lists are joined. Where the sides
// gave any other member different values, combined has ours and dropped has theirs.
func Combine(base, ours, theirs map[string]any) (combined, dropped map[string]any) {
	combined, dropped = maps.Clone(theirs), map[string]any{}
	maps.Copy(combined, ours)
	for key := range combined {
		ourList, ourIsList := ours[key].([]any)
		theirList, theirIsList := theirs[key].([]any)
		chosen := ours[key]
		switch {
		case ourIsList || theirIsList:
			chosen = union(ourList, theirList)
		case reflect.DeepEqual(theirs[key], base[key]), reflect.DeepEqual(theirs[key], ours[key]):
		case reflect.DeepEqual(ours[key], base[key]), ours[key] == nil:
			chosen = theirs[key]
		case theirs[key] != nil:
			dropped[key] = theirs[key]
		}
		combined[key] = chosen
	}
	maps.DeleteFunc(combined, func(_ string, value any) bool { return value == nil })
	return combined, dropped
}

func union(first, second []any) []any {
	all := slices.Clone(first)
	for _, value := range second {
		if !slices.ContainsFunc(first, func(have any) bool { return reflect.DeepEqual(have, value) }) {
			all = append(all, value)
		}
	}
	return all
}

// NewIDs finds the entries that both sides added to a list, which each side numbered by itself. It
// maps each id of theirs that must change to the id of the same entry in ours, or else to a free
// one. identify returns equal strings for the same entry.
func NewIDs(base, ours, theirs Items, identify func(Entry) string) map[string]string {
	taken := map[string]bool{}
	for _, items := range []Items{base, ours, theirs} {
		for _, entry := range items {
			taken[entry.id()] = true
		}
	}
	addedByUs := map[string][]string{}
	for _, name := range added(base, ours) {
		identity := identify(ours[name])
		addedByUs[identity] = append(addedByUs[identity], ours[name].id())
	}
	ids := map[string]string{}
	for _, name := range added(base, theirs) {
		entry := theirs[name]
		identity := identify(entry)
		_, collides := ours[name]
		if twins := addedByUs[identity]; len(twins) > 0 {
			ids[entry.id()], addedByUs[identity] = twins[0], twins[1:]
		} else if collides {
			ids[entry.id()] = takeFreeID(entry.id(), taken)
		}
	}
	return ids
}

func (e Entry) id() string { return e.Path[len(e.Path)-1] }

// added lists the entries of lists that base lacks.
func added(base, side Items) []scoring.Item {
	return slices.DeleteFunc(side.Names(), func(name scoring.Item) bool {
		_, old := base[name]
		return old || !side[name].InList
	})
}

// takeFreeID returns the next id with the same letters that nobody uses.
func takeFreeID(id string, taken map[string]bool) string {
	letters := strings.TrimRight(id, "0123456789")
	number, _ := strconv.Atoi(id[len(letters):])
	for taken[id] {
		number++
		id = letters + strconv.Itoa(number)
	}
	taken[id] = true
	return id
}

// Rename passes every key and every string of the items through rename, except under the keys in
// verbatim, whose values are quoted text.
func (l Layout[T]) Rename(items Items, rename func(string) string, verbatim ...string) Items {
	var walk func(key string, value any) any
	walk = func(key string, value any) any {
		if slices.Contains(verbatim, key) {
			return value
		}
		switch value := value.(type) {
		case string:
			return rename(value)
		case []any:
			list := make([]any, len(value))
			for i, element := range value {
				list[i] = walk(key, element)
			}
			return list
		case map[string]any:
			object := make(map[string]any, len(value))
			for key, member := range value {
				object[rename(key)] = walk(key, member)
			}
			return object
		default:
			return value
		}
	}
	renamed := Items{}
	for _, entry := range items {
		entry.Value = walk(entry.id(), entry.Value)
		entry.Path = slices.Clone(entry.Path)
		for i, key := range entry.Path {
			entry.Path[i] = rename(key)
		}
		renamed[l.Name(entry.Path)] = entry
	}
	return renamed
}
