package anchors

import (
	"errors"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/document"
	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/internal/lib/similarity"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

// People write this file too, so their emphasis and code spans are kept. Only what would
// make HTML, a link, an image or a formula is escaped, with any backslash that would undo that.
var (
	activeMarkup  = text.Pattern(`[<$\[\\]`)
	escapedMarkup = text.Pattern(`\\([<$\[\\])`)
)

func (a Anchor) markdown() string {
	var out strings.Builder
	line := func(prefix, value string) {
		value = markdown.Squeeze(value)
		if value != "" {
			out.WriteString(prefix + activeMarkup().ReplaceAllString(value, `\$0`) + "\n")
		}
	}
	line("## ", strings.TrimSuffix(string(a.Verdict)+": "+a.Lesson, ": "))
	switch {
	case !a.Test:
		line("- I-check: ", a.Check)
	case a.Level == "":
		line("- T-check: ", a.Check)
	default:
		line("- T-check ("+string(a.Level)+"): ", a.Check)
	}
	line("- Words: ", strings.Join(a.Words, ", "))
	line("- From: ", string(a.From))
	line("- Source: ", a.Source)
	line("- Reason: ", a.Reason)
	if strings.TrimSpace(a.Excerpt) != "" {
		out.WriteString("\n" + document.CodeBlock(a.Language, a.Excerpt) + "\n")
	}
	return out.String()
}

// A parsedAnchor is an anchor that is being read, with the line of its heading.
type parsedAnchor struct {
	Anchor
	line int
}

// parse reads an anchors file, and reports all its faults at once. Prose and other
// headings are ignored.
func parse(path, content string) ([]Anchor, error) {
	if err := text.RefuseConflict(path, content); err != nil {
		return nil, err
	}
	// Text pasted from a page has no-break spaces, even after a heading's marks.
	doc, err := markdown.Parse(path, strings.ReplaceAll(content, "\u00a0", " "))
	if err != nil {
		return nil, err
	}
	var parsed []*parsedAnchor
	var current *parsedAnchor
	var faults []error
	for _, block := range doc.Blocks {
		if block.Kind == markdown.Heading {
			current = parseHeading(block)
			if current != nil {
				parsed = append(parsed, current)
			}
			continue
		}
		if err := current.addBlock(block); err != nil {
			faults = append(faults, text.Errorf(path, block.Line, "%w", err))
		}
	}
	var all []Anchor
	for _, d := range parsed {
		if err := d.validate(); err != nil {
			faults = append(faults, text.Errorf(path, d.line, "%w", err))
		}
		all = append(all, d.Anchor)
	}
	if len(faults) > 0 {
		return nil, errors.Join(faults...)
	}
	return all, nil
}

// parseHeading starts an anchor at a heading such as "MET: the lesson". It returns nil for
// any other heading.
func parseHeading(block markdown.Block) *parsedAnchor {
	label, lesson := splitLabel(block.Text)
	verdict, err := scoring.ParseVerdict(label)
	if err != nil || verdict == scoring.Open {
		return nil
	}
	return &parsedAnchor{Anchor{Verdict: verdict, Lesson: lesson}, block.Line}
}

// splitLabel splits "Label: value", whether or not the label is bold. The label is
// returned in lower case.
func splitLabel(line string) (label, value string) {
	line = markdown.Squeeze(line)
	label, value, bold := markdown.BoldLabel(line)
	if !bold || strings.Contains(label, ":") {
		label, value, _ = strings.Cut(line, ":")
	}
	// The first release wrote an opened comment as <\!--.
	value = strings.ReplaceAll(strings.TrimSpace(value), `<\!--`, "<!--")
	value = escapedMarkup().ReplaceAllString(value, "$1")
	return strings.ToLower(strings.Trim(label, "*_ ")), value
}

// addBlock reads a block under the anchor's heading. The receiver is nil for a block that
// is under no anchor.
func (d *parsedAnchor) addBlock(block markdown.Block) error {
	switch {
	case block.Unclosed:
		return errors.New("the code fence is never closed; end the excerpt with ```")
	case block.Kind == markdown.Fence && d != nil:
		d.Excerpt = strings.Trim(d.Excerpt+"\n\n"+block.Text, "\n")
		d.Language = block.Marker
	case block.Kind == markdown.Item:
		return d.addField(splitLabel(block.Text))
	}
	return nil
}

func (d *parsedAnchor) addField(label, value string) (err error) {
	name, level, _ := strings.Cut(strings.TrimSuffix(label, ")"), "(")
	name = strings.TrimSpace(name)
	isCheck := name == "i-check" || name == "t-check"
	switch {
	case d == nil && isCheck:
		return errors.New(`this check is under no anchor; head it "## MET: the lesson" or "## UNMET: the lesson"`)
	case d == nil:
	case isCheck && d.Check != "":
		return errors.New("an anchor has one check; give this one a heading of its own")
	case isCheck:
		d.Check, d.Test = value, name == "t-check"
		if d.Test && level != "" {
			d.Level, err = scoring.ParseLevel(level)
		}
	case name == "words":
		d.Words = similarity.Words(value)
	case name == "from":
		d.From = scoring.CheckRef(strings.ToUpper(value))
	case name == "source":
		d.Source = value
	case name == "reason":
		d.Reason = value
	}
	return err
}
