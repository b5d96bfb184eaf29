// Package detect tells which of specjudge's inputs a file is: a spec, a
// baseline, an evaluation or a report. A damaged file gets the kind whose reader
// will explain the damage best.
package detect

import (
	"strings"

	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/internal/lib/text"
)

// A Kind says which of the product's inputs a file is.
type Kind string

// The kinds. Any text that is none of the others is a spec, even with no AC.
const (
	Spec       Kind = "spec"
	Baseline   Kind = "baseline"
	Evaluation Kind = "evaluation"
	Report     Kind = "report"
)

// A SpecTest reports whether a document has the layout of a known spec format.
// Such a spec stays a spec even if it holds checks or verdicts, as a task file
// with its own review does. Callers pass spec.HasKnownLayout, which this package
// cannot import because the spec package depends on it. A nil test never passes.
type SpecTest func(path, content string) bool

// KindOf tells the kind of a file from its decoded content.
func KindOf(path, content string, isSpec SpecTest) Kind {
	if isJSONObject(content) {
		return Evaluation
	}
	if startsAsFrozenBaseline(content) {
		return Baseline
	}
	doc, err := markdown.Parse(path, content)
	if err != nil {
		return Spec
	}
	if hasOwnFrontMatter(doc) || isBaselineInConflict(path, content) {
		return Baseline
	}
	file, err := baseline.Parse(path, content)
	hasChecks := err == nil && hasIChecks(file)
	if hasChecks && !file.Foreign {
		return Baseline
	}
	report := isReport(doc)
	switch {
	case !hasChecks && !report:
		return Spec
	case isSpec != nil && isSpec(path, content):
		return Spec
	case report:
		return Report
	default:
		return Baseline
	}
}

func hasIChecks(file *baseline.File) bool {
	_, iChecks, _ := baseline.Count(file.Baseline)
	return iChecks > 0
}

// startsAsFrozenBaseline recognises the front matter exactly as specjudge writes
// it, which saves parsing a large baseline twice.
func startsAsFrozenBaseline(content string) bool {
	return strings.HasPrefix(content, "---\nspecjudge:")
}

var (
	versionKey = text.Pattern(`(?im)^specjudge *:`)
	iCheckItem = text.Pattern(`(?im)^\s*[-*+] [*_]*I\d+[*_]*:`)
)

func hasOwnFrontMatter(doc *markdown.Document) bool {
	return versionKey().MatchString(doc.FrontMatter.Text)
}

// isBaselineInConflict recognises a baseline with merge conflict markers, which
// the baseline parser refuses, by its list of I-checks.
func isBaselineInConflict(path, content string) bool {
	return text.RefuseConflict(path, content) != nil && iCheckItem().MatchString(content)
}
