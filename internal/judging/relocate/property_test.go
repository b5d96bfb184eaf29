package relocate_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/specjudge/specjudge/internal/dev/gittest"
	"github.com/specjudge/specjudge/scoring"
)

// A tree holds the lines of each of a few files; one with none does not exist.
type tree [4][]string

func (tr tree) files() files {
	version := files{}
	for i, lines := range tr {
		if len(lines) > 0 {
			version[fmt.Sprint("f", i, ".go")] = strings.Join(lines, "\n") + "\n"
		}
	}
	return version
}

type history struct{ before, after tree }

// histories mixes lines that stand once with ones that stand everywhere, and
// then inserts, deletes, rewrites, indents, moves and copies runs of them.
var histories = rapid.Custom(func(t *rapid.T) (h history) {
	serial := 0
	line := func() string {
		if n := rapid.IntRange(0, 9).Draw(t, "line"); n < 4 {
			return []string{"", "}", "\treturn nil", "\tif err := validate(account); err != nil {"}[n]
		}
		serial++
		return fmt.Sprintf("\tunique(statement%d)", serial)
	}
	for i := range 3 {
		for range rapid.IntRange(10, 25).Draw(t, "length") {
			h.before[i] = append(h.before[i], line())
		}
		h.after[i] = slices.Clone(h.before[i])
	}
	for range rapid.IntRange(2, 9).Draw(t, "edits") {
		from, to := &h.after[rapid.IntRange(0, 3).Draw(t, "from")], &h.after[rapid.IntRange(0, 3).Draw(t, "to")]
		first := rapid.IntRange(0, len(*from)).Draw(t, "first")
		end := rapid.IntRange(first, len(*from)).Draw(t, "end")
		run := slices.Clone((*from)[first:end])
		switch edit := rapid.SampledFrom([]string{"move", "indent", "rewrite", "insert", "delete", "copy", "rename"}).Draw(t, "edit"); edit {
		case "insert":
			*from = slices.Insert(*from, first, line(), line())
		case "rewrite":
			*from = slices.Replace(*from, first, min(first+1, end), line())
		case "indent":
			for i := first; i < end; i++ {
				(*from)[i] = "  " + (*from)[i]
			}
		case "rename":
			*from, *to = *to, *from
		default:
			if edit != "copy" {
				*from = slices.Delete(*from, first, end)
			}
			if edit != "delete" {
				*to = slices.Insert(*to, rapid.IntRange(0, len(*to)).Draw(t, "at"), run...)
			}
		}
	}
	return h
})

func flat(text string) string {
	lines := strings.Split(text, "\n")
	for i := range lines {
		lines[i] = strings.TrimSpace(lines[i])
	}
	return "\n" + strings.Join(lines, "\n") + "\n"
}

func standsOnce(all, text string) bool {
	return strings.Contains(all, text) && strings.Index(all, text) == strings.LastIndex(all, text)
}

func everyShortCitation(version files) (citations []scoring.Citation) {
	for path, content := range version {
		count := strings.Count(content, "\n")
		for first := 1; first <= count; first++ {
			for last := first; last <= min(first+3, count); last++ {
				span := scoring.Span{Path: path, First: first, Last: last}
				citations = append(citations, scoring.Citation{Span: span, Text: textAt(version, span)})
			}
		}
	}
	return citations
}

func TestRandomEditsNeverCarryOntoOtherText(t *testing.T) {
	t.Parallel()
	repo := gittest.New(t)
	base := replace(repo, nil)
	followed, carried := 0, 0
	for seed := range 40 {
		h := histories.Example(seed)
		before, after := h.before.files(), h.after.files()
		earlier := replace(repo, before)
		replace(repo, after)
		all := flat(strings.Join(slices.Concat(h.after[0], []string{"-"}, h.after[1], []string{"-"}, h.after[2], []string{"-"}, h.after[3]), "\n"))
		for _, commit := range []scoring.Commit{earlier, missingCommit} {
			f := follower(t, repo, base, commit)
			for _, citation := range everyShortCitation(before) {
				place, err := f.Locate(t.Context(), citation)
				followed++
				switch {
				case err != nil:
					t.Fatal(err)
				case place.Status.Intact() && flat(textAt(after, place.Span)) != flat(citation.Text):
					t.Fatalf("seed %d: %s was carried onto %s", seed, citation.Span, place.Span)
				case place.Status.Intact():
					carried++
				case strings.Contains(citation.Text, "unique") && standsOnce(all, flat(citation.Text)):
					t.Fatalf("seed %d, from %s: %s stands once and is intact, but is %s", seed, commit.Short(), citation.Span, place.Status)
				case place.Span.Last > strings.Count(after[place.Span.Path], "\n"):
					t.Fatalf("seed %d: %s is past the end", seed, place.Span)
				}
			}
		}
	}
	t.Logf("%d citations followed, %d carried", followed, carried)
}
