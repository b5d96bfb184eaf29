package sidecar

import (
	"cmp"
	"errors"
	"io/fs"
	"strings"
	"time"
	"unicode"

	"github.com/specjudge/specjudge/internal/lib/jsonfile"
	"github.com/specjudge/specjudge/internal/repocheck/verify/specdoc"
)

// ConfigPath is the workspace's one config file.
const ConfigPath = ".specbridge/config.json"

// A Config is the content of the config file.
type Config struct {
	Commands  []Command
	Protected []Glob
	Verifiers map[string]Verifier
}

// A Program is an executable with its arguments. It is run without a shell.
type Program struct {
	Argv    []string
	Timeout time.Duration
}

// A Command is a verification command, such as the tests.
type Command struct {
	Program
	Name     string
	Required bool
}

// A Verifier is an extension: a program that judges a spec's changes.
type Verifier struct {
	Program
	Enabled bool
	// Pin is the hash that the program must have; empty allows any.
	Pin specdoc.Hash
}

// ReadConfig returns an empty config if there is no file, and an error for an invalid one.
func (w Workspace) ReadConfig() (Config, error) {
	config, err := readJSON(w, ConfigPath, decodeConfig)
	if errors.Is(err, fs.ErrNotExist) {
		return Config{}, nil
	}
	return config, err
}

func decodeConfig(doc jsonfile.Value) Config {
	checkVersion(doc.Optional("schemaVersion"), "1", "2")
	config := Config{
		Commands: jsonfile.List(doc.Optional("verification").Optional("commands"), func(v jsonfile.Value) Command {
			return Command{decodeProgram(v), v.Get("name").NonEmpty(), v.Optional("required").TrueByDefault()}
		}),
		Protected: jsonfile.List(doc.Optional("execution").Optional("protectedPaths"), decodeProtectedPath),
		Verifiers: map[string]Verifier{},
	}
	verifiers := doc.Optional("specjudge").Optional("verifiers")
	for _, id := range verifiers.Keys() {
		v := verifiers.Get(id)
		pin := v.Optional("sha256").Matching("64 hex digits", func(s string) bool {
			return isHash(strings.ToLower(s))
		})
		config.Verifiers[id] = Verifier{
			Program: decodeProgram(v),
			Enabled: v.Optional("enabled").TrueByDefault(),
			Pin:     specdoc.Hash(strings.ToLower(pin)),
		}
	}
	return config
}

func decodeProgram(v jsonfile.Value) Program {
	argv := jsonfile.List(v.Get("argv"), jsonfile.Value.NonEmpty)
	isCommandLine := len(argv) == 1 && strings.ContainsFunc(argv[0], unicode.IsSpace)
	if len(argv) == 0 || isCommandLine {
		v.Get("argv").Faultf(`must list the program and each argument apart, as in ["go", "test", "./..."]`)
	}
	milliseconds := cmp.Or(v.Optional("timeoutMs").Int(1000, 86_400_000), 600_000)
	return Program{argv, time.Duration(milliseconds) * time.Millisecond}
}

func decodeProtectedPath(v jsonfile.Value) Glob {
	path := v.Matching("a relative path without a .. segment", func(s string) bool { return s != "" && !escapes(s) })
	if strings.ContainsAny(path, globSyntax) {
		return Glob(path)
	}
	return Glob(strings.TrimRight(path, "/") + "/**")
}
