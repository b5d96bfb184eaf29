package mutant

import (
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repo/outline"
)

var (
	field           = text.Pattern(`(?:^|[{(,])\s*((?:\w+|"'+): +)`)
	keywordArgument = text.Pattern(`(?:^|[(,])\s*(\w+=)[^=]`)
	loneName        = text.Pattern(`^[a-z_][\w.]*,$`)
	result          = text.Pattern(`\b(?:return|yield) +`)
	arrow           = text.Pattern(`=> +`)
	assignment      = text.Pattern(`^[^=(]*[\w\]>] :?= +`)
	namedConstant   = text.Pattern(`[(,] ?(\w+(?:\.|::)[A-Z]\w{2,}|[A-Z][A-Z_]{2,})[,)]`)

	// notAValue matches types, functions, and literals that are better changed in their parts.
	notAValue = text.Pattern(`^(?:` +
		`(?:string|number|boolean|any|unknown|str|int|float|bool|[iuf]\d+|[iu]size)\b[^.(]*$|` +
		`&|\*|\{|\.\.\.|(?:async|function|func|lambda|require|import)\b|(?:\([^()]*\)|\w+)(?::[^=]*)? =>|` +
		`[a-z]?"'+$|-?\d[\w.]*$|(?i:true|false)$|[\w.\[\]]+\{\}$)`)
	null     = text.Pattern(`^(?:nil|null|None|Ok\(\(\)\)|Err\(.*)$`)
	typeName = text.Pattern(`^[A-Z][a-z]\w*(?:[<\[].*| \|.*| =.*)?$`)
)

// values gives another value to a line's fields, its result, or the variable that it sets.
func (f *File) values(l line) []edit {
	if f.language.another == "" || f.language.runsTopDown && !f.isIn(l, outline.Function) {
		return nil
	}
	edits := f.results(l)
	if declares(l) {
		return edits
	}
	edits = append(edits, f.fields(l)...)
	for _, at := range namedConstant().FindAllStringSubmatchIndex(l.code, -1) {
		edits = append(edits, f.replaceValue(l, at[2], at[2], 0.8)...)
	}
	target := assignment().FindString(l.code)
	setsSeveral := strings.Contains(target, ",") && !strings.Contains(target, "<")
	isHead := ifKeyword().MatchString(l.trimmed()) || loopKeyword().MatchString(l.trimmed())
	if target == "" || setsSeveral || isHead {
		return edits
	}
	weight := 0.7
	if strings.ContainsAny(target, ".[") {
		weight = 0.95
	}
	return append(edits, f.replaceValue(l, l.from, len(target), weight)...)
}

// fields changes the values that a line gives to names inside brackets.
func (f *File) fields(l line) []edit {
	names := field().FindAllStringSubmatchIndex(l.code, -1)
	if f.language.keywordArguments {
		names = append(names, keywordArgument().FindAllStringSubmatchIndex(l.code, -1)...)
	}
	var edits []edit
	for _, at := range names {
		inBrackets := l.inside != 0 || at[2] > l.from
		isLabel := strings.HasPrefix(l.code[at[2]:], "default:")
		end, _ := l.scanTo(at[3], ",;")
		// Go has no colon before a type, so there a capital starts a constant.
		isType := !f.language.multipleResults && typeName().MatchString(l.code[at[3]:end])
		if inBrackets && !isLabel && !isType {
			edits = append(edits, f.replaceValue(l, at[2], at[3], 1)...)
		}
	}
	if !loneName().MatchString(l.trimmed()) || l.inside == 0 {
		return edits
	}
	for _, e := range f.replaceValue(l, l.from, l.from, 0.8) {
		if l.inside == '{' && f.language.shorthandFields {
			e.with, e.weight = e.subject+": "+e.with, 1
		}
		edits = append(edits, e)
	}
	return edits
}

// results changes what a line returns.
func (f *File) results(l line) []edit {
	at := result().FindStringIndex(l.code)
	arrowGivesResult := f.language.tailExpressions || assignment().MatchString(l.code)
	if at == nil && !declares(l) && arrowGivesResult {
		at = arrow().FindStringIndex(l.code)
		if at != nil && strings.Count(l.code[:at[0]], "(") > strings.Count(l.code[:at[0]], ")") {
			return nil // It is a callback's result, and not the line's.
		}
	}
	if at == nil && f.isTailExpression(l) {
		at = []int{l.from, l.from}
	}
	if at == nil {
		return nil
	}
	edits := f.replaceValue(l, at[1], at[1], 0.85)
	comma, _ := l.scanTo(at[1], ",")
	if len(edits) == 0 && f.language.multipleResults && comma+len(", ") < l.to {
		return f.replaceValue(l, comma+len(", "), comma+len(", "), 0.85)
	}
	return edits
}

func (f *File) isTailExpression(l line) bool {
	endsBlock := strings.HasPrefix(f.neighbour(l, 1).trimmed(), "}") && !strings.ContainsAny(l.code[l.to-1:], ";,}")
	return f.language.tailExpressions && endsBlock && f.startsStatement(l) && !field().MatchString(l.trimmed())
}

// replaceValue wraps the expression that starts at from in the helper. Its name starts at an earlier offset.
func (f *File) replaceValue(l line, name, from int, weight float64) []edit {
	to, found := f.expression(l, from)
	if !found {
		return nil
	}
	code := l.code[from:to]
	if notAValue().MatchString(code) || f.language.untypedNull && null().MatchString(code) {
		return nil
	}
	if strings.ContainsAny(code[len(code)-1:], ")}") && field().MatchString(code) {
		weight *= 0.6 // Changing every field at once says less than changing one.
	}
	with := f.language.another + "(" + l.text[from:to] + ")"
	return []edit{{from: from, to: to, with: with, weight: weight, subject: l.text[name:to]}}
}
