package reportparse

import (
	"cmp"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/scoring"
)

var (
	judgeLine      = newPattern(`^(?:judge|evaluator|grader|juiz|avaliador|modelo (?:juiz|avaliador))(?: model)? ?: ?(.+)`)
	authorPart     = newPattern(`(?:^|[(.;·—] ?)(?:modelo )?auth?or(?: model| prov[áa]vel)? ?: ?(.+)`)
	nameEnd        = newPattern(` ?\(|\)|\. |\.$|[;,]| [—–·-] `)
	sameAsJudge    = newPattern(`^(the )?same( model| as (the )?judge)?$|^(o )?mesmo( modelo)?$`)
	selfJudgedLine = newPattern(`^(judge ?(=|==|is the|and) ?author( are the same|\b ?($|[:.,;(—]))|juiz ?= ?auth?or)|^(judge|evaluator)\b[^.]{0,80}\bsame (model )?as (the )?(author|implement)`)
	unknownName    = newPattern(`^(same model|unknown|desconhecid|n/a|not (stated|known|recorded)|—)`)
)

var (
	commitNamed = newPattern(`\b(base |merge-base |since |prior )?(?:head|commit|checkout)\b(?: commit| em| at| sha)?[ :=(]+([0-9a-f]{7,40})\b(\.\.)?`)
	anyDigit    = newPattern(`\d`)
)

// findCommit looks above the first verdict for the commit that was judged.
func (w *tolerantReader) findCommit() {
	for _, s := range w.proseLines {
		if len(w.entries) > 0 && s.line > w.entries[0].line {
			return
		}
		for _, groups := range commitNamed().FindAllStringSubmatch(s.text, 4) {
			if groups[1]+groups[3] == "" && anyDigit.matches(groups[2]) && !s.fenced {
				w.MentionedCommit, w.MentionedLine = strings.ToLower(groups[2]), s.line
				return
			}
		}
	}
}

// HeadMismatch gives a message if the report judged a commit other than head, and "" otherwise.
func (h Header) HeadMismatch(head scoring.Commit) (message string, line int) {
	const cure = "so its lines may have moved; give --head "
	switch {
	case h.Head != "" && h.Head != head:
		return "the report judged " + h.Head.Short() + ", " + cure + h.Head.Short(), 1
	case !strings.HasPrefix(string(head), h.MentionedCommit):
		return "the report names the commit " + h.MentionedCommit + ", " + cure + h.MentionedCommit, h.MentionedLine
	default:
		return "", 0
	}
}

// nameIn takes the name that opens s, and gives "" for a placeholder such as "unknown".
func nameIn(s string) string {
	if at := nameEnd().FindStringIndex(s); at != nil {
		s = s[:at[0]]
	}
	s = strings.TrimSpace(s)
	if unknownName.matches(s) {
		return ""
	}
	return s
}

// mayNameJudge rules out most lines by their first letter, before any pattern is tried.
func mayNameJudge(s proseLine) bool {
	if s.fenced || s.heading || s.text == "" {
		return false
	}
	return strings.ContainsAny(s.text[:1], "JjEeAaMm")
}

// readHeader finds the judge, the author and the commit.
func (w *tolerantReader) readHeader(doc *markdown.Document) {
	for _, s := range w.proseLines {
		if !mayNameJudge(s) {
			continue
		}
		groups := judgeLine.find(s.text)
		if groups != nil && w.JudgeLine == 0 {
			w.Judge, w.JudgeLine = nameIn(groups[1]), s.line
		}
		author := authorPart.find(s.text)
		namesAuthor := author != nil && (groups != nil || strings.HasPrefix(s.text, author[0]))
		if namesAuthor && w.Author == "" {
			w.Author = nameIn(author[1])
		}
		if selfJudgedLine.matches(s.text) {
			w.SelfJudged, w.JudgeLine = true, cmp.Or(w.JudgeLine, s.line)
		}
	}
	w.findCommit()
	if judge, line := doc.FrontMatter.Value("judge"); w.Judge == "" && judge != "" {
		w.Judge, w.JudgeLine = judge, line
	}
	if sameAsJudge.matches(w.Author) {
		w.Author, w.SelfJudged = w.Judge, true
	}
	w.SelfJudged = w.SelfJudged || scoring.Details{Judge: w.Judge, Author: w.Author}.SelfJudged()
}
