// Package brief gives a judge with no screen, such as a coding agent, all that it needs in one
// document: the rules, the anchors, the open items with their likely evidence, and the rows to answer with.
package brief

import (
	"context"
	_ "embed"
	"slices"

	"github.com/specjudge/specjudge/internal/judging/anchors"
	"github.com/specjudge/specjudge/internal/judging/suggest"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/scoring"
)

// Skill is a SKILL.md in the Agent Skills format, which takes an agent from a baseline to a report.
//
//go:embed SKILL.md
var Skill string

// A Brief is the work that is left in an evaluation. Its JSON is that of `brief --json`.
type Brief struct {
	Evaluation string          `json:"evaluation"`
	Title      string          `json:"title"`
	Subject    scoring.Subject `json:"subject"`
	OutOfScope []string        `json:"out_of_scope"`
	Rules      []string        `json:"rules"`
	// Anchors are those that apply to at least one open check.
	Anchors []Anchor `json:"anchors"`
	Checks  []Check  `json:"checks"`
	// Categories are the open ones of the rubric. There are none without a derived spec.
	Categories []Category `json:"categories"`
	// Rows are examples of what `mark --from` takes.
	Rows []string `json:"rows"`
}

// An Anchor is a reference verdict on a close call.
type Anchor struct {
	Verdict scoring.Verdict `json:"verdict"`
	Lesson  string          `json:"lesson"`
	Check   string          `json:"check"`
	Reason  string          `json:"reason"`
	Code    string          `json:"code"`
}

// A Check is an open check. It never holds another judge's verdict.
type Check struct {
	ID scoring.CheckRef `json:"id"`
	// Criterion is the text of the check's AC, or of its addition.
	Criterion string `json:"ac"`
	Text      string `json:"text"`
	// Level is nil for an I-check.
	Level *scoring.Level `json:"level"`
	// Weighted is false for the checks that do not move Final.
	Weighted    bool         `json:"weighted"`
	Suggestions []Suggestion `json:"suggestions"`
}

// A Category is an open category of the elicitation rubric.
type Category struct {
	ID          scoring.CategoryID `json:"id"`
	Name        string             `json:"name"`
	When        string             `json:"expected_when"`
	Suggestions []Suggestion       `json:"suggestions"`
}

// A Suggestion is a hint with its lines.
type Suggestion struct {
	suggest.Hint
	Code string `json:"code"`
}

// New builds the index once, and gives each open item at most so many suggestions.
func New(ctx context.Context, w *workspace.Workspace, limit int) (*Brief, error) {
	e := w.Evaluation
	known, err := anchors.All(anchors.PathFor(w.Path, e))
	if err != nil {
		return nil, err
	}
	index, err := suggest.Build(ctx, w.Subject, e.Derived)
	if err != nil {
		return nil, err
	}
	b := &Brief{
		Evaluation: w.Path, Title: e.Baseline.Title, Subject: e.Subject,
		OutOfScope: append([]string{}, e.Baseline.OutOfScope...), Rules: rulesFor(e), Rows: rowsFor(e),
		Anchors: []Anchor{}, Checks: []Check{}, Categories: []Category{},
	}
	b.Subject.Repository = w.Subject.Root()
	code := excerpts{workspace: w, known: map[scoring.Span]string{}}
	for entry := range e.AllChecks() {
		if entry.Judgement.Verdict != scoring.Open {
			continue
		}
		check := checkOf(e, entry)
		check.Suggestions = code.of(ctx, index.ForCheck(e, entry.Ref, limit))
		b.Checks = append(b.Checks, check)
		b.addAnchors(anchors.RelevantTo(known, e, entry.Ref))
	}
	for _, category := range e.Baseline.Rubric() {
		if len(e.Derived) > 0 && e.Categories[category.ID].Verdict == "" {
			suggestions := code.of(ctx, index.ForCategory(category, limit))
			b.Categories = append(b.Categories, Category{category.ID, category.Name, category.When, suggestions})
		}
	}
	return b, ctx.Err()
}

func checkOf(e *scoring.Evaluation, entry scoring.CheckEntry) Check {
	check := Check{ID: entry.Ref, Text: entry.Text}
	requirement := entry.Ref.Requirement()
	if ac, found := e.Baseline.AC(requirement); found {
		check.Criterion, check.Weighted = ac.Text, entry.Sanctioned
	} else {
		addition, _ := e.Addition(scoring.AdditionID(requirement))
		check.Criterion = addition.Text
	}
	if entry.Level != "" {
		check.Level = &entry.Level
	}
	return check
}

func (b *Brief) addAnchors(relevant []anchors.Anchor) {
	for _, a := range relevant {
		anchor := Anchor{Verdict: a.Verdict, Lesson: a.Lesson, Check: a.Check, Reason: a.Reason, Code: a.Excerpt}
		if !slices.Contains(b.Anchors, anchor) {
			b.Anchors = append(b.Anchors, anchor)
		}
	}
}

// excerpts reads the lines of hints, each span once.
type excerpts struct {
	workspace *workspace.Workspace
	known     map[scoring.Span]string
}

func (x excerpts) of(ctx context.Context, hints []suggest.Hint) []Suggestion {
	suggestions := make([]Suggestion, len(hints))
	for i, hint := range hints {
		if _, read := x.known[hint.Span]; !read {
			// A work-tree file may have shrunk since it was indexed. Its hint then has no code.
			citation, _ := x.workspace.Subject.Cite(ctx, hint.Span)
			x.known[hint.Span] = citation.Text
		}
		suggestions[i] = Suggestion{hint, x.known[hint.Span]}
	}
	return suggestions
}
