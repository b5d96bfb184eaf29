package report

import (
	"fmt"
	"html/template"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/specjudge/specjudge/internal/htmlpage"
	"github.com/specjudge/specjudge/internal/text"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/templates"
)

// HTML writes the report as one page that needs no other file and runs no
// script. Each citation opens the code that was stored with it.
func HTML(e *scoring.Evaluation, options Options) ([]byte, error) {
	d := newDocument(e, options)
	return htmlpage.Render("Evaluation — "+d.Title.Plain(), templates.HTMLReport(), template.FuncMap{
		"pieces":      htmlPieces,
		"verdictTone": verdictTone,
		"firstWord":   firstWord,
		"gates":       d.htmlGates,
		"gateOutputs": d.gateOutputs,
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
			pieces[i].Lines = append(pieces[i].Lines, numberedLine{piece.citation.First + n, text.Visible(strings.TrimSuffix(line, "\r"))})
		}
	}
	return pieces
}

func firstWord(words string) string {
	first, _, _ := strings.Cut(words, " ")
	return first
}

// verdictTone is the class that colours any of the method's verdicts.
func verdictTone(verdict any) string {
	switch firstWord(fmt.Sprint(verdict)) {
	case "MET", "Addressed", "Valid-necessary", "Valid-defensive", "pass":
		return "good"
	case "partial", "not-run":
		return "warn"
	case "UNMET", "Missed", "Invalid", "fail":
		return "bad"
	default:
		return "muted"
	}
}

type htmlGate struct {
	Name                  scoring.GateName
	State                 scoring.GateState
	Mark, Command, Output string
}

func (d *document) htmlGates() []htmlGate {
	var gates []htmlGate
	for _, name := range scoring.GateNames() {
		state := d.Result.Gates[name]
		gates = append(gates, htmlGate{Name: name, State: state, Mark: gateMark(state)})
	}
	return gates
}

// gateOutputs are those of the gates that did not pass.
func (d *document) gateOutputs() []htmlGate {
	var outputs []htmlGate
	for _, name := range scoring.GateNames() {
		gate := d.Evaluation.Gates[name]
		for _, attempt := range []*scoring.Attempt{gate.Run, gate.Probe} {
			if attempt != nil && attempt.Output != "" && gate.State() != scoring.GatePass {
				output := text.Visible(strings.ReplaceAll(ansi.Strip(attempt.Output), "\r\n", "\n"))
				outputs = append(outputs, htmlGate{Name: name, Command: text.Visible(attempt.Command), Output: output})
			}
		}
	}
	return outputs
}
