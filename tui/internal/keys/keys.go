// Package keys is the one table of bindings. The footer, the help and the
// manual's page all come from it, and a user's settings change it.
package keys

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// An Intent is what a key asks for. Its text is its name in the settings file.
type Intent string

// A Binding gives an intent its keys.
type Binding struct {
	Intent Intent
	// Keys are in bubbletea's spelling, except that the space bar is "space".
	Keys []string
	Help string
}

// A Group is a heading in the help and the manual.
type Group struct {
	Title    string
	Bindings []Binding
}

// Groups is the whole table, as shipped.
func Groups() []Group { return slices.Concat(commonGroups(), screenGroups()) }

// OwnFirst is the table in the order of a screen's help: the keys that only some screens have come
// first, and those that all share come last.
func OwnFirst() []Group { return slices.Concat(screenGroups(), commonGroups()) }

func screenGroups() []Group {
	return slices.Concat(startGroups(), testAndGateGroups(), mutationGroups(), calibrationGroups())
}

func bind(intent Intent, help string, keys ...string) Binding {
	return Binding{Intent: intent, Keys: keys, Help: help}
}

// A Map is the table with a user's changes.
type Map struct {
	keys map[Intent][]string
}

// NewMap rebinds intents by name. A key that the user gives to one intent is
// taken from those that had it.
func NewMap(changes map[string][]string) (Map, error) {
	m := Map{keys: map[Intent][]string{}}
	for _, group := range Groups() {
		for _, binding := range group.Bindings {
			m.keys[binding.Intent] = binding.Keys
		}
	}
	taken := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(changes)) {
		if _, known := m.keys[Intent(name)]; !known {
			return Map{}, fmt.Errorf("keys: there is no action %q; docs/reference/keys.md lists them", name)
		}
		for _, key := range changes[name] {
			if !isKey(key) {
				return Map{}, fmt.Errorf(
					`keys: %s: %q is no key; write one character, or a name such as "space", "enter" or "ctrl+x"`,
					name, key)
			}
			if other, twice := taken[key]; twice && other != name {
				return Map{}, fmt.Errorf("keys: %q is given to both %s and %s; change one", key, other, name)
			}
			taken[key] = name
		}
	}
	for intent, keys := range m.keys {
		if changed, ok := changes[string(intent)]; ok {
			m.keys[intent] = changed
		} else {
			isTaken := func(key string) bool { return taken[key] != "" }
			m.keys[intent] = slices.DeleteFunc(slices.Clone(keys), isTaken)
		}
	}
	return m, nil
}

func isKey(key string) bool {
	named := strings.Fields("space enter esc tab backspace delete insert up down left right home end pgup pgdown " +
		"f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12")
	key = strings.TrimPrefix(strings.TrimPrefix(key, "ctrl+"), "shift+")
	return len([]rune(key)) == 1 || slices.Contains(named, key)
}

// Matches reports whether the key is bound to the intent.
func (m Map) Matches(key string, intent Intent) bool { return slices.Contains(m.keys[intent], key) }

// Keys are all the keys of an intent.
func (m Map) Keys(intent Intent) []string { return m.keys[intent] }

// Key is the key to name when telling the user what to press.
func (m Map) Key(intent Intent) string {
	if keys := m.keys[intent]; len(keys) > 0 {
		return keys[0]
	}
	return "(unbound)"
}
