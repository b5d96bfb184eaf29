package report

import (
	"encoding/xml"
	"fmt"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// These are the parts of JUnit's XML that the common readers agree on.
type (
	junitCounts struct {
		Name     string `xml:"name,attr"`
		Tests    int    `xml:"tests,attr"`
		Failures int    `xml:"failures,attr"`
		Errors   int    `xml:"errors,attr"`
		Skipped  int    `xml:"skipped,attr"`
	}
	junitSuites struct {
		XMLName xml.Name `xml:"testsuites"`
		junitCounts
		Suites []*junitSuite `xml:"testsuite"`
	}
	junitSuite struct {
		junitCounts
		Cases []junitCase `xml:"testcase"`
	}
	junitCase struct {
		Name    string        `xml:"name,attr"`
		Class   string        `xml:"classname,attr"`
		File    string        `xml:"file,attr,omitempty"`
		Line    int           `xml:"line,attr,omitempty"`
		Failure *junitMessage `xml:"failure"`
		Skipped *junitMessage `xml:"skipped"`
	}
	junitMessage struct {
		Message string `xml:"message,attr"`
		Details string `xml:",chardata"`
	}
)

// JUnit writes a test case for each check and each gate. An UNMET check fails, unless its story has
// no weight. An open check is skipped.
func JUnit(e *scoring.Evaluation, options Options) ([]byte, error) {
	d := newDocument(e, options)
	all := &junitSuites{junitCounts: junitCounts{Name: text.Line(d.Feature.Plain())}}
	for entry := range e.AllChecks() {
		suite := "Additions"
		if story, found := e.Baseline.Story(entry.Ref.Requirement().Story()); found {
			suite = text.Line(string(story.ID) + " " + story.Title)
		}
		all.add(suite, d.checkCase(entry))
	}
	for _, name := range scoring.GateNames() {
		if gate := e.Gates[name]; gate.State() != scoring.GateOpen {
			all.add("Gates", gateCase(name, gate))
		}
	}
	data, err := xml.MarshalIndent(all, "", "  ")
	return fmt.Appendf(nil, "%s%s\n", xml.Header, data), err
}

func (all *junitSuites) add(suiteName string, c junitCase) {
	if len(all.Suites) == 0 || all.Suites[len(all.Suites)-1].Name != suiteName {
		all.Suites = append(all.Suites, &junitSuite{junitCounts: junitCounts{Name: suiteName}})
	}
	suite := all.Suites[len(all.Suites)-1]
	suite.Cases = append(suite.Cases, c)
	for _, counts := range []*junitCounts{&all.junitCounts, &suite.junitCounts} {
		counts.Tests++
		if c.Failure != nil {
			counts.Failures++
		}
		if c.Skipped != nil {
			counts.Skipped++
		}
	}
}

func (d *document) checkCase(entry scoring.CheckEntry) junitCase {
	c := junitCase{Name: text.Line(string(entry.Ref) + " " + entry.Text), Class: string(entry.Ref.Requirement())}
	gap := d.checkGap(entry.Ref)
	place := d.placeInHead(gap)
	c.File, c.Line = text.Name(place.Path), place.First
	switch verdict := entry.Judgement.Verdict; {
	case verdict == scoring.Open:
		c.Skipped = &junitMessage{Message: "not judged yet"}
	case verdict == scoring.Unmet && !entry.Sanctioned:
		c.Skipped = &junitMessage{Message: "UNMET, in a story that has no weight"}
	case verdict == scoring.Unmet:
		criterion, _ := requirementOf(d.Evaluation, entry.Ref)
		details := []string{"Criterion: " + criterion, "Fix: " + gap.Fix.Plain()}
		if place.Path != "" {
			details = append(details, "At: "+place.String())
		}
		c.Failure = &junitMessage{text.Line("UNMET: " + entry.Text), text.Visible(strings.Join(details, "\n"))}
	}
	return c
}

func gateCase(name scoring.GateName, gate scoring.Gate) junitCase {
	c := junitCase{Name: string(name.Item()), Class: "gates"}
	switch gate.State() {
	case scoring.GateFail:
		c.Failure = &junitMessage{Message: fmt.Sprintf("the %s gate is red", name)}
		if gate.Run != nil {
			c.Failure.Details = text.Visible(gate.Run.Command + "\n" + errorLines(gate.Run.Output))
		}
	case scoring.GateNotRun:
		c.Skipped = &junitMessage{Message: text.Line("not run: " + gate.WhyNotRun())}
	default:
	}
	return c
}
