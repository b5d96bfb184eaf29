package practice

import (
	"os"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/judging/anchors"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/theme"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/uitest"
)

func TestMain(m *testing.M) { os.Exit(uitest.Main(m)) }

func start(t *testing.T, round *anchors.Round) *uitest.App {
	return uitest.Start(t, func(host ui.Host) (*Screen, error) { return New(host, round), nil })
}

func TestTheReferenceComesOnlyAfterTheVerdictWhichStands(t *testing.T) {
	anchor := anchors.Anchor{Verdict: scoring.Unmet, Lesson: "The lesson", Reason: "The reason", Check: "It beeps", Excerpt: "def beep():\n  pass", Language: "python"}
	app := start(t, anchors.NewRound([]anchors.Anchor{anchor, anchor}, 1))
	app.Type("<enter>").Sees("It beeps", "def beep", "1/2").Lacks("The lesson", "The reason", "reference")
	if !strings.Contains(app.Frame(), string(theme.Keyword)+"def") {
		t.Error("the excerpt is not highlighted")
	}
	app.Type("mx").Sees("You said MET. The reference is UNMET", "The lesson", "The reason", "agreed on 0 of 1")
	app.Burst("<enter>-<enter>").Sees("You agreed with 0 of 1 anchor", "lenient", "1 skipped", "The reason", "def beep")
}

func TestAWholeRoundEndsWithTheAgreement(t *testing.T) {
	app := start(t, anchors.NewRound(anchors.BuiltIn(), 1)).Resize(80, 24).Type("m").Golden("practice-80x24").Resize(60, 15)
	app.Burst(strings.Repeat("<enter>m", 11)+"<enter>").Sees("You agreed with 4 of 12 anchors", "8 false METs")
}
