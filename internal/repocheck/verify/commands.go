package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/jsonfile"
	"github.com/specjudge/specjudge/internal/lib/process"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repocheck/verify/sidecar"
)

// A Disposition says whether a command ran.
type Disposition string

// The dispositions.
const (
	Executed       Disposition = "executed"
	ReusedEvidence Disposition = "reused-evidence"
	NotRun         Disposition = "not-run"
)

// maxLog is how much of each stream is kept.
const maxLog = 4 * text.MiB

var errInterrupted = errors.New("interrupted; nothing was recorded")

// A CommandResult is what came of a verification command.
type CommandResult struct {
	Name        string      `json:"name"`
	Argv        []string    `json:"argv"`
	Required    bool        `json:"required"`
	Disposition Disposition `json:"disposition"`
	ExitCode    *int        `json:"exitCode"`
	DurationMs  *int64      `json:"durationMs"`
	TimedOut    bool        `json:"timedOut"`
	Passed      bool        `json:"passed"`
	RequiredBy  []string    `json:"requiredBySpecs"`

	StartErr       error  `json:"-"`
	Stdout, Stderr string `json:"-"`
}

// Describe says what happened, in words that follow "The command NAME".
func (c CommandResult) Describe() string {
	took := time.Duration(orZero(c.DurationMs)) * time.Millisecond
	switch {
	case c.Disposition == ReusedEvidence:
		return "passed at this commit, as a record shows"
	case c.Disposition == NotRun:
		return "was not run, and no valid record shows it passing at this commit"
	case c.StartErr != nil:
		return "could not start: " + c.StartErr.Error()
	case c.TimedOut:
		return fmt.Sprint("timed out after ", took.Round(100*time.Millisecond))
	case c.Passed:
		return fmt.Sprint("passed in ", took)
	default:
		return fmt.Sprint("failed with exit code ", orZero(c.ExitCode))
	}
}

// RunCommand runs a command in the workspace root. It returns an error only when it is
// interrupted.
func RunCommand(ctx context.Context, w sidecar.Workspace, command sidecar.Command) (CommandResult, error) {
	ran := process.Run(ctx, process.Command{
		Argv: command.Argv, Dir: w.Root, Timeout: command.Timeout, Separate: true, MaxOutput: maxLog,
	})
	if ran.Cancelled {
		return CommandResult{}, errInterrupted
	}
	result := CommandResult{
		Name: command.Name, Argv: command.Argv, Required: command.Required, Disposition: Executed,
		DurationMs: new(ran.Duration.Milliseconds()), TimedOut: ran.TimedOut, Passed: ran.ExitCode == 0,
		StartErr: ran.StartErr, Stdout: ran.Output, Stderr: ran.Stderr,
	}
	if ran.ExitCode >= 0 {
		result.ExitCode = &ran.ExitCode
	}
	return result, nil
}

// namedCommands maps each name that a selected policy requires to those specs.
func (s *session) namedCommands() map[string][]string {
	named := map[string][]string{}
	for _, t := range s.selected {
		for _, name := range t.policy.RequiredCommands {
			named[name] = slices.Compact(append(named[name], t.Name))
		}
	}
	return named
}

func (s *session) runCommands(ctx context.Context) (err error) {
	named, mode := s.namedCommands(), s.options.Commands
	for _, command := range s.config.Commands {
		result := CommandResult{Name: command.Name, Argv: command.Argv, Required: true}
		switch requiredBy := named[command.Name]; {
		case mode == AllCommands, mode == NamedCommands && len(requiredBy) > 0:
			s.notifyRun(command.Name, command.Argv)
			result, err = RunCommand(ctx, s.workspace, command)
			if err != nil {
				return err
			}
		case len(requiredBy) == 0:
			continue
		case s.passedAtHead(command.Name):
			result.Disposition, result.Passed = ReusedEvidence, true
		default:
			result.Disposition = NotRun
		}
		result.RequiredBy = orEmpty(named[command.Name])
		s.commands = append(s.commands, result)
	}
	slices.SortStableFunc(s.commands, func(a, b CommandResult) int { return cmp.Compare(a.Name, b.Name) })
	return nil
}

func (s *session) notifyRun(name string, argv []string) {
	if s.options.OnRun != nil {
		s.options.OnRun(name, argv)
	}
}

// passedAtHead reports whether a valid record shows the command passing at the compared
// commit.
func (s *session) passedAtHead(name string) bool {
	if s.HeadSHA == nil {
		return false
	}
	passed := func(c sidecar.RecordedCommand) bool { return c.Name == name && c.Passed }
	proves := func(record *sidecar.Record) bool {
		return record.Repository.HeadAfter == string(*s.HeadSHA) && slices.ContainsFunc(record.Commands, passed)
	}
	return slices.ContainsFunc(s.selected, func(t *target) bool {
		return slices.Contains(t.policy.RequiredCommands, name) && slices.ContainsFunc(t.Evidence.Valid(), proves)
	})
}

const reportsFolder = ".specbridge/reports/"

// saveOutput writes the report and the logs, if any command ran.
func (s *session) saveOutput(report *Report) error {
	folder := reportsFolder + report.ID
	taken := map[string]int{}
	for _, c := range s.commands {
		if c.Disposition != Executed {
			continue
		}
		name := sidecar.FileName(c.Name)
		taken[name]++
		if taken[name] > 1 {
			name = fmt.Sprint(name, "~", taken[name])
		}
		path := s.workspace.Path(folder + "/commands/" + name)
		err := errors.Join(
			fsutil.WriteFile(path+".stdout.log", []byte(c.Stdout)),
			fsutil.WriteFile(path+".stderr.log", []byte(c.Stderr)),
		)
		if err != nil {
			return err
		}
	}
	if len(taken) == 0 {
		return nil
	}
	report.Artifacts = folder
	return jsonfile.Write(s.workspace.Path(folder+"/report.json"), report)
}
