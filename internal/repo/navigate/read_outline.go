package navigate

import (
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/repo/outline"
)

// An outlineReader finds the declarations of any language. Types and functions come from the
// outline, and variables from the tokens around a name.
type outlineReader struct {
	*file
	// around holds, for each token, the innermost function or type that it is in.
	around []*declaration
}

func (f *file) readByOutline() {
	r := outlineReader{f, make([]*declaration, len(f.tokens))}
	for node := range outline.Parse(f.path, f.lines).All() {
		if node.Kind == outline.Function || node.Kind == outline.Type || node.Kind == outline.Case {
			r.readNode(node)
		}
	}
	for i := 0; i < len(f.tokens); i++ {
		switch {
		case f.isIn(i, f.naming.Imports) && r.startsImport(i):
			statement := f.upTo(i + 1)
			r.imports = append(r.imports, statement)
			r.readImport(nil, statement)
			i = max(i, statement.to-1)
		case f.isName(i) && f.declaredAt[i] == nil:
			r.readVariable(i)
		}
	}
}

func (r outlineReader) startsImport(i int) bool {
	inType := r.around[i] != nil && r.around[i].kind == typeKind && !r.around[i].top
	return (r.startsLine(i) || r.is(i-1, "pub")) && !inType && !r.is(i+1, "(")
}

// readImport declares the last name of each path in `import a.b.C`, `from a import b as c` or `use a::{b, c}`.
func (r outlineReader) readImport(prefix []string, list span) {
	if keyword := r.find(list, "import"); keyword < list.to {
		prefix, list = r.words(span{list.from, keyword}), span{keyword + 1, list.to}
	}
	for _, part := range r.split(list, ",") {
		end := r.find(part, "as", "{", "(")
		words := slices.Concat(prefix, r.words(span{part.from, end}))
		if r.is(end, "{", "(") && end < part.to {
			r.readImport(words, r.inside(end))
		} else if r.isName(part.to-1) && len(words) > 0 {
			r.declare(declaration{
				at: part.to - 1, kind: importKind, scope: r.inside(-1),
				module: strings.Join(words[:len(words)-1], "/"), original: words[len(words)-1],
			})
		}
	}
}

// words is the names in a span.
func (f *file) words(s span) []string {
	var words []string
	for i := s.from; i < s.to; i++ {
		if f.isName(i) {
			words = append(words, f.text(i))
		}
	}
	return words
}

// placed starts a declaration as a member, a local or a top-level name, by what is around its token.
func (r outlineReader) placed(i int) declaration {
	switch outer := r.around[i]; {
	case outer == nil:
		return declaration{at: i, top: true, scope: r.inside(-1)}
	case outer.function == nil:
		return declaration{at: i, owner: outer.name, name: strings.TrimPrefix(r.text(i), "$")}
	default:
		return declaration{at: i, scope: span{i, outer.function.body.to}}
	}
}

func (r outlineReader) readNode(node *outline.Node) {
	whole := span{r.firstOn(node.First), r.firstOn(node.Last + 1)}
	name := r.nameOf(node, whole)
	if name >= whole.to || strings.HasPrefix(node.Label, "namespace ") {
		return
	}
	d := r.placed(name)
	header := span{name + 1, min(whole.to, r.until(name, "{", "=>"))}
	if r.naming.AssignmentDeclares && !r.naming.TypeFirst {
		header.to = min(header.to, r.lineOf(r.next(name+1)-1).to) // The next line is the body.
	}
	if node.Kind == outline.Type {
		d.kind, d.extent, d.typed = typeKind, whole, header
		d.top, d.scope = true, r.inside(-1)
		d.abstract = r.is(name-1, "interface", "trait") || r.is(name-2, "abstract")
		if keyword := r.find(whole, "impl", "extension"); keyword < name {
			d.kind, d.typed, d.top, d.scope = extensionKind, span{keyword, name}, false, span{}
		}
	} else {
		d.kind, d.function = functionKind, r.readSignature(name, header, whole.to)
	}
	declared := r.declare(d)
	for i := name; i < whole.to; i++ {
		r.around[i] = declared
	}
}

// nameOf finds the token of a node's name, past any annotation that repeats it.
func (r outlineReader) nameOf(node *outline.Node, whole span) int {
	name := node.Name[strings.LastIndexAny(node.Name, `.:\`)+1:]
	i := r.find(whole, name)
	for i < whole.to && (r.is(i-1, "@") || node.Kind != outline.Type && r.isWord(i+1) && r.naming.TypeFirst) {
		i = r.find(span{i + 1, whole.to}, name)
	}
	return i
}

// readSignature reads the parameters and the result in what follows a function's name.
func (r outlineReader) readSignature(name int, header span, end int) *function {
	fn := &function{start: name, body: span{header.to, end}}
	open := r.find(header, "(")
	if r.naming.TypeFirst {
		fn.result = r.typeBefore(name)
	}
	if open == header.to {
		return fn
	}
	if result := (span{r.next(open), header.to}); fn.result.isEmpty() && result.to > result.from+1 {
		fn.result = span{result.from + 1, r.find(result, "=")}
	}
	for _, element := range r.elements(open) {
		d := r.parameter(element)
		if r.isName(d.at) {
			d.scope, d.parameterOf = span{open, end}, fn
			fn.parameters = append(fn.parameters, r.declareParameter(d, name))
		}
	}
	return fn
}

// declareParameter also makes a member of a constructor's parameter that is marked as one.
func (r outlineReader) declareParameter(d declaration, function int) *declaration {
	declared := r.declare(d)
	if outer := r.around[function]; outer != nil && r.is(d.typed.from-1, "private", "protected", "public", "readonly") {
		name := strings.TrimPrefix(declared.name, "$")
		r.declare(declaration{at: d.at, name: name, owner: outer.name, typed: d.typed})
	}
	return declared
}

func (r outlineReader) parameter(element span) declaration {
	equals := r.find(element, "=")
	if r.naming.TypeFirst {
		return declaration{at: equals - 1, typed: r.typeBefore(equals - 1)}
	}
	colon := r.find(span{element.from, equals}, ":")
	return declaration{at: colon - 1, typed: span{colon + 1, equals}, value: span{equals + 1, element.to}}
}

// typeBefore is the type that is written before a name, as in List<int>[] name. It may be empty.
func (f *file) typeBefore(name int) span {
	i := name - 1
	for f.is(i, "?", "*", "&") && f.token(i).Tight != f.token(i+1).Tight || f.is(i, "]") && f.is(i-1, "[") {
		i = f.previous(i)
	}
	i = f.beforeGenerics(i)
	if !f.isName(i) || f.startsLine(name) || f.is(i-1, "@") {
		return span{}
	}
	return span{i, name}
}

// readVariable declares the name at i, if the tokens around it say that it is new.
func (r outlineReader) readVariable(i int) {
	d := r.placed(i)
	rest := r.upTo(i, ",")
	equals := r.find(rest, "=", "in")
	d.typed, d.value = r.after(span{i, equals}, ":"), span{equals + 1, rest.to}
	switch before := r.typeBefore(i); {
	case r.isSelfMember(i):
		r.readAssignedMember(d)
		return
	case r.is(i-1, "."):
		return
	case r.naming.TypeFirst && !before.isEmpty() && r.is(i+1, "(") && d.owner != "":
		d.kind, d.function = functionKind, r.readSignature(i, span{i + 1, rest.to}, rest.to)
	case r.naming.TypeFirst && !before.isEmpty() && r.is(i+1, "=", ";", ",", ")", ":", "in", "{", "=>"):
		d.value = span{max(i+2, r.find(rest, "=", "in", ":")+1), rest.to}
		d.typed = before
	case r.followsVariableKeyword(i), r.isBareMember(i, d), r.isLambdaParameter(i):
	case r.naming.AssignmentDeclares && r.isAssigned(i, rest):
		if r.is(r.parent(i), "(") || r.isDeclaredIn(r.text(i), d.scope) {
			return // an argument, or a second assignment
		}
	default:
		return
	}
	r.narrow(&d)
	r.declare(d)
}

// isBeforeType tells name: Type from a call with a symbol, name :symbol.
func (f *file) isBeforeType(i int) bool { return f.is(i+1, ":") && f.token(i+1).Tight }

// isAssigned reports whether a line starts by assigning to the name at i, with or without a type.
func (f *file) isAssigned(i int, statement span) bool {
	return f.startsLine(i) && (f.is(i+1, "=") || f.isBeforeType(i) && f.find(statement, "=") < statement.to)
}

// narrow ends a local's scope with its block, in a language whose blocks have scopes.
func (r outlineReader) narrow(d *declaration) {
	if r.naming.AssignmentDeclares || d.scope.isEmpty() {
		return
	}
	open := r.parent(d.at)
	for open >= 0 && !r.is(open, "{") {
		open = r.parent(open)
	}
	d.scope.to = min(d.scope.to, r.inside(open).to)
}

func (f *file) isSelfMember(i int) bool {
	isMarked := f.naming.SelfMark != "" && f.is(i-1, f.naming.SelfMark)
	return isMarked || f.is(i-1, ".") && f.isIn(i-2, f.naming.Self)
}

// readAssignedMember declares the member that self.name = value is the first to assign.
func (r outlineReader) readAssignedMember(d declaration) {
	owner := r.ownerAround(d.at)
	isAssigned := r.is(d.at+1, "=") || r.is(d.at+1, ":") && r.startsLine(d.at-2)
	if r.naming.AssignmentDeclares && isAssigned && len(r.ownedBy(owner, r.text(d.at))) == 0 {
		r.declare(declaration{at: d.at, owner: owner, typed: d.typed, value: d.value})
	}
}

// ownedBy is the file's members of that name of a type.
func (f *file) ownedBy(owner, name string) []*declaration {
	var members []*declaration
	for _, d := range f.named[name] {
		if d.owner == owner && owner != "" {
			members = append(members, d)
		}
	}
	return members
}

// followsVariableKeyword recognizes each name of `let a`, `for a, b in`, `let (a, b)` and `attr_reader :a, :b`.
func (r outlineReader) followsVariableKeyword(i int) bool {
	const longest = 16
	isType := r.isName(i+1) && !r.startsLine(i+1)
	if isType || r.is(i+1, "(", ".") {
		return false
	}
	for j := i - 1; j > i-longest && !r.startsLine(j+1); j-- {
		isSymbolMark := r.is(j, ":") && !r.token(j).Tight
		isEarlierName := r.isName(j) && r.is(j+1, ",", "(")
		if !r.is(j, ",", "(") && !isSymbolMark && !isEarlierName {
			return r.isIn(j, r.naming.Variables)
		}
	}
	return false
}

// isBareMember recognizes a field that is written name: Type, and a value of an enum.
func (r outlineReader) isBareMember(i int, d declaration) bool {
	if d.owner == "" || r.parent(r.parent(i)) != r.parent(r.around[i].at) && r.parent(i) >= 0 {
		return false
	}
	startsMember := r.startsLine(i) || r.is(i-1, "{", ",", "pub", ")")
	return startsMember && (r.isBeforeType(i) || r.is(r.around[i].at-1, "enum"))
}

// isLambdaParameter recognizes a in `a -> b`, `(a, c) => b`, `Some(a) => b` and `|a, c| b`.
func (r outlineReader) isLambdaParameter(i int) bool {
	end := i + 1
	for steps := 0; r.is(end, ",") && r.isName(end+1) && steps < 8; steps++ {
		end += 2
	}
	if r.is(end, "|") {
		return r.token(end).Tight && r.is(i-1, "|", ",")
	}
	if r.is(end, ")") && (r.is(end+1, "=>") || !r.endsOperand(r.partner(end)-1)) {
		end++
	}
	isLowerCase := strings.ToLower(r.text(i)[:1]) == r.text(i)[:1]
	return r.is(end, "->", "=>") && r.is(i-1, "(", ",", "{") && isLowerCase && r.around[i] != nil
}
