package reportparse

import (
	"cmp"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/markdown"
	"github.com/specjudge/specjudge/scoring"
)

var (
	judgeLine   = lazy(`^(?:judge|evaluator|grader|juiz|avaliador|modelo (?:juiz|avaliador))(?: model)? ?: ?(.+)`)
	authorPart  = lazy(`(?:^|[(.;·—] ?)(?:modelo )?auth?or(?: model| prov[áa]vel)? ?: ?(.+)`)
	nameEnd     = lazy(` ?\(|\)|\. |\.$|[;,]| [—–·-] `)
	sameAsJudge = lazy(`^(the )?same( model| as (the )?judge)?$|^(o )?mesmo( modelo)?$`)
	admission   = lazy(`^(judge ?(=|==|is the|and) ?author( are the same|\b ?($|[:.,;(—]))|juiz ?= ?auth?or)|^(judge|evaluator)\b[^.]{0,80}\bsame (model )?as (the )?(author|implement)`)
	unknownName = lazy(`^(same model|unknown|desconhecid|n/a|not (stated|known|recorded)|—)`)
)

var (
	commitNamed = lazy(`\b(base |merge-base |since |prior )?(?:head|commit|checkout)\b(?: commit| em| at| sha)?[ :=(]+([0-9a-f]{7,40})\b(\.\.)?`)
	anyDigit    = lazy(`\d`)
)

// findCommit looks above the first verdict for the commit that was judged.
func (w *walker) findCommit() {
	for _, s := range w.sayings {
		if len(w.entries) > 0 && s.line > w.entries[0].line {
			return
		}
		for _, groups := range commitNamed().FindAllStringSubmatch(s.text, 4) {
			if groups[1]+groups[3] == "" && anyDigit.in(groups[2]) && !s.fenced {
				w.Mentioned, w.MentionedLine = strings.ToLower(groups[2]), s.line
				return
			}
		}
	}
}

// OtherHead says that the report judged another commit than head, or is empty.
func (h Header) OtherHead(head scoring.Commit) (message string, line int) {
	const cure = "so its lines may have moved; give --head "
	switch {
	case h.Head != "" && h.Head != head:
		return "the report judged " + h.Head.Short() + ", " + cure + h.Head.Short(), 1
	case !strings.HasPrefix(string(head), h.Mentioned):
		return "the report names the commit " + h.Mentioned + ", " + cure + h.Mentioned, h.MentionedLine
	default:
		return "", 0
	}
}

func nameIn(s string) string {
	if at := nameEnd().FindStringIndex(s); at != nil {
		s = s[:at[0]]
	}
	if s = strings.TrimSpace(s); unknownName.in(s) {
		return ""
	}
	return s
}

func (w *walker) readHeader(doc *markdown.Document) {
	for _, s := range w.sayings {
		if s.fenced || s.heading || s.text == "" || !strings.ContainsAny(s.text[:1], "JjEeAaMm") {
			continue
		}
		groups := judgeLine.find(s.text)
		if groups != nil && w.JudgeLine == 0 {
			w.Judge, w.JudgeLine = nameIn(groups[1]), s.line
		}
		if author := authorPart.find(s.text); author != nil && w.Author == "" && (groups != nil || strings.HasPrefix(s.text, author[0])) {
			w.Author = nameIn(author[1])
		}
		if admission.in(s.text) {
			w.SelfJudged, w.JudgeLine = true, cmp.Or(w.JudgeLine, s.line)
		}
	}
	w.findCommit()
	if judge, line := doc.FrontMatter.Value("judge"); w.Judge == "" && judge != "" {
		w.Judge, w.JudgeLine = judge, line
	}
	if sameAsJudge.in(w.Author) {
		w.Author, w.SelfJudged = w.Judge, true
	}
	w.SelfJudged = w.SelfJudged || scoring.Details{Judge: w.Judge, Author: w.Author}.SelfJudged()
}
