package brief

import (
	"fmt"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/document"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// Markdown lays the brief out to be read as plain text. Each excerpt of code stands once, at the end.
func (b *Brief) Markdown() string {
	p := &page{excerptOf: map[scoring.Span]int{}}
	p.line("# Brief: %s", b.Title)
	p.line("\nEvaluation: %s\nRepository: %s\nChange: %s", b.Evaluation, b.Subject.Repository, b.Subject.Range())
	if len(b.Checks)+len(b.Categories) == 0 {
		p.line("\nEvery check has a verdict. `specjudge result` shows the scores.")
		return p.String()
	}
	p.list("Rules", b.Rules)
	p.list("Out of scope", b.OutOfScope)
	p.line("\n## Rows to answer with\n")
	p.line("Write one row to a line, with the capitals replaced, and give the file to `specjudge mark EVAL --from FILE`.")
	p.fence(strings.Join(b.Rows, "\n"))
	p.changedFiles(b.Subject.Surface)
	p.anchors(b.Anchors)
	p.checks(b.Checks)
	p.categories(b.Categories)
	p.code()
	return p.String()
}

type page struct {
	strings.Builder
	// excerpts are the suggestions so far, and excerptOf their numbers from 1.
	excerpts  []Suggestion
	excerptOf map[scoring.Span]int
}

// line keeps each argument on one line, so that no user's text can pass for a part of the brief.
func (p *page) line(format string, args ...string) {
	safe := make([]any, len(args))
	for i, arg := range args {
		safe[i] = text.Line(arg)
	}
	fmt.Fprintf(p, format+"\n", safe...)
}

func (p *page) fence(content string) { p.WriteString("\n" + document.CodeBlock("", content) + "\n") }

func (p *page) list(heading string, items []string) {
	if len(items) > 0 {
		p.line("\n## %s\n", heading)
	}
	for _, item := range items {
		p.line("- %s", item)
	}
}

func (p *page) changedFiles(surface []scoring.ChangedFile) {
	const most = 200
	var items []string
	for _, file := range surface[:min(most, len(surface))] {
		items = append(items, fmt.Sprintf("%s (%s, +%d -%d)", file.Path, file.Kind, file.Added, file.Deleted))
	}
	if len(surface) > most {
		items = append(items, fmt.Sprintf("and %d more", len(surface)-most))
	}
	p.list("Changed files", items)
}

func (p *page) anchors(anchors []Anchor) {
	if len(anchors) > 0 {
		p.line("\n## Anchors\n\nThese are verdicts on other code, which show where the line lies.")
	}
	for _, anchor := range anchors {
		p.line("\n### %s: %s\n\nCheck: %s\nReason: %s", string(anchor.Verdict), anchor.Lesson, anchor.Check, anchor.Reason)
		if anchor.Code != "" {
			p.fence(anchor.Code)
		}
	}
}

func (p *page) checks(checks []Check) {
	p.line("\n## Open checks (%s)\n", fmt.Sprint(len(checks)))
	p.line("Hints are guesses, best first. A number in brackets names an excerpt under \"Code\".")
	var last scoring.Requirement
	for _, check := range checks {
		if requirement := check.ID.Requirement(); requirement != last {
			p.line("\n### %s\n\nCriterion: %s\n", string(requirement), check.Criterion)
			last = requirement
		}
		name := string(check.ID)
		if check.Level != nil {
			name += " (" + string(*check.Level) + ")"
		}
		p.line("- %s: %s", name, check.Text)
		p.hints(check.Suggestions)
	}
}

func (p *page) categories(categories []Category) {
	if len(categories) > 0 {
		p.line("\n## Open categories (%s)\n", fmt.Sprint(len(categories)))
	}
	for _, category := range categories {
		if category.When == "" {
			p.line("- %s. %s", fmt.Sprint(category.ID), category.Name)
		} else {
			p.line("- %s. %s, expected when the feature %s", fmt.Sprint(category.ID), category.Name, category.When)
		}
		p.hints(category.Suggestions)
	}
}

func (p *page) hints(suggestions []Suggestion) {
	for _, s := range suggestions {
		if p.excerptOf[s.Span] == 0 {
			p.excerpts = append(p.excerpts, s)
			p.excerptOf[s.Span] = len(p.excerpts)
		}
		p.line("  - [%s] %s", fmt.Sprint(p.excerptOf[s.Span]), s.String())
	}
}

func (p *page) code() {
	if len(p.excerpts) > 0 {
		p.line("\n## Code")
	}
	for i, s := range p.excerpts {
		p.line("\n### [%s] %s", fmt.Sprint(i+1), s.String()+" "+s.Name)
		p.fence(document.NumberLines(s.First, s.Code))
	}
}
