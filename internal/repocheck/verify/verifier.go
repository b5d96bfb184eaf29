package verify

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/specjudge/specjudge/internal/lib/jsonfile"
	"github.com/specjudge/specjudge/internal/lib/process"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repocheck/verify/sidecar"
	"github.com/specjudge/specjudge/internal/repocheck/verify/specdoc"
)

// A VerifierStatus is what came of an extension verifier.
type VerifierStatus string

// The statuses. VerifierError is for one that gave no answer.
const (
	VerifierPassed VerifierStatus = "passed"
	VerifierFailed VerifierStatus = "failed"
	VerifierError  VerifierStatus = "error"
)

// Describe says what happened, in words that follow "The verifier ID".
func (s VerifierStatus) Describe() string {
	if s == VerifierError {
		return "could not run"
	}
	return string(s)
}

// A Condition is a verifier's health, as `extension doctor` names it.
type Condition string

// The conditions.
const (
	Healthy    Condition = "healthy"
	Failing    Condition = "failing"
	Unknown    Condition = "unknown"
	Disabled   Condition = "disabled"
	Tampered   Condition = "changed since its grant"
	Crashed    Condition = "crashed"
	Overdue    Condition = "timed out"
	Unreadable Condition = "unreadable"
)

// A VerifierResult is one verifier's answer about one spec.
type VerifierResult struct {
	ID          string         `json:"extensionId"`
	Version     string         `json:"extensionVersion"`
	Spec        string         `json:"specName"`
	Required    bool           `json:"required"`
	Status      VerifierStatus `json:"status"`
	Summary     string         `json:"summary"`
	DurationMs  int64          `json:"durationMs"`
	Diagnostics []VerifierNote `json:"diagnostics"`

	Condition Condition `json:"-"`
	Fix       string    `json:"-"`
}

// A VerifierNote is a diagnostic of the verifier's own.
type VerifierNote struct {
	Message string  `json:"message"`
	Path    *string `json:"path"`
	Line    *int    `json:"line"`
}

// A verifierRequest is the JSON that a verifier reads on stdin.
type verifierRequest struct {
	Spec          string           `json:"specName"`
	Comparison    ComparisonReport `json:"comparison"`
	ChangedFiles  []Change         `json:"changedFiles"`
	Configuration map[string]any   `json:"configuration"`
}

func (t *target) runVerifiers(ctx context.Context) {
	for _, use := range t.policy.Verifiers {
		t.verifiers = append(t.verifiers, t.session.runVerifier(ctx, t.Name, t.own, use))
	}
}

func (s *session) runVerifier(
	ctx context.Context, spec string, changes []Change, use sidecar.VerifierUse,
) (result VerifierResult) {
	request := verifierRequest{spec, s.ComparisonReport, orEmpty(changes), use.Configuration}
	if request.Configuration == nil {
		request.Configuration = map[string]any{}
	}
	began := time.Now()
	if use.ID == builtinID {
		result = s.runBuiltin(ctx, request)
	} else {
		result = s.runExtension(ctx, use.ID, request)
	}
	result.ID, result.Spec, result.Required = use.ID, spec, use.Required
	result.DurationMs = time.Since(began).Milliseconds()
	result.Version = cmp.Or(result.Version, "unknown")
	result.Diagnostics = orEmpty(result.Diagnostics)
	return result
}

// verifierFailure is the result of a verifier that gave no answer.
func verifierFailure(condition Condition, summary, cure string) VerifierResult {
	return VerifierResult{Status: VerifierError, Condition: condition, Summary: summary, Fix: cure}
}

func (s *session) runExtension(ctx context.Context, id string, request verifierRequest) VerifierResult {
	entry := "specjudge.verifiers." + id + " in " + sidecar.ConfigPath
	verifier, known := s.config.Verifiers[id]
	switch {
	case !known:
		return verifierFailure(Unknown, "the config has no such verifier",
			`add {"argv": ["PROGRAM"]} as `+entry+", or correct the id")
	case !verifier.Enabled:
		return verifierFailure(Disabled, "it is disabled", `set "enabled": true at `+entry)
	}
	if verifier.Pin != "" {
		switch hash, err := s.programHash(verifier.Argv[0]); {
		case err != nil:
			return verifierFailure(Crashed, "its program cannot be read: "+err.Error(),
				"install the program, or correct argv at "+entry)
		case hash != verifier.Pin:
			return verifierFailure(Tampered, verifier.Argv[0]+" changed since its grant, so it was not run",
				fmt.Sprintf(`review the program, and if you trust it set "sha256": %q at %s`, hash, entry))
		}
	}
	input, _ := json.Marshal(request)
	s.notifyRun(id, verifier.Argv)
	ran := process.Run(ctx, process.Command{
		Argv: verifier.Argv, Dir: s.workspace.Root, Stdin: append(input, '\n'),
		Timeout: verifier.Timeout, Separate: true, MaxOutput: text.MaxDocument,
	})
	answer, err := readAnswer(ran.Output)
	switch {
	case ran.StartErr != nil:
		return verifierFailure(Crashed, "it could not start: "+ran.StartErr.Error(),
			"install the program, or correct argv at "+entry)
	case ran.TimedOut:
		return verifierFailure(Overdue, fmt.Sprint("it timed out after ", verifier.Timeout),
			"find what it waits for, or raise timeoutMs at "+entry)
	case ran.ExitCode != 0 && (err != nil || answer.Status == VerifierPassed):
		stderr := strings.TrimSpace(ran.Stderr)
		lastLine := stderr[strings.LastIndexByte(stderr, '\n')+1:]
		summary := fmt.Sprintf("it crashed with exit code %d: %.300s", ran.ExitCode, lastLine)
		return verifierFailure(Crashed, strings.TrimSuffix(summary, ": "),
			"mend the program: it must print its answer and exit with 0")
	case err != nil:
		return verifierFailure(Unreadable, err.Error(),
			`make it print only {"status": "passed" or "failed", "summary": "...", "diagnostics": []} on stdout`)
	}
	return answer
}

// programHash hashes the file that running the program would execute.
func (s *session) programHash(program string) (specdoc.Hash, error) {
	if filepath.Base(program) != program {
		program = s.workspace.Path(program)
	}
	path, err := exec.LookPath(program)
	if err != nil {
		return "", err
	}
	data, err := os.ReadFile(path)
	return specdoc.FileHash(data), err
}

func readAnswer(output string) (VerifierResult, error) {
	doc, err := jsonfile.Parse("its answer is unreadable: stdout", strings.TrimPrefix(output, "\ufeff"))
	if err != nil {
		return VerifierResult{}, err
	}
	answer := VerifierResult{
		Status:  jsonfile.OneOf(doc.Get("status"), VerifierPassed, VerifierFailed),
		Summary: doc.Get("summary").Text(),
		Version: doc.Optional("version").Nullable().Text(),
		Diagnostics: jsonfile.List(doc.Optional("diagnostics").Nullable(), func(v jsonfile.Value) VerifierNote {
			line := int(v.Optional("line").Nullable().Int(0, jsonfile.Unbounded))
			return VerifierNote{v.Get("message").Text(), orNull(v.Optional("path").Nullable().Text()), orNull(line)}
		}),
		Condition: Healthy,
	}
	if answer.Status == VerifierFailed {
		answer.Condition, answer.Fix = Failing, "the verifier works; mend what it reports"
	}
	return answer, doc.Err()
}
