package navigate

import (
	"path"
	"strings"

	"github.com/specjudge/specjudge/internal/repo/outline"
)

// readGo finds the declarations of a Go file.
func (f *file) readGo() {
	for i := range f.tokens {
		switch f.text(i) {
		case "func":
			f.readGoFunc(i)
		case "struct", "interface":
			f.readGoMembers(i + 1)
		case "package":
			f.imports = append(f.imports, span{i, i + 2})
		case ":=":
			f.readGoShortVariables(i)
		case "import", "type", "var", "const":
			specs := []span{f.upTo(i + 1)}
			if f.is(i+1, "(") {
				specs = f.split(f.inside(i + 1))
			}
			for _, spec := range specs {
				f.readGoSpec(i, spec)
			}
		}
	}
}

// readGoSpec reads one import, type, variable or constant, whose keyword is given.
func (f *file) readGoSpec(keyword int, spec span) {
	d := declaration{at: spec.from, scope: f.inside(f.parent(keyword)), top: f.parent(keyword) < 0}
	switch {
	case f.is(keyword, "import"):
		f.readGoImport(spec)
	case !f.isName(spec.from):
	case f.is(keyword, "type"):
		d.kind, d.typed, d.extent = typeKind, span{spec.from + 1, spec.to}, spec
		if f.is(d.typed.from, "[") && f.token(d.typed.from).Tight {
			f.readGoParameters(d.typed.from, spec, nil)
			d.typed.from = f.next(d.typed.from)
		}
		d.abstract = f.is(d.typed.from, "interface")
		f.declare(d)
	default:
		if !d.top {
			d.scope.from = spec.to
		}
		names := f.goNames(spec.from)
		equals := f.find(spec, "=")
		d.typed = span{names[len(names)-1] + 1, equals}
		f.declareGoVariables(d, names, span{equals + 1, spec.to})
	}
}

// goNames reads a, b, c.
func (f *file) goNames(i int) []int {
	names := []int{i}
	for ; f.is(i+1, ",") && f.isName(i+2); i += 2 {
		names = append(names, i+2)
	}
	return names
}

// declareGoVariables gives each name its own value, or all of them the only one.
func (f *file) declareGoVariables(d declaration, names []int, values span) {
	each := f.split(values, ",")
	for n, name := range names {
		d.at, d.value = name, values
		if len(each) == len(names) {
			d.value = each[n]
		}
		if d.top || !f.isDeclaredIn(f.text(name), d.scope) {
			f.declare(d)
		}
	}
}

func (f *file) readGoImport(spec span) {
	if f.token(spec.to-1).Kind != outline.Literal {
		return
	}
	f.imports = append(f.imports, spec)
	d := declaration{at: spec.from, kind: importKind, scope: f.inside(-1), module: f.unquoted(spec.to - 1)}
	switch {
	case f.is(spec.from, "."):
		f.wildcards = append(f.wildcards, d.module)
	case f.isWord(spec.from):
		f.declare(d)
	default:
		// A package is named after its folder, or after the one above a version such as v2.
		folder := path.Base(d.module)
		d.name, _, _ = strings.Cut(folder[strings.LastIndex(folder, "-")+1:], ".")
		f.declare(d)
		if strings.Trim(folder, "0123456789") == "v" {
			d.name = strings.TrimPrefix(path.Base(path.Dir(d.module)), "go-")
			f.declare(d)
		}
	}
}

// readGoShortVariables reads the names before the := at i.
func (f *file) readGoShortVariables(i int) {
	first := i - 1
	for f.is(first-1, ",") && f.isName(first-2) {
		first -= 2
	}
	values := f.upTo(i + 1)
	scope := span{values.to, f.goClauseEnd(i)}
	if f.is(first-1, "if", "for", "switch") {
		// The scope is the statement, with any else.
		end := f.until(i + 1)
		for f.is(end, ";") {
			end = f.until(end + 1)
		}
		values.to = min(values.to, f.goBlockStart(span{i, end}))
		scope = span{values.to, end}
	} else if f.is(first-1, "case") {
		values = f.upTo(i+1, ":")
	}
	f.declareGoVariables(declaration{scope: scope}, f.goNames(first), values)
}

// goBlockStart is the brace that opens the first block of an if, a for or a switch.
func (f *file) goBlockStart(statement span) int {
	for i := statement.from; i < statement.to; i = f.next(i) {
		if f.is(i, "{") && !f.token(i).Tight && !f.is(i-1, "struct") {
			return i
		}
	}
	return statement.to
}

// goClauseEnd is the end of the block around a token, or of its case in a switch.
func (f *file) goClauseEnd(i int) int {
	block := f.inside(f.parent(i))
	if f.is(block.from, "case", "default") {
		return f.find(span{i, block.to}, "case", "default")
	}
	return block.to
}

func (f *file) readGoFunc(keyword int) {
	name, receiver := keyword+1, -1
	isDeclaration := f.parent(keyword) < 0 && f.token(keyword).Column == 0
	if isDeclaration && f.is(name, "(") {
		name, receiver = f.next(name), name
	}
	if !isDeclaration || !f.isName(name) {
		f.readGoSignature(keyword, keyword+1)
		return
	}
	open := name + 1
	if f.is(open, "[") {
		open = f.next(open)
	}
	d := declaration{at: name, kind: functionKind, function: f.readGoSignature(keyword, open)}
	whole := span{keyword, max(name, d.function.body.to-1)}
	if open > name+1 {
		f.readGoParameters(name+1, whole, nil)
	}
	if receiver < 0 {
		d.scope, d.top = f.inside(-1), true
	} else {
		f.readGoParameters(receiver, span{name, whole.to}, nil)
		d.owner = f.text(f.find(f.inside(receiver), "[") - 1)
	}
	f.declare(d)
}

// readGoSignature reads the parameters that open at a token, the results and any body.
func (f *file) readGoSignature(start, open int) *function {
	fn := &function{start: start}
	if !f.is(open, "(") {
		return fn
	}
	end := f.next(open)
	fn.result.from = end
	for !f.startsLine(end) && !f.endsGoType(end) {
		end = f.next(end)
	}
	fn.result.to = end
	scope := span{end, end}
	if f.is(end, "{") && !f.token(end).Tight {
		fn.body = span{end, f.next(end)}
		scope.to = f.inside(end).to
	}
	f.readGoParameters(open, scope, fn)
	if f.is(fn.result.from, "(") && !fn.result.isEmpty() {
		f.readGoParameters(fn.result.from, scope, &function{})
	}
	f.addFunction(fn)
	return fn
}

func (f *file) endsGoType(i int) bool {
	if f.is(i, "{") {
		return !f.is(i-1, "struct", "interface")
	}
	return f.is(i, ",", ";", "=", ")", "]", "}", "") || f.token(i).Kind == outline.Literal
}

// readGoParameters reads a list in which all entries have names, or none. With no function
// they are a receiver or type parameters.
func (f *file) readGoParameters(open int, scope span, fn *function) {
	elements := f.elements(open)
	parameters := make([]*declaration, len(elements))
	var typed span
	for n := len(elements) - 1; n >= 0; n-- {
		element := elements[n]
		second := element.from + 1
		continuesType := f.is(second, ".", "[") && f.token(second).Tight
		if f.isName(element.from) && second < element.to && !continuesType {
			typed = span{element.from + 1, element.to}
		}
		if typed.isEmpty() {
			parameters[n] = &declaration{file: f, typed: element}
		} else {
			parameters[n] = f.declare(declaration{at: element.from, typed: typed, scope: scope, parameterOf: fn})
		}
	}
	if fn != nil {
		fn.parameters = parameters
	}
}

// readGoMembers reads the body of a struct or an interface.
func (f *file) readGoMembers(open int) {
	if !f.is(open, "{") {
		return
	}
	d := declaration{body: open}
	for i := f.lineOf(open).from; i < open; i++ {
		if named := f.declaredAt[i]; named != nil && named.kind == typeKind && named.typed.from == open-1 {
			d.owner = named.name
		}
	}
	for _, member := range f.split(f.inside(open)) {
		if f.token(member.to-1).Kind == outline.Literal {
			member.to-- // a tag
		}
		f.readGoMember(d, member)
	}
}

func (f *file) readGoMember(d declaration, member span) {
	second := member.from + 1
	switch {
	case f.is(second, "(") && f.token(second).Tight:
		d.at, d.kind, d.function = member.from, functionKind, f.readGoSignature(member.from, second)
		f.declare(d)
	case second >= member.to || f.is(member.from, "*") || f.is(second, ".", "[") && f.token(second).Tight:
		d.at, d.typed, d.embedded = f.find(member, "[")-1, member, true
		f.declare(d)
	case f.isName(member.from):
		names := f.goNames(member.from)
		d.typed = span{names[len(names)-1] + 1, member.to}
		for _, name := range names {
			d.at = name
			f.declare(d)
		}
	}
}
