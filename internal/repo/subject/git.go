package subject

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
)

// A gitProgram runs the installed git in one repository.
type gitProgram struct {
	path     string
	location location
	partial  bool
	config   cached[[]setting]

	batchMutex sync.Mutex
	batch      *catFile
}

// findGit returns nil if git is not installed.
func findGit(loc location) *gitProgram {
	path, err := exec.LookPath("git")
	if err != nil {
		return nil
	}
	return &gitProgram{path: path, location: loc, partial: loc.partial()}
}

// configOverrides keep git from running a repository's commands, from writing
// in it, and from changing the form of its output.
var configOverrides = []string{
	"core.fsmonitor=", "core.hooksPath=" + os.DevNull, "core.splitIndex=false", "core.untrackedCache=false",
	"core.quotePath=false", "core.safecrlf=false", "core.bigFileThreshold=16m", "color.ui=false",
	"log.showSignature=false", "diff.submodule=short", "diff.autoRefreshIndex=true", "diff.orderFile=" + os.DevNull,
	"submodule.recurse=false", "status.submoduleSummary=false", "gc.auto=0", "maintenance.auto=false",
	"fetch.writeCommitGraph=false",
}

// objectSubcommands read only objects and refs, so they run no filter or hook.
var objectSubcommands = []string{
	"cat-file", "diff-tree", "for-each-ref", "log", "ls-tree", "merge-base", "rev-list", "rev-parse",
}

// baseCommand prepares git with the guards that do not depend on the repository's configuration.
func (g *gitProgram) baseCommand(ctx context.Context, args ...string) *exec.Cmd {
	all := []string{"--no-pager"}
	for _, override := range configOverrides {
		all = append(all, "-c", override)
	}
	command := exec.CommandContext(ctx, g.path, append(all, args...)...)
	command.Dir = g.location.root
	command.WaitDelay = time.Second
	command.Env = append(slices.DeleteFunc(os.Environ(), redirectsGit),
		"LC_ALL=C", "GIT_OPTIONAL_LOCKS=0", "GIT_TERMINAL_PROMPT=0", "GIT_NO_REPLACE_OBJECTS=1",
		"GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none")
	if !g.location.bare {
		command.Env = append(command.Env, "GIT_WORK_TREE="+g.location.root)
	}
	return command
}

// redirectsGit reports whether an environment variable is GIT_DIR or one like it, which a hook
// or an outer git leaves set. Those that locate the user's settings and servers are kept.
func redirectsGit(variable string) bool {
	name, isGits := strings.CutPrefix(strings.ToUpper(variable), "GIT_")
	kept := []string{
		"CONFIG_GLOBAL=", "CONFIG_SYSTEM=", "CONFIG_NOSYSTEM=", "CONFIG_COUNT=", "CONFIG_KEY_", "CONFIG_VALUE_",
		"EXEC_PATH=", "SSH", "SSL_", "ASKPASS=",
	}
	return isGits && !slices.ContainsFunc(kept, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// command adds the guards that the subcommand and the repository call for.
func (g *gitProgram) command(ctx context.Context, args ...string) (*exec.Cmd, error) {
	name := subcommand(args)
	at := slices.Index(args, name) + 1
	switch name {
	case "diff", "diff-index", "diff-files":
		args = slices.Insert(slices.Clone(args), at, "--no-ext-diff", "--no-textconv", "--ignore-submodules=dirty")
	case "diff-tree", "log", "show":
		args = slices.Insert(slices.Clone(args), at, "--no-ext-diff", "--no-textconv")
	case "blame", "grep":
		args = slices.Insert(slices.Clone(args), at, "--no-textconv")
	case "status":
		args = slices.Insert(slices.Clone(args), at, "--ignore-submodules=dirty")
	}
	if !slices.Contains(objectSubcommands, name) {
		overrides, err := g.disableCommands(ctx)
		if err != nil {
			return nil, err
		}
		args = append(overrides, args...)
	}
	command := g.baseCommand(ctx, args...)
	if g.partial {
		command.Env = append(command.Env, g.fetchEnvironment(ctx)...)
	}
	return command, nil
}

// subcommand is the first argument that is not an option for git itself.
func subcommand(args []string) string {
	for i, arg := range args {
		if !strings.HasPrefix(arg, "-") && (i == 0 || args[i-1] != "-c") {
			return arg
		}
	}
	return ""
}

func (g *gitProgram) run(ctx context.Context, args ...string) ([]byte, error) {
	command, err := g.command(ctx, args...)
	if err != nil {
		return nil, err
	}
	if subcommand(args) == "diff" {
		// git diff refreshes the index whatever GIT_OPTIONAL_LOCKS says.
		scratch, err := os.MkdirTemp("", "specjudge-index-")
		if err != nil {
			return nil, err
		}
		defer os.RemoveAll(scratch)
		index := filepath.Join(scratch, "index")
		if err := copyIndex(filepath.Join(g.location.gitDir, "index"), index); err != nil {
			return nil, err
		}
		command.Env = append(command.Env, "GIT_INDEX_FILE="+index)
	}
	return g.output(ctx, command)
}

// copyIndex keeps the modification time, by which git knows which entries it must check again.
func copyIndex(from, to string) error {
	info, err := os.Stat(from)
	if errors.Is(err, os.ErrNotExist) {
		return nil
	}
	data, readErr := os.ReadFile(from)
	if err := cmp.Or(err, readErr); err != nil {
		return err
	}
	return cmp.Or(os.WriteFile(to, data, 0o600), os.Chtimes(to, info.ModTime(), info.ModTime()))
}

func (g *gitProgram) output(ctx context.Context, command *exec.Cmd) ([]byte, error) {
	var stderr bytes.Buffer
	command.Stderr = &stderr
	out, err := command.Output()
	if err != nil {
		return out, g.failure(ctx, err, stderr.String())
	}
	return out, nil
}

// failure turns a failed run into an error that matches [ErrUnavailable].
func (g *gitProgram) failure(ctx context.Context, err error, stderr string) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	message := "git: " + cmp.Or(strings.TrimPrefix(strings.TrimSpace(stderr), "fatal: "), err.Error())
	if g.partial && strings.Contains(stderr, "promisor") {
		message += "\n" + partialCloneAdvice
	}
	return kindError{errors.Join(ErrUnavailable, err), message}
}

func exitedWith(err error, code int) bool {
	var exit *exec.ExitError
	return errors.As(err, &exit) && exit.ExitCode() == code
}

// splitNUL splits output that was asked for with -z.
func splitNUL(out []byte) []string {
	if len(out) == 0 {
		return nil
	}
	return strings.Split(strings.TrimSuffix(string(out), "\x00"), "\x00")
}
