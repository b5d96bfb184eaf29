package reportread

import (
	"cmp"
	"strings"

	"github.com/specjudge/specjudge/internal/markdown"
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

func nameIn(s string) string {
	if at := nameEnd().FindStringIndex(s); at != nil {
		s = s[:at[0]]
	}
	if s = strings.TrimSpace(s); unknownName.in(s) {
		return ""
	}
	return s
}

func (r *reader) readHeader(doc *markdown.Document) {
	for _, s := range r.sayings {
		if s.fenced || s.heading || s.text == "" || !strings.ContainsAny(s.text[:1], "JjEeAaMm") {
			continue
		}
		groups := judgeLine.find(s.text)
		if groups != nil && r.JudgeLine == 0 {
			r.Judge, r.JudgeLine = nameIn(groups[1]), s.line
		}
		if author := authorPart.find(s.text); author != nil && r.Author == "" && (groups != nil || strings.HasPrefix(s.text, author[0])) {
			r.Author = nameIn(author[1])
		}
		if admission.in(s.text) {
			r.SelfJudged, r.JudgeLine = true, cmp.Or(r.JudgeLine, s.line)
		}
	}
	if judge, line := doc.FrontMatter.Value("judge"); r.Judge == "" && judge != "" {
		r.Judge, r.JudgeLine = judge, line
	}
	if sameAsJudge.in(r.Author) {
		r.Author, r.SelfJudged = r.Judge, true
	}
	r.SelfJudged = r.SelfJudged || scoring.Details{Judge: r.Judge, Author: r.Author}.SelfJudged()
}
