package baseline

import (
	"flag"
	"maps"
	"os"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/scoring"
)

func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true", "rapid.checks": "400"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// awkwardText is made of what markdown, or our layout, reads as more than text.
func awkwardText() *rapid.Generator[string] {
	pieces := strings.Split("a¦word ¦ ¦\n¦\n\n¦\r¦\t¦#¦## S9 (P0): ¦### AC9¦- ¦* ¦1. ¦I9: ¦T9 (unit): ¦T: ¦waived, ¦unit: ¦(e2e)¦[x] ¦(¦)¦): ¦:¦`¦```¦~~~¦**¦_¦<!--¦-->¦<\\!--¦<\\0>¦\x00¦\\¦|¦|-|¦---¦> ¦<<<<<<< ¦>>>>>>> ¦I-checks:¦Label: ¦Priority: P2¦日本¦\u00a0¦\ufeff", "¦")
	return rapid.OneOf(rapid.String(), rapid.Custom(func(t *rapid.T) string {
		return strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 6).Draw(t, "pieces"), "")
	}))
}

func drawContent(t *rapid.T) Content {
	words := func() string { return awkwardText().Draw(t, "text") }
	someWords := func() string {
		return awkwardText().Filter(func(s string) bool { return strings.TrimSpace(s) != "" }).Draw(t, "text")
	}
	id := func(prefix string, n int) string {
		return prefix + rapid.SampledFrom([]string{"", "", "0", "-x"}).Draw(t, "odd id") + strconv.Itoa(n+1)
	}
	c := NewContent(scoring.Baseline{Title: words(), Categories: rapid.SliceOfN(awkwardText(), 0, 2).Draw(t, "categories"),
		OutOfScope: rapid.SliceOfN(awkwardText(), 0, 2).Draw(t, "out of scope")})
	for s := range rapid.IntRange(1, 2).Draw(t, "stories") {
		story := scoring.Story{ID: scoring.StoryID(id("S", s)), Title: words(), Label: words(), Assumed: rapid.Bool().Draw(t, "assumed"),
			Priority: rapid.SampledFrom([]scoring.Priority{scoring.P0, scoring.P2, scoring.OutOfScope}).Draw(t, "priority")}
		for a := range rapid.IntRange(1, 2).Draw(t, "acs") {
			ac := scoring.AC{ID: scoring.ACID(id("AC", a)), Label: words(), Text: words(), Checks: []scoring.Check{{ID: scoring.CheckID(id("I", 0)), Text: someWords()}}}
			if rapid.Bool().Draw(t, "waived") {
				ac.Waiver = someWords()
			} else {
				ac.Checks = append(ac.Checks, scoring.Check{ID: scoring.CheckID(id("T", 0)), Text: someWords(), Level: rapid.SampledFrom([]scoring.Level{"", scoring.E2E}).Draw(t, "level")})
			}
			story.ACs, c.SpecLines[story.ID.Requirement(ac.ID)] = append(story.ACs, ac), a+7
		}
		c.Baseline.Stories = append(c.Baseline.Stories, story)
	}
	for ref := range checksOf(c.Baseline) {
		if rapid.Bool().Draw(t, "proposed") {
			c.Proposed[ref] = true
		}
	}
	return c
}

func TestFormatReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := drawContent(t)
		file, err := ParseBytes("b.md", []byte(c.Format()))
		if err == nil {
			err = file.Err()
		}
		if err != nil || file.Baseline.Digest() != c.Baseline.Digest() {
			t.Fatalf("%v\n%q", err, c.Format())
		}
		if !maps.Equal(file.Proposed, c.Proposed) || !maps.Equal(file.SpecLines, c.SpecLines) || file.hasRemarks {
			t.Fatalf("the notes changed:\n%q", c.Format())
		}
		got, want := file.Baseline.Stories[0], c.Baseline.Stories[0]
		for _, pair := range [][2]string{{got.Title, want.Title}, {got.Label, want.Label}, {got.ACs[0].Label, want.ACs[0].Label}} {
			if pair[0] != markdown.Squeeze(pair[1]) || got.Assumed != want.Assumed {
				t.Fatalf("%q came back as %q", pair[1], pair[0])
			}
		}
	})
}
