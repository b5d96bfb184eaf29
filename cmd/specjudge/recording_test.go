//go:build unix

package main

import (
	"os"
	"testing"
	"time"

	"github.com/specjudge/specjudge/internal/dev/ptytest"
)

// The README's recording is of these steps. UPDATE_GOLDEN=1 records it again.
func TestTheRecordingIsOfTheRealApp(t *testing.T) {
	ana := newPerson(t)
	records := os.Getenv("UPDATE_GOLDEN") != ""
	var term *ptytest.Terminal
	var frames []ptytest.Frame
	show := func(keys, caption string, texts ...string) {
		t.Helper()
		term.Type(keys).Sees(texts...)
		if records {
			time.Sleep(time.Second) // Colours and hints arrive in the background.
			frames = append(frames, term.Frame(caption))
		}
	}
	term = ana.open("demo", "toolshed")
	show("", "Each check stands beside its likely evidence.", "0/24", "Likely evidence")
	show("]", "] selects the lines, and m marks the check MET on them.", "selected")
	show("mflending/service_test.go:30-33\ra", "specjudge doubts a weak citation, such as a test for a check about code.", "1/24", "service_test.go:30-33")
	show("u\t\t\t\t\t\t/DueBack\rxPut the date in the 409", "x marks a check UNMET, with its search and its fix.", "UNMET S1.AC3.I2", "409")
	term.Type("\x1b").Command.Process.Kill() //nolint:errcheck // The next frames are of the finished demo.

	term = ana.open("demo", "toolshed", "--finished")
	show("8", "The scores are exact, and the gaps are ranked by what each would add.", "0.75 Strong", "+0.06")
	if records {
		// This runs the demo's tests, which the tests of mutate do as well.
		show("\t\rT", "T breaks the cited code in a copy, once you approve the command.", "Run these commands?")
		show("Y", "This test does not notice the change.", "7 → 8")
		term.Type("8")
	}
	show("w", "w writes the report. A pull request's comment and a list of fixes are one command away.", "Report written")
	if records {
		isCurrent(t, "docs/screen.svg", term.Recording(frames))
	}
}
