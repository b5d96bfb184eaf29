package mutate

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/specjudge/specjudge/internal/judging/gates"
	"github.com/specjudge/specjudge/internal/judging/mutate/runner"
	"github.com/specjudge/specjudge/internal/lib/process"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// maxOutput is enough for the events of a whole suite.
const maxOutput = 32 * text.MiB

// A run is how a selection of tests ended.
type run struct {
	runner.Report
	duration time.Duration
	timedOut bool
	// fault says why the run tells nothing about the tests.
	fault string
}

func (r run) passed() bool {
	return r.fault == "" && r.Broken == "" && len(r.Failures) == 0 && len(r.Passed) > 0
}

// execute runs tests in the copy as it is now.
func (b *Bench) execute(ctx context.Context, s selection, limit time.Duration) (run, error) {
	scratch, err := os.MkdirTemp("", "specjudge-mutate-")
	if err != nil {
		return run{}, fmt.Errorf("%w; set TMPDIR to a folder that you can write", err)
	}
	defer os.RemoveAll(scratch)
	command, err := b.command(s, scratch)
	if err != nil {
		return run{fault: err.Error()}, nil
	}
	command.Timeout, command.MaxOutput = limit, maxOutput
	result := b.sandbox.Run(ctx, command)
	r := run{duration: result.Duration, timedOut: result.TimedOut}
	switch {
	case result.Cancelled:
		return r, context.Canceled
	case result.TimedOut:
		r.fault = "it timed out after " + gates.FormatDuration(limit)
	case result.StartErr != nil:
		r.fault = "it could not start: " + result.StartErr.Error()
	case (scoring.Attempt{ExitCode: result.ExitCode}).CouldNotStart():
		r.fault = "it could not start: " + gist(result.Output)
	case s.shell != "":
		r.Report = readExit(s, result)
	default:
		output := runner.Output{Text: result.Output, Copy: os.DirFS(b.sandbox.Dir()), Scratch: os.DirFS(scratch)}
		r.Report = s.suite.Read(s.target, output)
		if result.ExitCode != 0 && len(r.Passed)+len(r.Failures) == 0 && r.Broken == "" {
			r.Broken = result.Output
		}
	}
	return r, nil
}

func (b *Bench) command(s selection, scratch string) (process.Command, error) {
	root := b.sandbox.Dir()
	// Python would otherwise keep a compiled mutant of the same size, whichever command starts it.
	env := []string{"NO_COLOR=1", "PYTHONDONTWRITEBYTECODE=1"}
	if s.shell != "" {
		name := ""
		if len(s.target.Tests) > 0 {
			name = s.target.Tests[0].Name()
		}
		env = append(env, "SPECJUDGE_TEST_FILE="+s.target.File, "SPECJUDGE_TEST_NAME="+name)
		return process.Command{Shell: s.shell, Dir: root, Env: env}, nil
	}
	argv, more, err := s.suite.Prepare(s.target, runner.Folders{Copy: root, Scratch: scratch})
	if err != nil {
		return process.Command{}, err
	}
	argv[0] = b.installed(s.suite.Dir, argv[0])
	// A backtrace names the code under test, which would read as a crash there.
	return process.Command{
		Argv: argv, Dir: filepath.Join(root, s.suite.Dir), Env: append(env, more...),
		Unset: []string{"FORCE_COLOR", "RUST_BACKTRACE", "NODE_TEST_CONTEXT"},
	}, nil
}

// installed prefers the program that the setup put in the copy, in a folder or above it, to the one on the PATH.
func (b *Bench) installed(dir, program string) string {
	if b.sandbox.Setup.ExitCode != 0 {
		return program
	}
	for _, folder := range runner.Ancestors(dir) {
		for _, bin := range []string{"node_modules/.bin", ".venv/bin", "venv/bin", ".venv/Scripts"} {
			if found, err := exec.LookPath(filepath.Join(b.sandbox.Dir(), folder, bin, program)); err == nil {
				return found
			}
		}
	}
	return program
}

// buildFailure matches how common compilers refuse code. An exit code cannot tell that from a failing test.
var buildFailure = text.Pattern(`\[build failed\]|\b(?:Syntax|Indentation)Error\b|could not compile|` +
	`COMPILATION ERROR|Compilation failed|\berror (?:TS|CS)\d+|Parse error|(?i:syntax error)|:\d+:\d+: error:`)

// readExit reads the end of a user's own command as one test.
func readExit(s selection, result process.Result) runner.Report {
	switch {
	case result.ExitCode == 0:
		return runner.Report{Passed: []string{s.shell}}
	case buildFailure().MatchString(result.Output):
		return runner.Report{Broken: result.Output}
	default:
		message := strings.TrimSpace(fmt.Sprintf("exit %d: %s", result.ExitCode, gist(result.Output)))
		return runner.Report{Failures: []runner.Failure{{Test: s.shell, Message: message, Trace: result.Output}}}
	}
}

var complaint = text.Pattern(`(?m)^.*(?:\w+Error\b|\berror\b|ERROR\]? \S*[/:]|\.go:\d+|No module|not found|FAIL).*$`)

// gist is the line of some output that most likely says what went wrong.
func gist(output string) string {
	line := complaint().FindString(output)
	if line == "" {
		output = strings.TrimSpace(output)
		line = output[strings.LastIndexByte(output, '\n')+1:]
	}
	return shorten(line)
}

func shorten(message string) string {
	const longest = 240
	if runes := []rune(text.Line(message)); len(runes) > longest {
		return string(runes[:longest]) + "…"
	}
	return text.Line(message)
}
