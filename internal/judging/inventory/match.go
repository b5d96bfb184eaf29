package inventory

import (
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/repo/outline"
)

// maxCandidates bounds how many older tests one test is compared with.
const maxCandidates = 200

// A matchRule pairs tests that have the same key and whose bodies are similar enough.
type matchRule struct {
	key           func(*foundTest) string
	minSimilarity float64
}

// matchVersions links each test with its version in the base, trying the surest rule
// first. An older test is used once, so a copy of it is new.
func matchVersions(now, before []*foundTest) {
	inFile := func(t *foundTest) string { return t.path + "\n" }
	body := func(t *foundTest) string { return strings.Join(t.body, "\n") }
	for _, r := range []matchRule{
		{func(t *foundTest) string { return inFile(t) + t.Group + "\n" + t.Name + "\n" + body(t) }, 0}, // untouched
		{func(t *foundTest) string { return inFile(t) + t.Group + "\n" + t.Name }, 0},                  // edited
		{func(t *foundTest) string { return t.Name + "\n" + body(t) }, 0},                              // moved
		{body, 0}, // renamed
		{func(t *foundTest) string { return t.Name }, 0.4}, // moved and edited
		{inFile, 0.75}, // renamed and edited
	} {
		r.apply(now, before)
	}
}

func (r matchRule) apply(now, before []*foundTest) {
	free := map[string][]*foundTest{}
	for _, old := range before {
		if old.counterpart == nil {
			key := r.key(old)
			free[key] = append(free[key], old)
		}
	}
	for _, test := range now {
		if test.counterpart != nil || len(free) == 0 {
			continue
		}
		key := r.key(test)
		if i := r.bestMatch(test, free[key]); i >= 0 {
			test.counterpart, free[key][i].counterpart = free[key][i], test
			free[key] = slices.Delete(free[key], i, i+1)
		}
	}
}

// bestMatch is the index of the candidate most like the test, or -1 if none is similar enough.
func (r matchRule) bestMatch(test *foundTest, candidates []*foundTest) int {
	chosen, best := -1, r.minSimilarity
	for i, old := range candidates[:min(len(candidates), maxCandidates)] {
		if alike := lineSimilarity(test.body, old.body); alike > best || chosen < 0 && alike == best {
			chosen, best = i, alike
		}
		if best == 1 {
			break
		}
	}
	return chosen
}

// lineSimilarity is the share of their text that two bodies have in equal lines.
func lineSimilarity(a, b []string) float64 {
	unused := map[string]int{}
	shared, total := 0, 0
	for _, line := range a {
		unused[line]++
		total += len(line)
	}
	for _, line := range b {
		total += len(line)
		if unused[line] > 0 {
			unused[line]--
			shared += 2 * len(line)
		}
	}
	return float64(shared) / float64(max(total, 1))
}

// addedRows is how many cases an older test has gained. A row that was only
// edited is not new; one with a new title and new values is, even where
// another row has gone.
func addedRows(now, before outline.Test) int {
	known := map[string]bool{}
	for _, row := range before.Rows {
		title, values := splitRow(row)
		known["title "+title], known["values "+values] = true, true
	}
	unknown := 0
	for _, row := range now.Rows {
		if title, values := splitRow(row); title != "" && !known["title "+title] && !known["values "+values] {
			unknown++
		}
	}
	if len(before.Rows) != before.Count || len(now.Rows) != now.Count {
		unknown = 0 // tables that multiply, or a test that has just become a table
	}
	return max(now.Count-before.Count, unknown)
}

// splitRow takes a row's first string for its title.
func splitRow(row outline.Row) (title, values string) {
	text := strings.Join(strings.Fields(row.Text), "")
	open := strings.IndexAny(text, "\"'`")
	if open < 0 {
		return "", text
	}
	title, rest, _ := strings.Cut(text[open+1:], text[open:open+1])
	return title, text[:open] + rest
}
