package navigate

import "github.com/specjudge/specjudge/internal/repo/outline"

// A scriptReader finds the declarations of a JavaScript or TypeScript file.
type scriptReader struct {
	*file
	// owners maps the brace that opens a class, an interface or an enum to its name.
	owners map[int]string
	// blocks holds the braces that are known to open no object.
	blocks map[int]bool
	// signatures holds the parentheses that were read as parameters.
	signatures map[int]bool
}

func (f *file) readJavaScript() {
	r := scriptReader{f, map[int]string{}, map[int]bool{}, map[int]bool{}}
	for i := range f.tokens {
		if !f.is(i-1, ".") {
			r.read(i)
		}
	}
}

func (r scriptReader) read(i int) {
	switch r.text(i) {
	case "import", "export":
		r.readModuleStatement(i)
	case "const", "let", "var":
		r.readVariables(i)
	case "function":
		r.readFunction(i)
	case "class", "interface", "enum", "namespace", "type":
		r.readType(i)
	case "(":
		isCatch := r.is(i-1, "catch") && !r.is(i-2, ".")
		if !r.signatures[i] && (isCatch || r.isArrowParameters(i)) {
			r.readSignature(i, i, "")
		}
	case "in":
		if r.is(i-2, "[") { // {[Key in Keys]: …}
			r.declare(declaration{at: i - 1, scope: r.inside(r.parent(i - 2))})
		}
	case "infer":
		if r.isName(i + 1) {
			r.declare(declaration{at: i + 1, scope: span{i, r.inside(r.parent(r.parent(i))).to}})
		}
	case "=>":
		r.readBareArrow(i - 1)
	case "{":
		if r.owners[i] != "" || !r.blocks[i] && r.opensObject(i) {
			r.readMembers(i)
		}
	}
}

// declaredBy starts a declaration whose scope is the block around its keyword.
func (r scriptReader) declaredBy(keyword int) declaration {
	open := r.parent(keyword)
	d := declaration{scope: r.inside(open), top: open < 0}
	if r.is(open, "(") { // for (const …)
		d.scope.to = r.until(r.next(open))
	}
	return d
}

func (r scriptReader) readVariables(keyword int) {
	if !r.isName(keyword+1) && !r.is(keyword+1, "{", "[") || r.is(keyword-1, "as") {
		return
	}
	for _, part := range r.split(r.upTo(keyword+1), ",") {
		d := r.declaredBy(keyword)
		equals := r.find(span{r.next(part.from), part.to}, "=", "of", "in")
		d.typed, d.value = r.after(span{part.from, equals}, ":"), span{equals + 1, part.to}
		if call := r.find(d.value, "require", "import"); call < d.value.to && r.next(call+1) == part.to {
			d.kind, d.module = importKind, r.unquoted(call+2)
		}
		r.bind(part.from, d)
	}
}

// bind declares the name at i, or all the names of the pattern that opens there.
func (r scriptReader) bind(i int, d declaration) *declaration {
	d.file, d.at = r.file, i
	if r.isName(i) {
		return r.declare(d)
	}
	if !r.is(i, "{", "[") {
		return &d
	}
	r.blocks[i] = true
	for _, element := range r.elements(i) {
		part := declaration{scope: d.scope, top: d.top, whole: &d, kind: d.kind, module: d.module}
		name := element.from
		if r.is(name, "...") {
			name++
		} else if r.is(i, "{") {
			part.key, part.original, r.keys[name] = r.text(name), r.text(name), &d
			if r.is(name+1, ":") {
				name += 2
			}
		}
		r.bind(name, part)
	}
	return &d
}

func (r scriptReader) readFunction(keyword int) {
	name := keyword + 1
	if r.is(name, "*") {
		name++
	}
	open := name
	if r.isName(name) {
		open++
	}
	open = r.pastGenerics(open)
	if !r.is(open, "(") {
		return
	}
	d := r.declaredBy(keyword)
	d.at, d.kind, d.function = name, functionKind, r.readSignature(keyword, open, "")
	if r.isName(name) {
		r.declare(d)
	}
}

// isArrowParameters tells (a) => b and (a): T => b from a call and from c ? (a) : b.
func (r scriptReader) isArrowParameters(open int) bool {
	next := r.next(open)
	if r.is(next, ":") && !r.endsOperand(open-1) && !r.is(open-1, "?") {
		next = r.until(next+1, "=>", ",", "=")
	}
	return r.is(next, "=>")
}

// readBareArrow reads a => b, whose parameter is at i.
func (r scriptReader) readBareArrow(i int) {
	endsResultType := r.is(i-1, ".", "|", "is") || r.is(i-1, ":") && r.is(i-2, ")")
	if !r.isName(i) || endsResultType {
		return
	}
	fn := &function{start: i, body: r.arrowBody(i + 1)}
	fn.parameters = []*declaration{r.declare(declaration{at: i, scope: span{i, fn.body.to}, parameterOf: fn})}
	r.addFunction(fn)
}

func (r scriptReader) arrowBody(arrow int) span {
	if r.is(arrow+1, "{") {
		return span{arrow + 1, r.next(arrow + 1)}
	}
	return r.upTo(arrow+1, ",")
}

// readSignature reads the parameters that open at a token, the result and any body.
// The owner is the class, if this is its constructor.
func (r scriptReader) readSignature(start, open int, owner string) *function {
	r.signatures[open] = true
	fn := &function{start: start}
	end := r.next(open)
	if r.is(end, ":") {
		fn.result = r.upTo(end+1, "=>", ",", "=")
		if r.is(end+1, "(") && r.next(end+1) == fn.result.to && r.is(fn.result.to, "=>") {
			fn.result.to = r.until(fn.result.to+1, "=>", ",", "=") // The result is a function.
		}
		fn.result.to = r.bodyAfterType(fn.result)
		end = fn.result.to
	}
	if r.is(end, "=>") && start == open {
		fn.body = r.arrowBody(end)
	} else if r.is(end, "{") {
		fn.body, r.blocks[end] = span{end, r.next(end)}, true
	}
	scope := span{open, max(end, fn.body.to)}
	if generics := r.beforeGenerics(open-1) + 1; generics < open {
		r.readTypeParameters(generics, scope.to)
	}
	for _, element := range r.elements(open) {
		fn.parameters = append(fn.parameters, r.readParameter(element, scope, fn, owner))
	}
	r.addFunction(fn)
	return fn
}

// bodyAfterType is the brace that opens a body after a type, or else the span's end.
func (r scriptReader) bodyAfterType(s span) int {
	for i := s.from; i < s.to; i = max(r.next(i), r.pastGenerics(i)) {
		if r.is(i, "{") && !r.is(i-1, ":", "|", "&", "is", "extends", "?") {
			return i
		}
	}
	return s.to
}

func (r scriptReader) readParameter(element, scope span, fn *function, owner string) *declaration {
	name := r.pastModifiers(element.from)
	if r.is(name, "...") {
		name++
	}
	equals := r.find(span{name, element.to}, "=")
	d := declaration{
		scope: scope, parameterOf: fn, typed: r.after(span{name, equals}, ":"), value: span{equals + 1, element.to},
	}
	if r.is(name-1, "private", "protected", "public", "readonly") {
		d.owner = owner
	}
	return r.bind(name, d)
}

// pastModifiers steps over decorators and words such as static, which another name follows.
func (r scriptReader) pastModifiers(i int) int {
	for {
		switch {
		case r.is(i, "@"):
			i += 2
			for r.is(i, ".") {
				i += 2
			}
			if r.is(i, "(") {
				i = r.next(i)
			}
		case r.is(i, "*", "#"), r.isWord(i) && r.isModified(i+1):
			i++
		default:
			return i
		}
	}
}

func (r scriptReader) isModified(i int) bool {
	return (r.isWord(i) || r.is(i, "*", "#")) && !r.startsLine(i)
}

func (r scriptReader) readTypeParameters(open, end int) {
	for _, parameter := range r.split(span{open + 1, r.pastGenerics(open) - 1}, ",") {
		name := parameter.from
		if r.is(name, "const", "in") {
			name++
		}
		r.declare(declaration{at: name, scope: span{open, end}, typed: span{name + 1, parameter.to}})
	}
}

func (r scriptReader) readType(keyword int) {
	name := keyword + 1
	if r.is(keyword, "class") && r.is(name, "{", "extends", "implements") {
		name = keyword // It has no other.
	} else if !r.isName(name) || r.startsLine(name) || r.declaredAt[name] != nil {
		return
	}
	d := r.declaredBy(keyword)
	d.at, d.kind, d.abstract = name, typeKind, r.is(keyword, "interface") || r.is(keyword-1, "abstract")
	header := r.pastGenerics(name + 1)
	if r.is(keyword, "type") {
		if !r.is(header, "=") {
			return
		}
		d.typed = r.upTo(header + 1)
	} else {
		d.typed = r.upTo(header, "{")
		if !r.is(d.typed.to, "{") {
			return
		}
		d.extent = span{keyword, r.next(d.typed.to)}
		if !r.is(keyword, "namespace") {
			r.owners[d.typed.to] = r.text(name)
		}
	}
	r.declare(d)
	if header > name+1 {
		r.readTypeParameters(name+1, max(d.typed.to, d.extent.to))
	}
}

// opensObject tells an object or an object type from a block, and from an expression in markup.
func (r scriptReader) opensObject(open int) bool {
	switch r.text(open - 1) {
	case "=":
		return !r.isAttribute(open - 2)
	case ":":
		return !r.is(r.lineOf(open).from, "case", "default") || r.lineOf(open).to != open+1
	case "{":
		return r.token(open).Tight
	case "(", ",", "[", "?", "|", "&", "||", "&&", "??", "<", "...", "return", "default", "as", "satisfies", "extends":
		return true
	}
	return false
}

// isAttribute reports whether the token is the name in name={…} or name="…".
func (f *file) isAttribute(i int) bool {
	return f.is(i+1, "=") && f.token(i+1).Tight && f.token(i+2).Tight
}

// readMembers reads the body of a class, an interface, an enum or an object.
func (r scriptReader) readMembers(open int) {
	body := r.inside(open)
	for i := body.from; i < body.to; {
		name := r.pastModifiers(i)
		end := r.readMember(declaration{at: name, body: open, owner: r.owners[open]})
		i = max(end, i+1)
		if r.is(i, ",", ";") {
			i++
		}
	}
}

// readMember reads the member whose name is at d.at, and returns its end.
func (r scriptReader) readMember(d declaration) int {
	rest := r.upTo(d.at, ",")
	next := r.next(d.at)
	if r.is(d.at, "<", "(") {
		next = d.at // a call signature, which has no name
	} else if r.is(next, "?", "!") {
		next++
	}
	if open := r.pastGenerics(next); r.is(open, "(") {
		d.kind, d.function = functionKind, r.readSignature(d.at, open, d.owner)
		rest.to = max(r.next(open), d.function.result.to, d.function.body.to)
	} else if equals := r.find(rest, "="); r.is(next, ":") && d.owner == "" {
		// An object and its type look alike, so what follows is read as both.
		d.value = span{next + 1, rest.to}
	} else if next >= rest.to && d.owner == "" {
		d.value = rest // {name}
	} else {
		d.typed, d.value = r.after(span{next, equals}, ":"), span{equals + 1, rest.to}
	}
	d.name = r.unquoted(d.at)
	if r.token(d.at).Kind != outline.Punctuation && d.name != "" {
		r.declare(d)
	}
	return rest.to
}
