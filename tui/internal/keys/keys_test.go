package keys

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestRebindingTakesTheKeyFromItsOwner(t *testing.T) {
	m, err := NewMap(map[string][]string{"met": {"y", "ctrl+y"}})
	if err != nil {
		t.Fatal(err)
	}
	if !m.Matches("y", MarkMet) || m.Matches("m", MarkMet) || m.Matches("y", Copy) || m.Key(Copy) != "(unbound)" || m.Key(MarkUnmet) != "x" {
		t.Errorf("met is %v, and copy is %v", m.Keys(MarkMet), m.Keys(Copy))
	}
}

func TestBadBindingsAreRefusedWithTheCure(t *testing.T) {
	for want, changes := range map[string]map[string][]string{
		`no action "mett"`:            {"mett": {"y"}},
		`"yes" is no key`:             {"met": {"yes"}},
		"given to both met and unmet": {"met": {"y"}, "unmet": {"y"}},
	} {
		if _, err := NewMap(changes); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v gave %v, want %q", changes, err, want)
		}
	}
}

func TestEachIntentStandsOnceWithRealKeys(t *testing.T) {
	seen := map[Intent]bool{}
	for _, group := range Groups() {
		for _, binding := range group.Bindings {
			if seen[binding.Intent] || binding.Help == "" || len(binding.Keys) == 0 {
				t.Errorf("%q stands twice, or lacks its help or its keys", binding.Intent)
			}
			seen[binding.Intent] = true
			for _, key := range binding.Keys {
				if !isKey(key) {
					t.Errorf("%s: %q is no key", binding.Intent, key)
				}
			}
		}
	}
}

// UPDATE_GOLDEN=1 writes the tables below the page's marker.
func TestTheManualListsEveryKey(t *testing.T) {
	const path, marker = "../../../docs/reference/keys.md", "<!-- The rest is generated from the table of bindings. -->\n"
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	prose, _, _ := strings.Cut(string(page), marker)
	var want strings.Builder
	want.WriteString(prose + marker)
	for _, group := range Groups() {
		fmt.Fprintf(&want, "\n## %s\n\n| Keys | Does | Action |\n| --- | --- | --- |\n", group.Title)
		for _, binding := range group.Bindings {
			fmt.Fprintf(&want, "| `%s` | %s | `%s` |\n", strings.Join(binding.Keys, "` `"), binding.Help, binding.Intent)
		}
	}
	if os.Getenv("UPDATE_GOLDEN") != "" {
		if err := os.WriteFile(path, []byte(want.String()), 0o666); err != nil {
			t.Fatal(err)
		}
	} else if string(page) != want.String() {
		t.Error("docs/reference/keys.md is stale; run UPDATE_GOLDEN=1 go test ./tui/internal/keys")
	}
}
