package verify

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/specjudge/specjudge/internal/repocheck/verify/sidecar"
)

type (
	// A SelectionMode says which specs to verify.
	SelectionMode string
	// A CommandMode says which verification commands to run.
	CommandMode int
	// A Threshold is the lowest severity that fails a run, or Never.
	Threshold string
)

// The selections.
const (
	Single  SelectionMode = "single"
	Changed SelectionMode = "changed"
	All     SelectionMode = "all"
)

// The command modes. By default the commands that a selected policy names are run.
const (
	NamedCommands CommandMode = iota
	AllCommands
	NoCommands
)

// The thresholds.
const (
	OnError   Threshold = "error"
	OnWarning Threshold = "warning"
	Never     Threshold = "never"
)

// Options are the flags of a run.
type Options struct {
	// Dir is where the search for the workspace starts.
	Dir    string
	Select SelectionMode
	// Name is the spec, for Single.
	Name       string
	Comparison Comparison
	Commands   CommandMode
	// Policy replaces each selected spec's own. It is a path from the workspace root.
	Policy string
	Strict bool
	// FailOn is OnError when empty.
	FailOn  Threshold
	Version string
	// OnRun is told of each command and verifier before it starts. It may be nil.
	OnRun func(name string, argv []string)
}

func (t Threshold) result(counts Counts) Result {
	failsOnErrors := t != Never && counts.Errors > 0
	failsOnWarnings := t == OnWarning && counts.Warnings > 0
	if failsOnErrors || failsOnWarnings {
		return Failed
	}
	return Passed
}

// ParseRange reads A...B or A..B. B may be left out.
func ParseRange(written string) (Comparison, error) {
	base, head, found := strings.Cut(written, "...")
	if !found {
		base, head, found = strings.Cut(written, "..")
	}
	if !found || base == "" {
		return Comparison{}, fmt.Errorf("--diff %q is no range; write BASE...HEAD, as in origin/main...HEAD", written)
	}
	if head == "" {
		head = "HEAD"
	}
	return Range(base, head)
}

// Range compares head with the merge base of the two.
func Range(base, head string) (Comparison, error) {
	return Comparison{Mode: Diff, Base: base, Head: head}, errors.Join(checkRef(base), checkRef(head))
}

func checkRef(ref string) error {
	if !isPlausibleRef(ref) {
		return fmt.Errorf("%.80q is no git ref; name a branch, a tag or a commit", ref)
	}
	return nil
}

// isPlausibleRef rules out what git would take for an option, a path or a pattern.
func isPlausibleRef(ref string) bool {
	const maxLength = 256
	if ref == "" || ref[0] == '-' || utf8.RuneCountInString(ref) > maxLength {
		return false
	}
	return !strings.ContainsAny(ref, ":?*[\\\x00") && !strings.ContainsFunc(ref, unicode.IsSpace)
}

// policyFor returns the policy that the rules use, after --policy and --strict.
// Which files a spec claims still goes by its stored policy.
func (o Options) policyFor(spec *sidecar.Spec, given *sidecar.Policy) sidecar.Policy {
	policy := spec.Policy
	if given != nil {
		policy = *given
	}
	if o.Strict {
		policy.Mode = sidecar.Strict
	}
	return policy
}
