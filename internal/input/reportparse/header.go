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

const commitID = `([0-9a-f]{7,40})\b`

var (
	commitNamed = newPattern(`\b(?:(base|since|prior)(?: commit| sha)?|head|commit|checkout)\b` +
		`(?: commit| em| at| sha)?[ :=(]+(?:[\w/.-]+ [(@] ?)?` + commitID + `(\.\.)?`)
	// rangeNamed is "Diff surface: a..b" or "git diff a..b".
	rangeNamed = newPattern(`(?:\b(?:diff|range|commits|subject|change)\b[^.;]{0,30}?|^[^:.;]{1,30}: )\b` +
		commitID + ` ?(?:\.{2,3}|→) ?` + commitID)
	anyDigit = newPattern(`\d`)
)

// findCommits looks above the first verdict for the commit that was judged, and for its base.
func (w *tolerantReader) findCommits() {
	for _, s := range w.proseLines {
		if len(w.entries) > 0 && s.line > w.entries[0].line {
			return
		}
		if !s.isCurrentProse() {
			continue
		}
		if groups := rangeNamed.find(s.text); groups != nil {
			w.mention(groups[1], groups[2], s.line)
		}
		for _, groups := range commitNamed().FindAllStringSubmatch(s.text, 4) {
			switch role := strings.ToLower(groups[1]); {
			case groups[3] != "" || !anyDigit.matches(groups[2]):
			case role == "base":
				w.mention(groups[2], "", s.line)
			case role == "":
				w.mention("", groups[2], s.line)
			}
		}
	}
}

// mention keeps the first base and the first head that are named. Either may be empty.
func (h *Header) mention(base, head string, line int) {
	h.MentionedBase = cmp.Or(h.MentionedBase, strings.ToLower(base))
	if h.MentionedCommit == "" && head != "" {
		h.MentionedCommit, h.MentionedLine = strings.ToLower(head), line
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
	w.findCommits()
	if judge, line := doc.FrontMatter.Value("judge"); w.Judge == "" && judge != "" {
		w.Judge, w.JudgeLine = judge, line
	}
	if sameAsJudge.matches(w.Author) {
		w.Author, w.SelfJudged = w.Judge, true
	}
	w.SelfJudged = w.SelfJudged || scoring.Details{Judge: w.Judge, Author: w.Author}.SelfJudged()
}
