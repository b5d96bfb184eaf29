package mutate

import (
	"context"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/judging/mutate/mutant"
	"github.com/specjudge/specjudge/internal/judging/mutate/runner"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
)

// code is the judged version. It reads and parses each file once, for one goroutine at a time.
type code struct {
	subject *subject.Subject
	project runner.Project
	lines   func(path string) []string
	parsed  func(path string) *mutant.File
}

func readCode(ctx context.Context, s *subject.Subject) (*code, error) {
	files, err := s.Files(ctx)
	if err != nil {
		return nil, err
	}
	// A plan is run after the work that made it has ended.
	ctx = context.WithoutCancel(ctx)
	c := &code{subject: s}
	c.lines = cached(func(path string) []string {
		file, err := s.Read(ctx, path)
		if err != nil {
			return nil
		}
		return file.Lines
	})
	c.parsed = cached(func(path string) *mutant.File { return mutant.Parse(path, c.lines(path)) })
	read := cached(func(path string) string { return strings.Join(c.lines(path), "\n") })
	c.project = runner.Project{Files: slices.Sorted(slices.Values(files)), Read: read}
	return c, nil
}

func cached[T any](compute func(string) T) func(string) T {
	known := map[string]T{}
	return func(key string) T {
		if _, found := known[key]; !found {
			known[key] = compute(key)
		}
		return known[key]
	}
}

// text is what a citation of the span would hold now.
func (c *code) text(span scoring.Span) string {
	lines := c.lines(span.Path)
	if span.Last > len(lines) {
		return ""
	}
	return string([]rune(strings.Join(lines[span.First-1:span.Last], "\n")))
}

// isTest reports whether a line belongs to tests, also in a file that holds code too.
func (c *code) isTest(path string, line int) bool {
	at := scoring.Span{Path: path, First: line, Last: line}
	return c.subject.Kind(path) == scoring.TestFile || len(c.testsAt(at)) > 0
}
