package keys

import (
	"path/filepath"
	"testing"

	"github.com/specjudge/specjudge/internal/lib/config"
)

// Each release's settings name every action that it had.
func TestReleasedActionsCanStillBeBound(t *testing.T) {
	paths, _ := filepath.Glob("../../../testdata/releases/*/config.yaml")
	if len(paths) == 0 {
		t.Fatal("no release has settings")
	}
	for _, path := range paths {
		t.Setenv("SPECJUDGE_CONFIG", path)
		settings, err := config.Load()
		if err != nil {
			t.Fatal(err)
		}
		bindings := map[string][]string{}
		for action, keys := range settings.Keys {
			bindings[action] = keys
		}
		if _, err := NewMap(bindings); err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
}
