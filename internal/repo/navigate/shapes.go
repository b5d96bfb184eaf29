package navigate

import (
	"slices"

	"github.com/specjudge/specjudge/internal/repo/outline"
)

// A shape is something that has members: a named type, a module, or the braces of a type or an object.
//
// The type of a value is a list of shapes, and is deliberately rough. A list, a map, a pointer, a promise
// and a function all have the shapes of what they hold or return. So indexing, awaiting, looping and
// calling change nothing, and no generic type needs to be instantiated.
type shape struct {
	named *declaration
	file  *file
	body  int
	// outside stands for any type from outside the repository.
	outside bool
}

// maxShapes bounds a union. The likeliest shapes come first.
const maxShapes = 24

func union(lists ...[]shape) []shape {
	var all []shape
	for _, s := range slices.Concat(lists...) {
		if len(all) < maxShapes && !slices.Contains(all, s) {
			all = append(all, s)
		}
	}
	return all
}

// shapesOf is the type of what a declaration declares.
func (q *query) shapesOf(d *declaration) []shape {
	if d.kind == typeKind || d.kind == importKind && d.whole == nil {
		return []shape{{named: d}}
	}
	known, seen := q.shapes[d]
	if seen || !q.descend() {
		return known
	}
	defer q.ascend()
	q.shapes[d] = nil // This ends a cycle.
	q.shapes[d] = q.infer(d)
	return q.shapes[d]
}

func (q *query) infer(d *declaration) []shape {
	f := d.file
	switch {
	case d.function != nil:
		return q.resultOf(f, d.function)
	case d.whole != nil && d.key != "":
		whole := q.shapesOf(d.whole)
		return q.shapesOfMember(q.member(whole, d.key), whole)
	case d.whole != nil:
		return q.shapesOf(d.whole)
	case d.parameterOf != nil && d.typed.isEmpty():
		return union(q.expected(f, d.parameterOf.start), q.valueOf(f, d.value))
	case d.body > 0 && d.typed.isEmpty() && f.isInType(d.body):
		return q.typesIn(f, d.value)
	}
	return union(q.typesIn(f, d.typed), q.valueOf(f, d.value))
}

// isInType reports whether braces are those of an object type, by the semicolons or bare line breaks in them.
func (f *file) isInType(open int) bool {
	first := f.until(open+1, ",")
	return f.is(first, ";") || f.is(open-1, "<", "&", "|", "as") || !f.is(first, ",", "}")
}

func (q *query) shapesOfMeaning(m meaning) []shape {
	if m.outside {
		return []shape{{outside: true}}
	}
	var shapes []shape
	for _, d := range m.declarations {
		shapes = union(shapes, q.shapesOf(d))
	}
	return shapes
}

// shapesOfMember takes a member that the repository does not declare, such as a list's
// filter, to give what its receiver holds.
func (q *query) shapesOfMember(member meaning, receiver []shape) []shape {
	if len(member.declarations) == 0 {
		return slices.DeleteFunc(slices.Clone(receiver), func(s shape) bool {
			return s.named != nil && s.named.kind == importKind
		})
	}
	return q.shapesOfMeaning(member)
}

// resultOf is a function's result as written, or else what it returns.
func (q *query) resultOf(f *file, fn *function) []shape {
	if !fn.result.isEmpty() || f.naming.Dialect == outline.GoDialect {
		return q.typesIn(f, fn.result)
	}
	if f.naming.Dialect == outline.JavaScriptDialect && !f.is(fn.body.from, "{") {
		return q.valueOf(f, fn.body)
	}
	var shapes []shape
	for i := fn.body.from; i < fn.body.to && len(shapes) < maxShapes; i++ {
		if around := f.functionAround(i); f.is(i, "return") && (around == fn || around == nil) {
			shapes = union(shapes, q.valueOf(f, f.upTo(i+1)))
		}
	}
	return shapes
}

// typesIn is the shapes of all the types that a written type mentions.
func (q *query) typesIn(f *file, written span) []shape {
	var shapes []shape
	for i := written.from; i < written.to && len(shapes) < maxShapes; i++ {
		switch fn := f.functionAt[i]; {
		case fn != nil:
			shapes = union(shapes, q.typesIn(f, fn.result), q.typesIn(f, fn.body), q.parameterTypes(fn))
			i = max(i, fn.result.to-1, fn.body.to-1)
		case f.is(i, "{"):
			shapes = append(shapes, shape{file: f, body: i})
			i = f.next(i) - 1
		case f.is(i, "[") && f.is(i-1, "map"):
			i = f.next(i) - 1
		case f.is(i, "[") && f.endsOperand(i-1) && f.token(i+1).Kind == outline.Literal: // Type["member"]
			shapes = q.shapesOfMember(q.member(shapes, f.unquoted(i+1)), shapes)
		case f.isIn(i, f.naming.Self):
			shapes = union(shapes, q.self(f, i, false))
		case f.isName(i) && !f.is(i+1, "."):
			shapes = union(shapes, q.shapesOfMeaning(q.resolve(f, i)))
		}
	}
	return shapes
}

func (q *query) parameterTypes(fn *function) []shape {
	var shapes []shape
	for _, parameter := range fn.parameters {
		if !parameter.typed.isEmpty() {
			shapes = union(shapes, q.shapesOf(parameter))
		}
	}
	return shapes
}

// self is the type around a token, or its bases. In an object's method it is the object.
func (q *query) self(f *file, i int, wantsBases bool) []shape {
	owner := f.ownerAround(i)
	if owner == "" {
		if fn := f.functionAround(i); fn != nil && f.is(f.parent(fn.start), "{") {
			return []shape{{file: f, body: f.parent(fn.start)}}
		}
		return nil
	}
	var shapes []shape
	for _, d := range slices.Backward(f.declarations) {
		switch {
		case !d.extent.holds(i):
		case wantsBases:
			return q.bases(d)
		case d.kind == extensionKind:
			shapes = union(shapes, []shape{{named: d}}, q.shapesOfMeaning(q.resolve(f, d.at)))
		default:
			shapes = append(shapes, shape{named: d})
		}
	}
	return shapes
}

// valueOf is the type of an expression: that of each of its alternatives.
func (q *query) valueOf(f *file, value span) []shape {
	if value.isEmpty() || !q.descend() {
		return nil
	}
	defer q.ascend()
	if fn := f.functionIn(value); fn != nil {
		return q.resultOf(f, fn)
	}
	if cast := f.find(value, "as", "satisfies"); cast < value.to {
		return union(q.typesIn(f, span{cast + 1, value.to}), q.valueOf(f, span{value.from, cast}))
	}
	if condition := f.find(value, "?"); condition < value.to-1 && !f.token(condition).Tight {
		value.from = condition + 1
	}
	var shapes []shape
	for _, part := range f.split(value, ":", "||", "??", "or", "|", ",") {
		shapes = union(shapes, q.valueEndingAt(f, part.to-1))
	}
	return shapes
}

// valueEndingAt is the type of the operand whose last token is at i.
func (q *query) valueEndingAt(f *file, i int) []shape {
	if !q.descend() {
		return nil
	}
	defer q.ascend()
	open := f.partner(i)
	switch {
	case f.isIn(i, f.naming.Self) && !f.is(i-1, "."):
		return q.self(f, i, f.is(i, "super", "base", "parent"))
	case f.isName(i) && f.is(i-1, "."):
		return q.shapesOfMember(q.resolve(f, i), q.receiver(f, i))
	case f.isName(i):
		return q.shapesOfMeaning(q.resolve(f, i))
	case f.is(i, "!", "?", "."):
		return q.valueEndingAt(f, i-1)
	case f.beforeGenerics(i) < i:
		name := f.beforeGenerics(i)
		return union(q.valueEndingAt(f, name), q.typesIn(f, span{name + 1, i}))
	case open < 0 || open > i:
		return nil
	case f.is(i, "}") && f.naming.Dialect == outline.JavaScriptDialect, f.is(open-1, "struct", "interface"):
		return []shape{{file: f, body: open}}
	case f.is(i, "}"):
		return q.literalType(f, open)
	case f.is(open-1, ".") && f.naming.Dialect == outline.GoDialect:
		return q.typesIn(f, f.inside(open))
	case !f.isApplied(open):
		return q.valueOf(f, f.inside(open))
	case f.is(i, "]"):
		return q.valueEndingAt(f, open-1)
	}
	return q.call(f, open)
}

// isApplied reports whether a bracket calls or indexes what is before it.
func (f *file) isApplied(open int) bool {
	before := open - 1
	return f.endsOperand(before) || f.is(before, ".", "}") || f.beforeGenerics(before) < before
}

// receiver is the type of what stands before the dot of the member at i.
func (q *query) receiver(f *file, i int) []shape {
	known, seen := q.receivers[position{f, i}]
	if !seen {
		known = q.valueEndingAt(f, i-2)
		q.receivers[position{f, i}] = known
	}
	return known
}

// call is the type of the call whose arguments open at a token. A function
// that the repository does not declare is taken to return what it is given.
func (q *query) call(f *file, open int) []shape {
	result := q.valueEndingAt(f, open-1)
	name := f.beforeGenerics(open - 1)
	if callee := q.resolve(f, name); f.isName(name) && len(callee.declarations) > 0 && !callee.outside {
		if len(result) > 0 || f.naming.Dialect == outline.OtherDialect {
			return result
		}
	}
	var given, returned []shape
	for _, argument := range f.elements(open) {
		if f.functionIn(argument) != nil {
			returned = union(returned, q.valueOf(f, argument))
		} else {
			given = union(given, q.valueOf(f, argument))
		}
	}
	isOutside := len(result) == 1 && result[0].outside
	if isOutside && f.naming.Dialect == outline.GoDialect && !f.is(name-2, "slices", "maps", "cmp") {
		return result
	}
	return union(returned, result, given)
}

// literalType is the type of the literal whose braces open at a token.
func (q *query) literalType(f *file, open int) []shape {
	isTyped := f.isName(open-1) || f.is(open-1, "]", "}", ")", "Self")
	if isTyped && f.naming.Dialect != outline.JavaScriptDialect {
		return q.valueEndingAt(f, open-1)
	}
	if end := f.next(open); f.is(end, "as", "satisfies") && !f.is(end+1, "const") {
		return q.typesIn(f, f.upTo(end+1, ","))
	}
	return q.expected(f, open)
}

// expected is the type that its place asks of the expression which starts at i.
func (q *query) expected(f *file, i int) []shape {
	if !q.descend() {
		return nil
	}
	defer q.ascend()
	i = f.alternativesStart(i)
	open := f.parent(i)
	d := f.valueAt[i]
	switch {
	case d != nil && !f.isKey(d.at):
		return q.typesIn(f, d.typed)
	case f.is(i-1, "=", ":") && f.isWord(i-2) && (d != nil || f.is(i-1, "=") || f.isKey(i-2)):
		return q.declaredType(f, i-2)
	case f.is(i-1, "="):
		return q.valueEndingAt(f, i-2)
	case f.is(i-1, "return"):
		return q.expectedResult(f, f.functionAround(i))
	case f.is(i-1, "=>"):
		return q.expectedResult(f, f.functionWithBody[i])
	case f.is(open, "(") && f.isApplied(open):
		index := slices.IndexFunc(f.elements(open), func(argument span) bool { return argument.holds(i) })
		return q.argument(f, open-1, index)
	case open >= 0:
		return q.literalType(f, open)
	}
	return nil
}

// alternativesStart goes from b or c to the start of `a ? b : c` or `a ?? b`.
func (f *file) alternativesStart(i int) int {
	const longest = 60
	for f.is(i-1, "async", "&", "...", "await") {
		i--
	}
	isElse := f.is(i-1, ":") && !f.token(i-1).Tight
	if !isElse && !f.is(i-1, "?", "??", "||", "&&") {
		return i
	}
	for steps := 0; steps < longest && i > f.parent(i)+1; steps++ {
		if f.is(i-1, "=", "=>", "return", ",", ";") || f.is(i-1, ":") && f.token(i-1).Tight {
			break
		}
		i = f.previous(i-1) + 1
	}
	return i
}

// declaredType is the type of the name at i, unless its only declaration is there.
func (q *query) declaredType(f *file, i int) []shape {
	m := q.resolve(f, i)
	if len(m.declarations) > 0 && m.declarations[0] == f.declaredAt[i] {
		return nil
	}
	return q.shapesOfMeaning(m)
}

func (q *query) expectedResult(f *file, fn *function) []shape {
	switch {
	case fn == nil:
		return nil
	case !fn.result.isEmpty():
		return q.typesIn(f, fn.result)
	case f.declaredAt[fn.start] != nil && f.isKey(fn.start):
		return q.declaredType(f, fn.start)
	}
	return q.expected(f, fn.start)
}

// argument is the type of one parameter of the function or component whose name ends at a token.
// For a function from elsewhere it is the type of the receiver, as a list's methods have it.
func (q *query) argument(f *file, end, index int) []shape {
	name := f.beforeGenerics(end)
	shapes := q.typesIn(f, span{name + 1, end})
	callee := q.resolve(f, name)
	if len(callee.declarations) == 0 || callee.outside {
		if f.is(name-1, ".") {
			return union(shapes, q.receiver(f, name))
		}
		return shapes
	}
	for _, d := range callee.declarations {
		if constructors := q.ownMember(d, "constructor"); d.kind == typeKind && len(constructors) > 0 {
			d = constructors[0]
		}
		if fn := d.callable(); fn != nil && len(fn.parameters) > 0 && index >= 0 {
			shapes = union(shapes, q.shapesOf(fn.parameters[min(index, len(fn.parameters)-1)]))
		} else {
			shapes = union(shapes, q.shapesOf(d))
		}
	}
	return shapes
}
