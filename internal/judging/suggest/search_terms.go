package suggest

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repo/outline"
	"github.com/specjudge/specjudge/scoring"
)

const maxSearchTerms = 6

var (
	// termPattern matches quoted text, then a word or a name with any line numbers after it.
	termPattern = text.Pattern("`([^`\n]{2,40})`" + `|"([^"\n]{2,40})"|(?:^|[^\pL])'([^'\n]{2,40})'|` +
		`((?:--)?[\p{Latin}\d_]+(?:[./-][\p{Latin}\d_]+)*(?:(?::|#L)\d+)?)`)
	// placePattern matches a place in a file, and the id of a requirement or a check.
	placePattern = text.Pattern(`\.\w+(?::|#L)\d+|^:?L?\d+[-–]L?\d+$|^[A-Z]{1,8}[-_ ]?\d+(?:[-.][A-Z]*\d+)*$`)
	// codeNamePattern matches a string, or else a name and the first sign after it.
	codeNamePattern = text.Pattern("\"[^\"]*\"|'[^']*'|`[^`]*`|" + `([\pL_][\pL\d_]*)\s*([^\pL\s"'` + "`" + `]?)`)
)

// SearchTerms are the names that the search of an UNMET could look for, best first: those that
// the check spells out, those of the likely code that are made of its words, for a T-check
// the functions that it should call, and the criterion's. A plain word proves nothing by its absence,
// so there may be none.
func (x *Index) SearchTerms(e *scoring.Evaluation, ref scoring.CheckRef) []string {
	q, found := questionOf(e, ref)
	if !found {
		return nil
	}
	// A number of the criterion is likely to belong to another of its checks.
	around := slices.DeleteFunc(namesIn(q.criterion), isNumber)
	names := slices.Concat(namesIn(q.check.Text), x.namesInCode(e, q), x.namesUnderTest(e, q), around)
	var terms []string
	for _, name := range names {
		isNew := !slices.ContainsFunc(terms, func(known string) bool { return strings.EqualFold(known, name) })
		if isNew && len(terms) < maxSearchTerms {
			terms = append(terms, name)
		}
	}
	return terms
}

// namesIn finds the names and the quoted texts of a sentence. Numbers come last.
func namesIn(sentence string) []string {
	var names, numbers []string
	for _, match := range termPattern().FindAllStringSubmatch(sentence, maxConcepts) {
		name, isQuoted := strings.TrimSpace(cmp.Or(match[1:]...)), match[4] == ""
		name = strings.TrimSuffix(name, "()")
		switch {
		case len(termSet(name)) == 0, placePattern().MatchString(name), isSourceFile(name):
		case isNumber(name):
			if len(name) == len("404") {
				numbers = append(numbers, name)
			}
		case isQuoted, looksLikeName(name):
			names = append(names, name)
		}
	}
	return append(names, numbers...)
}

func isNumber(word string) bool { return strings.Trim(word, "0123456789") == "" }

// isSourceFile is true of a file's name, which a search of the files' contents would not find.
func isSourceFile(name string) bool {
	return !strings.Contains(name, " ") && (outline.IsProgram(name) || strings.HasSuffix(name, ".md"))
}

// looksLikeName is true of parent_id, startTask, --force and a.json, and not of and/or or e.g.
func looksLikeName(word string) bool {
	before, after, isDotted := strings.Cut(word, ".")
	if isDotted && len(before)+len(after) > 4 && !isDigit(word[0]) {
		return true
	}
	for i := 1; i < len(word); i++ {
		if isUpper(word[i]) && isLower(word[i-1]) {
			return true
		}
	}
	return len(word) > 3 && (strings.Contains(word, "_") || strings.HasPrefix(word, "--"))
}

// namesInCode finds the names in the check's hints that say what the check says, best first.
func (x *Index) namesInCode(e *scoring.Evaluation, q question) []string {
	frequency := storyFrequency(e, q.ref)
	found := x.code.score(q.query(frequency))
	declared := map[string]bool{}
	for _, p := range x.code.passages {
		declared[p.symbol] = true
	}
	scores := map[string]float64{}
	for rank, hint := range x.ForCheck(e, q.ref, firstPage) {
		for _, name := range x.documents[hint.Path].namesOf(Lines{hint.First, hint.Last}) {
			isTestName := q.ref.ID().IsTest() && strings.HasSuffix(hint.Name, name)
			if worth := found.worthOfName(name, declared[name], frequency); worth > 0 && !isTestName {
				scores[name] = max(scores[name], worth/(1+laterHintCost*float64(rank)))
			}
		}
	}
	return slices.SortedFunc(maps.Keys(scores), func(a, b string) int {
		return cmp.Or(cmp.Compare(scores[b], scores[a]), cmp.Compare(a, b))
	})
}

// namesUnderTest lists the functions that the I-checks of a T-check's criterion cite.
func (x *Index) namesUnderTest(e *scoring.Evaluation, q question) []string {
	if !q.ref.ID().IsTest() {
		return nil
	}
	var names []string
	for _, cited := range x.boostsFor(e, q).counterparts {
		if cited.role == logic && len(cited.symbol) > 3 && !words().generic[cited.name] {
			names = append(names, cited.symbol)
		}
	}
	return names
}

// namesOf lists the names in some lines. A lone word with no sign after it may be prose or a keyword.
func (d *document) namesOf(span Lines) []string {
	var names []string
	for line := span.First; line <= span.Last; line++ {
		if d.lines[line-1] == commentLine {
			continue
		}
		for _, match := range codeNamePattern().FindAllStringSubmatch(d.lineText(line), -1) {
			name, sign := match[1], match[2]
			if looksLikeName(name) || len(name) > 3 && strings.ContainsAny(sign, "(.=:[{)") {
				names = append(names, name)
			}
		}
	}
	return names
}

// worthOfName says how much of the check a name holds. It is 0 unless half the name's words are
// the check's, and two at least. One is enough in a function or type that the code declares, if no
// other check of the story has it.
func (r *relevance) worthOfName(name string, isDeclared bool, frequency map[term]int) float64 {
	parts := slices.DeleteFunc(appendTokens(nil, name), func(t token) bool { return t&wholeName != 0 })
	var held conceptSet
	shared, isDistinct := 0, false
	for _, part := range parts {
		own := r.ownWordsIn([]token{part})
		if own&^held != 0 {
			shared++
			isDistinct = isDistinct || frequency[part.term()] <= 1 && !words().generic[part.term()]
		}
		held |= own
	}
	isEnough := shared > 1 || isDistinct && isDeclared
	if 2*shared < len(parts) || !isEnough {
		return 0
	}
	return held.sum(r.worth) * float64(shared) / float64(len(parts))
}
