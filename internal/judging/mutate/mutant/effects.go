package mutant

import (
	"fmt"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repo/outline"
)

var (
	call     = text.Pattern(`^(?:await |_ = )?[$@]?[A-Za-z_][\w.:>?!\-\[\]]*\(`)
	update   = text.Pattern(`^[*$@]?[\w.>\-]+(?:\[.*\])?[\w.]*(?: [-+*/|]?= |\+\+|--)|^(?:del|delete|throw|raise) `)
	notACall = text.Pattern(`^(?:if|for|while|switch|catch|return|super|this|func|function|constructor|assert\w*!?)\(`)
	storing  = text.Pattern(`^[^=(]*[.\[][^=(]*= |^del|^[^(]*` +
		`(?i:save|write|put|push|append|insert|add|set|store|update|persist|commit|create|delete|remove|exec)\w*\(`)
)

// effects keeps a call, an assignment or a throw from running.
func (f *File) effects(l line) []edit {
	code := l.trimmed()
	if f.language.never == "" || !f.isEffect(l) {
		return nil
	}
	end, closed := l.scanTo(l.from, "")
	isWhole := closed && end == l.to && !f.goesOn(l)
	if !isWhole && (!f.language.neverSpansLines || end < l.to) {
		return nil
	}
	e := edit{from: l.from, to: l.to, weight: 0.8, subject: l.text, drops: true, stores: storing().MatchString(code)}
	e.with = fmt.Sprintf(f.language.never, l.text[l.from:l.to])
	switch {
	case e.stores:
		e.subject += " store"
	case raises().MatchString(code):
		e.weight = 0.9
	case f.setsNewVariable(code):
		e.weight = 0.4
	case len(f.values(l)) > 0:
		e.weight = 0.6
	}
	return []edit{e}
}

func (f *File) isEffect(l line) bool {
	code := l.trimmed()
	looksLikeOne := update().MatchString(code) || call().MatchString(code) && !notACall().MatchString(code)
	opensBody := strings.HasSuffix(code, ") {") || strings.HasSuffix(code, ":") || strings.HasSuffix(code, " do")
	isValue := strings.HasSuffix(code, ",") || f.isTailExpression(l)
	if !looksLikeOne || opensBody || isValue {
		return false
	}
	inBody := f.isIn(l, outline.Function) || f.isIn(l, outline.Block)
	return inBody && f.startsStatement(l) && !declares(l)
}

// setsNewVariable reports whether dropping an assignment may leave its variable undefined.
func (f *File) setsNewVariable(code string) bool {
	return f.language.runsTopDown && assignment().MatchString(code)
}
