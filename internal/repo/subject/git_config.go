package subject

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/fsutil"
)

// A setting is one line of git's configuration.
type setting struct {
	key, value string
	// untrusted is set when the repository, and not the user, gave it.
	untrusted bool
}

// is reports whether the setting has one of the names, in the section or any of its subsections.
func (s setting) is(section string, names ...string) bool {
	return strings.HasPrefix(s.key, section+".") && slices.Contains(names, s.key[strings.LastIndexByte(s.key, '.')+1:])
}

func (g *gitProgram) settings(ctx context.Context) ([]setting, error) {
	return g.config.get(func() ([]setting, error) {
		out, err := g.output(ctx, g.baseCommand(ctx, "config", "--list", "--show-scope", "-z"))
		var settings []setting
		for parts := splitNUL(out); len(parts) >= 2; parts = parts[2:] {
			key, value, _ := strings.Cut(parts[1], "\n")
			settings = append(settings, setting{key, value, parts[0] == "local" || parts[0] == "worktree"})
		}
		return settings, err
	})
}

func (g *gitProgram) setting(ctx context.Context, key string) string {
	settings, _ := g.settings(ctx) // A repository that git cannot read fails by name elsewhere.
	for _, setting := range slices.Backward(settings) {
		if setting.key == key {
			return setting.value
		}
	}
	return ""
}

// disableCommands gives the options that turn off each filter and configured hook.
// The user's own go too: Git LFS, for one, runs what the repository tells it to.
func (g *gitProgram) disableCommands(ctx context.Context) ([]string, error) {
	settings, err := g.settings(ctx)
	var options []string
	for _, setting := range settings {
		var override string
		switch {
		case setting.is("filter", "clean", "smudge", "process"):
			override = setting.key + "="
		case setting.is("filter", "required"):
			override = setting.key + "=false"
		case setting.is("hook", "event"):
			override = strings.TrimSuffix(setting.key, "event") + "enabled=false"
		default:
			continue
		}
		if strings.Contains(setting.key, "=") {
			return nil, Unavailablef("the git setting %q cannot be turned off for its \"=\"; "+
				"rename it, or judge a commit", setting.key)
		}
		options = append(options, "-c", override)
	}
	return options, err
}

const partialCloneAdvice = "this partial clone lacks an object that could not be fetched; " +
	"run `git diff BASE HEAD` in it yourself to fetch it, or use a full clone"

// fetchEnvironment lets git fetch what a partial clone lacks, into the user's
// cache. It gives nothing when a fetch would run a command of the repository's.
func (g *gitProgram) fetchEnvironment(ctx context.Context) []string {
	settings, err := g.settings(ctx)
	if err != nil || slices.ContainsFunc(settings, runsOnFetch) {
		return nil
	}
	sum := sha256.Sum256([]byte(g.location.commonDir))
	objects, err := fsutil.CacheDir(filepath.Join("objects", fmt.Sprintf("%x", sum[:8])))
	if err != nil {
		return nil
	}
	escaped := strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(filepath.Join(g.location.commonDir, "objects"))
	environment := []string{
		"GIT_ALLOW_PROTOCOL=file:git:http:https:ssh",
		"GIT_NO_LAZY_FETCH=0",
		"GIT_OBJECT_DIRECTORY=" + objects,
		`GIT_ALTERNATE_OBJECT_DIRECTORIES="` + escaped + `"`,
	}
	for _, name := range []string{"GIT_ALLOW_PROTOCOL", "GIT_NO_LAZY_FETCH"} {
		if own, isSet := os.LookupEnv(name); isSet {
			environment = append(environment, name+"="+own)
		}
	}
	return environment
}

// runsOnFetch reports whether the repository's own setting would make a fetch run a
// command, or use a file or an address, of the repository's choosing.
func runsOnFetch(s setting) bool {
	return s.untrusted && (s.is("core", "sshcommand", "askpass", "gitproxy", "alternaterefscommand") ||
		s.is("credential", "helper") || s.is("remote", "uploadpack", "vcs") || s.is("hook", "command", "event") ||
		s.is("http", "cookiefile") || s.is("fetch", "bundleuri"))
}
