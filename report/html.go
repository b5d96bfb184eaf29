package report

import (
	"fmt"
	"html/template"
	"math/big"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	layout "github.com/specjudge/specjudge/internal/lib/document"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/scoring/verdict"
	"github.com/specjudge/specjudge/templates"
)

// HTML writes the report as one page that needs no other file and runs no
// script. Each citation opens the code that was stored with it.
func HTML(e *scoring.Evaluation, options Options) ([]byte, error) {
	d := newDocument(e, options)
	return layout.RenderHTML("Evaluation — "+d.Title.Plain(), templates.HTMLReport(), template.FuncMap{
		"bar":         scoreBar,
		"tone":        scoreTone,
		"pieces":      htmlPieces,
		"verdictTone": verdictTone,
		"firstWord":   firstWord,
		"gates":       d.htmlGates,
		"gateOutputs": d.gateOutputs,
		"closing":     d.htmlClosing,
	}, d)
}

// An htmlPiece is plain data, which html/template escapes.
type htmlPiece struct {
	Text, URL            string
	Code, Label, Outside bool
	// Spaced text has line breaks or runs of spaces that a browser would drop.
	Spaced bool
	Lines  []numberedLine
}

type numberedLine struct {
	Number int
	Text   string
}

func htmlPieces(p phrase) []htmlPiece {
	pieces := make([]htmlPiece, len(p))
	for i, piece := range p {
		pieces[i] = htmlPiece{
			Text: text.Visible(piece.text), URL: piece.url, Outside: piece.citation.Outside,
			Code: piece.kind == codePiece || piece.kind == citationPiece, Label: piece.kind == labelPiece,
			Spaced: strings.Contains(piece.text, "\n") || strings.Contains(piece.text, "  "),
		}
		if piece.citation.Text == "" {
			continue
		}
		for n, line := range strings.Split(piece.citation.Text, "\n") {
			shown := text.Visible(strings.TrimSuffix(line, "\r"))
			pieces[i].Lines = append(pieces[i].Lines, numberedLine{piece.citation.First + n, shown})
		}
	}
	return pieces
}

func firstWord(words string) string {
	first, _, _ := strings.Cut(words, " ")
	return first
}

// scoreTone is the class that colours a score by its band.
func scoreTone(score scoring.Score) layout.Tone {
	switch score.Band() {
	case scoring.SpecComplete, scoring.Strong:
		return layout.Good
	case scoring.Partial:
		return layout.Warn
	case scoring.Weak, scoring.Inadequate:
		return layout.Bad
	default:
		return layout.Muted
	}
}

// scoreBar draws a score from 0 to 1, and nothing for an unknown one. It is only
// a picture, so the template prints the figure beside it.
func scoreBar(score scoring.Score) template.HTML {
	if !score.Known() {
		return ""
	}
	const bar = `<span class="bar %s" aria-hidden="true"><span style="width:%s%%"></span></span>`
	percent := new(big.Rat).Mul(score.Rat(), big.NewRat(100, 1))
	return template.HTML(fmt.Sprintf(bar, scoreTone(score), percent.FloatString(1)))
}

// verdictTone is the class that colours any of the method's verdicts.
func verdictTone(value any) layout.Tone {
	switch firstWord(fmt.Sprint(value)) {
	case "MET", "Addressed", "Valid-necessary", "Valid-defensive", "pass", "APPROVED":
		return layout.Good
	case "partial", "not-run", "BLOCKED":
		return layout.Warn
	case "UNMET", "Missed", "Invalid", "fail", "NEEDS_FIXES":
		return layout.Bad
	default:
		return layout.Muted
	}
}

type htmlGate struct {
	Name  scoring.GateName
	State scoring.GateState
	Mark  string
}

func (d *document) htmlGates() []htmlGate {
	var gates []htmlGate
	for _, name := range scoring.GateNames() {
		state := d.Result.Gates[name]
		gates = append(gates, htmlGate{Name: name, State: state, Mark: gateMark(state)})
	}
	return gates
}

// htmlClosing is nil while the evaluation is unfinished.
func (d *document) htmlClosing() *verdict.Closing {
	if closing, err := verdict.Close(d.Evaluation); err == nil {
		return &closing
	}
	return nil
}

// An htmlOutput is what one command printed, for all the gates that it stopped.
type htmlOutput struct {
	Gates, Command string
	// End is always shown, and so printed. Before is folded away.
	Before, End string
	// millis tells apart two runs that printed the same.
	millis int64
}

// gateOutputs returns what was printed by the commands of the gates that did not pass.
func (d *document) gateOutputs() []htmlOutput {
	const endLines, endBytes = 15, 2000
	var outputs []htmlOutput
	for _, name := range scoring.GateNames() {
		gate := d.Evaluation.Gates[name]
		for _, attempt := range []*scoring.Attempt{gate.Run, gate.Probe} {
			if attempt == nil || attempt.Output == "" || gate.State() == scoring.GatePass {
				continue
			}
			plain := strings.ReplaceAll(ansi.Strip(attempt.Output), "\r\n", "\n")
			printed := text.Visible(strings.TrimRight(plain, "\n"))
			lines := strings.SplitAfter(printed, "\n")
			end := lines[max(0, len(lines)-endLines):]
			for len(strings.Join(end, "")) > endBytes {
				end = end[1:]
			}
			output := htmlOutput{
				Gates: string(name), Command: text.Visible(attempt.Command), millis: attempt.Millis,
				Before: strings.Join(lines[:len(lines)-len(end)], ""), End: strings.Join(end, ""),
			}
			if i := slices.IndexFunc(outputs, output.sameRun); i >= 0 {
				outputs[i].Gates += ", " + output.Gates
			} else {
				outputs = append(outputs, output)
			}
		}
	}
	return outputs
}

func (o htmlOutput) sameRun(other htmlOutput) bool {
	other.Gates = o.Gates
	return o == other
}
