package navigate

import (
	"strings"

	"github.com/specjudge/specjudge/internal/repo/outline"
)

// A file is one source file with its declarations. It is not changed after parse.
type file struct {
	path     string
	lines    []string
	naming   *outline.Naming
	keywords map[string]bool
	tokens   []outline.Token

	// declarations are in the order in which they were read; named and declaredAt index them.
	declarations []*declaration
	named        map[string][]*declaration
	declaredAt   map[int]*declaration
	// valueAt finds a declaration by the first token of its value.
	valueAt map[int]*declaration
	// functionAt finds a function by its first token, and functionWithBody by the first of its body.
	functionAt, functionWithBody map[int]*function
	// keys maps the a of `const {a: b} = c` to what is taken apart.
	keys map[int]*declaration
	// wildcards are the modules all of whose names the file imports or exports.
	wildcards []string
	// imports are the statements that import names, or name the package.
	imports []span
}

type declarationKind uint8

const (
	variableKind declarationKind = iota
	functionKind
	typeKind
	importKind
	// extensionKind adds members to a type that is declared elsewhere, as Rust's impl does.
	extensionKind
)

// A declaration gives a name its meaning.
type declaration struct {
	file *file
	name string
	// at is the token of the name.
	at   int
	kind declarationKind
	// scope is where the bare name means this. It is empty for a member.
	scope span
	// top is set if other files can name it.
	top bool

	// A member has the name of its type as owner, or the brace around it as body, or both.
	owner string
	body  int
	// embedded is set on a Go field whose members are promoted.
	embedded bool
	// abstract is set on an interface.
	abstract bool

	// typed is the type as written. For a type it is the definition, or the bases.
	typed, value span
	// extent is all of a type.
	extent   span
	function *function
	// parameterOf is set on a parameter.
	parameterOf *function
	// whole is the value that a pattern takes this from, and key the member of it, if it is one.
	whole *declaration
	key   string
	// module is where an import comes from, and original its name there, or empty for the module itself.
	module, original string
}

func (d *declaration) isMember() bool { return d.owner != "" || d.body > 0 }

// A function is a function, a method, a literal of either or a function type.
type function struct {
	start        int
	parameters   []*declaration
	result, body span
}

func parse(path string, lines []string) *file {
	f := &file{
		path: path, lines: lines, naming: outline.NamingOf(path), keywords: map[string]bool{},
		named: map[string][]*declaration{}, declaredAt: map[int]*declaration{}, valueAt: map[int]*declaration{},
		functionAt: map[int]*function{}, functionWithBody: map[int]*function{}, keys: map[int]*declaration{},
	}
	if !outline.IsProgram(path) {
		return f
	}
	for keyword := range strings.FieldsSeq(f.naming.Keywords) {
		f.keywords[keyword] = true
	}
	f.tokens = outline.Tokenize(path, lines)
	switch f.naming.Dialect {
	case outline.GoDialect:
		f.readGo()
	case outline.JavaScriptDialect:
		f.readJavaScript()
	default:
		f.readByOutline()
	}
	return f
}

// declare adds a declaration of the word at d.at.
func (f *file) declare(d declaration) *declaration {
	d.file = f
	if d.name == "" {
		d.name = f.text(d.at)
	}
	f.declarations = append(f.declarations, &d)
	f.named[d.name] = append(f.named[d.name], &d)
	if f.declaredAt[d.at] == nil {
		f.declaredAt[d.at] = &d
	}
	if !d.value.isEmpty() {
		f.valueAt[d.value.from] = &d
	}
	return &d
}

func (f *file) addFunction(fn *function) {
	f.functionAt[fn.start] = fn
	if !fn.body.isEmpty() {
		f.functionWithBody[fn.body.from] = fn
	}
}

// inScope is the innermost declaration that a bare name at a token means, or nil.
func (f *file) inScope(name string, i int) *declaration {
	var best *declaration
	for _, d := range f.named[name] {
		if d.scope.holds(i) && (best == nil || d.scope.from > best.scope.from) {
			best = d
		}
	}
	return best
}

// isDeclaredIn reports whether a scope that ends where this one does has the name already.
func (f *file) isDeclaredIn(name string, scope span) bool {
	earlier := f.inScope(name, scope.from)
	return earlier != nil && earlier.scope.to == scope.to && earlier.kind == variableKind
}

// functionAround is the innermost function whose body in braces holds the token, or nil.
func (f *file) functionAround(i int) *function {
	for open := f.parent(i); open >= 0; open = f.parent(open) {
		if fn := f.functionWithBody[open]; fn != nil {
			return fn
		}
	}
	return nil
}

// ownerAround is the name of the type whose method or body holds the token, or is empty.
func (f *file) ownerAround(i int) string {
	owner := ""
	for _, d := range f.declarations {
		if d.extent.holds(i) {
			owner = d.name
		}
	}
	return owner
}

// callable is the function that a declaration is or is given, directly or through one wrapper, or nil.
func (d *declaration) callable() *function {
	if d.function != nil {
		return d.function
	}
	f := d.file
	if fn := f.functionIn(d.typed); fn != nil {
		return fn
	}
	if fn := f.functionIn(d.value); fn != nil {
		return fn
	}
	if open := f.find(d.value, "("); open < d.value.to && d.file.naming.Dialect == outline.JavaScriptDialect {
		return f.functionIn(f.inside(open))
	}
	return nil
}

// functionIn is the function that a span starts with, or nil.
func (f *file) functionIn(s span) *function {
	if s.isEmpty() {
		return nil
	}
	if f.is(s.from, "async") {
		s.from++
	}
	return f.functionAt[f.pastGenerics(s.from)]
}

// declarationAround is the innermost named function that holds a line. Failing that it is the
// top-level declaration or the member that does, or nil.
func (f *file) declarationAround(line int) *declaration {
	tokens := span{f.firstOn(line), f.firstOn(line + 1)}
	var function, other *declaration
	for _, d := range f.declarations {
		end := max(d.at+1, d.value.to, d.extent.to)
		if d.function != nil {
			end = max(end, d.function.body.to)
		}
		switch {
		case d.at >= tokens.to || end <= tokens.from || d.kind == importKind || d.parameterOf != nil:
		case d.isFunction():
			function = later(function, d)
		case d.top || d.owner != "":
			other = later(other, d)
		}
	}
	if function != nil {
		return function
	}
	return other
}

// isFunction reports whether a declaration is a function, or a variable that is given one. A callback in
// an object is not, since nothing calls it by its name.
func (d *declaration) isFunction() bool {
	isCallback := d.owner == "" && d.body > 0 && d.file.is(d.file.parent(d.body), "(")
	return !isCallback && (d.kind == functionKind || d.file.functionIn(d.value) != nil || d.isWrappedFunction())
}

// isWrappedFunction recognizes `const f = useCallback(() => …)`, but not `const found = all.find(() => …)`.
func (d *declaration) isWrappedFunction() bool {
	return d.typed.isEmpty() && d.file.is(d.value.from+1, "(") && d.callable() != nil
}

func later(a, b *declaration) *declaration {
	if a != nil && a.at >= b.at {
		return a
	}
	return b
}
