package reportparse_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/input/reportparse"
)

// misleadingWords are those that the reader knows as the heading of something else than checks.
var misleadingWords = []string{
	"Comparison view", "Summary", "Scope", "Gates", "Robustness", "Elicitation", "Acceptance criteria",
	"Out of scope", "Roadmap readiness", "Catalogue",
}

// reading gives a report's Final, which is empty if it is withheld, and the messages that the user gets.
func reading(content string) (final string, messages []string) {
	r, err := reportparse.Parse("r.md", content)
	if err != nil || len(r.BlockingWarnings) > 0 || r.Kind == reportparse.StatedOnly {
		return "", nil
	}
	for _, note := range r.Notes {
		messages = append(messages, note.Message)
	}
	return r.FinalOf((*reportparse.AC).Score).Exact(), messages
}

var (
	headingLine = regexp.MustCompile(`^(#{2,6} )(.*)`)
	// A heading with an id, a priority or an axis says where its rows belong. The others are only words.
	placesRows = regexp.MustCompile(`(?i)\d|\b(story|stories|[IT]|tests?|testes?|harness|implementa\S+|scored|scope|roadmap)\b`)
)

func checkHeadings(t *testing.T, name, content string) {
	before, said := reading(content)
	lines := strings.Split(content, "\n")
	for i, line := range lines {
		groups := headingLine.FindStringSubmatch(line)
		if groups == nil || before == "" {
			continue
		}
		for _, words := range misleadingWords {
			reworded := slices.Clone(lines)
			reworded[i] = groups[1] + words
			if placesRows.MatchString(groups[2]) {
				reworded[i] += ": " + groups[2]
			}
			after, messages := reading(strings.Join(reworded, "\n"))
			isSaid := slices.ContainsFunc(messages, func(message string) bool { return !slices.Contains(said, message) })
			if after != "" && after != before && !isSaid {
				t.Errorf("%s: %q in place of %q turns %s into %s in silence", name, reworded[i], line, before, after)
			}
		}
	}
}

func TestAHeadingsWordsNeverChangeAFinalInSilence(t *testing.T) {
	for _, f := range forms(t) {
		checkHeadings(t, f.name, f.content)
	}
	// SPECJUDGE_REPORTS is a glob of further reports to try.
	paths, _ := filepath.Glob(os.Getenv("SPECJUDGE_REPORTS"))
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		checkHeadings(t, path, string(content))
	}
}
