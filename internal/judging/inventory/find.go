// Package inventory finds the tests that a change added, and proposes their tiers.
package inventory

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/repo/filekind"
	"github.com/specjudge/specjudge/internal/repo/outline"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
)

// Found is what the changed files hold.
type Found struct {
	// Tests are the added ones, by path and line. They have no id or tier yet.
	Tests []scoring.Test
	// Older counts, by file, the tests that were there before.
	Older []scoring.OlderTests
}

// Count is the number of added tests, each row of a table counted.
func (f Found) Count() int {
	count := 0
	for _, test := range f.Tests {
		count += test.Count
	}
	return count
}

// A foundTest is a test in one version of a changed file.
type foundTest struct {
	outline.Test
	// path is the file's name in the judged version, if it is still there.
	path  string
	level scoring.Level
	// body is its lines, less its name and its indentation.
	body []string
	// counterpart is the same test in the other version.
	counterpart *foundTest
}

// Find compares the tests of each changed file with those of the base. A test
// that was renamed, edited or moved to another file is not new.
func Find(ctx context.Context, s *subject.Subject) (Found, error) {
	changes, err := s.Changes(ctx)
	if err != nil {
		return Found{}, err
	}
	var now, before []*foundTest
	for _, change := range changes {
		if change.Binary || !mayHoldTests(change.Path, change.Kind) {
			continue
		}
		if change.Status != subject.Deleted {
			now, err = appendTests(ctx, now, change.Path, s.Read)
			if err != nil {
				return Found{}, err
			}
		}
		if change.Status != subject.Added {
			before, err = appendTests(ctx, before, change.Path, s.ReadBase)
			if err != nil {
				return Found{}, err
			}
		}
	}
	matchVersions(now, before)
	return tally(now), nil
}

// mayHoldTests leaves out testdata folders, whose tests are samples and never run.
func mayHoldTests(name string, kind scoring.FileKind) bool {
	return outline.MayHoldTests(name, kind) && !slices.Contains(strings.Split(name, "/"), "testdata")
}

type reader func(ctx context.Context, path string) (*subject.File, error)

func appendTests(ctx context.Context, tests []*foundTest, name string, read reader) ([]*foundTest, error) {
	file, err := read(ctx, name)
	if errors.Is(err, fs.ErrNotExist) {
		return tests, ctx.Err()
	}
	if err != nil {
		return nil, err
	}
	level := filekind.FileLevel(name, file.Lines)
	for _, test := range outline.Parse(name, file.Lines).Tests {
		tests = append(tests, &foundTest{
			Test:  test,
			path:  name,
			level: filekind.TestLevel(level, test.Group+" "+test.Name),
			body:  bodyOf(test, file.Lines),
		})
	}
	return tests, ctx.Err()
}

// bodyOf is the lines of a test without its name, its indentation and its blank lines.
func bodyOf(test outline.Test, lines []string) []string {
	var body []string
	nameRemoved := false
	for _, line := range lines[test.First-1 : test.Last] {
		if !nameRemoved && strings.Contains(line, test.Name) {
			line = strings.Replace(line, test.Name, "", 1)
			nameRemoved = true
		}
		line = strings.TrimSpace(line)
		if line != "" {
			body = append(body, line)
		}
	}
	return body
}

// tally counts each test as new or older. An older test's added rows are new.
func tally(tests []*foundTest) Found {
	var found Found
	for _, test := range tests {
		added, name := test.Count, test.Name
		if test.counterpart != nil {
			added, name = addedRows(test.Test, test.counterpart.Test), name+" (new rows)"
		}
		if added > 0 {
			found.Tests = append(found.Tests, scoring.Test{
				Name: name, Group: test.Group, Count: added, Level: test.level,
				Span: scoring.Span{Path: test.path, First: test.First, Last: test.Last},
			})
		}
		if added == test.Count {
			continue
		}
		if len(found.Older) == 0 || found.Older[len(found.Older)-1].Path != test.path {
			found.Older = append(found.Older, scoring.OlderTests{Path: test.path})
		}
		found.Older[len(found.Older)-1].Count += test.Count - added
	}
	return found
}
