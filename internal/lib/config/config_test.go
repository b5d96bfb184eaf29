package config

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func load(t *testing.T, content string) (Settings, error) {
	t.Helper()
	dir := t.TempDir()
	t.Setenv("XDG_CONFIG_HOME", dir)
	t.Setenv("SPECJUDGE_CONFIG", "")
	if content != "" {
		_ = os.Mkdir(filepath.Join(dir, "specjudge"), 0o777)
		if err := os.WriteFile(filepath.Join(dir, "specjudge", "config.yaml"), []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return Load()
}

func TestSettingsAreReadAsPeopleSaveThem(t *testing.T) {
	settings, err := load(t, "\ufeffjudge: Ana\r\n\r\ntheme: light\r\nkeys:\r\n  met: y\r\n  tab-3: [3, f3]\r\n")
	if got := fmt.Sprint(settings.Judge, " ", settings.Theme, " ", settings.Keys); err != nil || got != "Ana light map[met:[y] tab-3:[3 f3]]" {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestOnlyANamedFileHasToExist(t *testing.T) {
	for _, content := range []string{"", "# nothing yet\n"} {
		if _, err := load(t, content); err != nil {
			t.Errorf("%q: %v", content, err)
		}
	}
	t.Setenv("SPECJUDGE_CONFIG", filepath.Join(t.TempDir(), "mine.yaml"))
	if _, err := Load(); err == nil || !strings.Contains(err.Error(), "mine.yaml") {
		t.Errorf("got %v", err)
	}
}

func TestAMisspeltSettingIsNamedWithItsLine(t *testing.T) {
	_, err := load(t, "judge: ana\nthem: dark\n")
	if err == nil || !strings.Contains(err.Error(), "config.yaml: line 2: field them not found; the file is YAML") {
		t.Errorf("got %v", err)
	}
}
