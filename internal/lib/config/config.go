// Package config reads the user's settings.
package config

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/specjudge/specjudge/internal/lib/text"
)

// Settings are the content of config.yaml. All of it is optional.
type Settings struct {
	// Path is where the file is, or would be.
	Path  string          `yaml:"-"`
	Judge string          `yaml:"judge"`
	Theme string          `yaml:"theme"`
	Keys  map[string]Keys `yaml:"keys"`
}

// Keys are an action's keys, written as one or as a list.
type Keys []string

// UnmarshalYAML implements [yaml.Unmarshaler].
func (k *Keys) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*k = Keys{node.Value}
		return nil
	}
	return node.Decode((*[]string)(k))
}

// Load reads $SPECJUDGE_CONFIG, or specjudge/config.yaml in the user's
// configuration folder. Only the first has to exist.
func Load() (Settings, error) {
	settings := Settings{Path: os.Getenv("SPECJUDGE_CONFIG")}
	named := settings.Path != ""
	if !named {
		settings.Path = defaultPath()
	}
	if settings.Path == "" {
		return settings, nil
	}
	content, err := text.ReadFile(settings.Path, text.MiB)
	if errors.Is(err, fs.ErrNotExist) && !named {
		return settings, nil
	} else if err != nil {
		return settings, err
	}
	decoder := yaml.NewDecoder(strings.NewReader(content))
	decoder.KnownFields(true)
	if err := decoder.Decode(&settings); err != nil && !errors.Is(err, io.EOF) {
		withoutJargon := strings.NewReplacer("yaml: ", "", "unmarshal errors:", "", " in type config.Settings", "")
		problem := text.Line(withoutJargon.Replace(err.Error()))
		return settings, text.Errorf(settings.Path, 0,
			"%s; the file is YAML, with the settings judge, theme and keys", problem)
	}
	return settings, nil
}

func defaultPath() string {
	// Users of terminal programs set XDG_CONFIG_HOME on macOS too.
	dir := os.Getenv("XDG_CONFIG_HOME")
	if dir == "" {
		dir, _ = os.UserConfigDir()
	}
	if dir == "" {
		return ""
	}
	return filepath.Join(dir, "specjudge", "config.yaml")
}
