package navigate

import (
	"cmp"
	"context"
	"slices"

	"github.com/specjudge/specjudge/internal/repo/outline"
)

// maxFilesRead is how many files are parsed for a name's uses or implementations, the nearest first.
const maxFilesRead = 150

// Uses is where a definition is used.
type Uses struct {
	// Of is the definition. Its Text is empty if there is none.
	Of Place
	// Places has production code before tests, and in each the sure uses before the guesses.
	Places []Place
}

// Uses finds the uses of what a name means. A call through an interface is a use of each implementation.
func (n *Navigator) Uses(ctx context.Context, name Name) (Uses, error) {
	return ask(ctx, n, func(q *query) Uses {
		found, isGuess := q.define(name)
		if len(found.declarations) == 0 {
			return Uses{}
		}
		return Uses{q.placeOf(found.declarations[0], isGuess), q.uses(found.declarations[0])}
	})
}

// Callers finds the uses of the function around a line, other than its own.
func (n *Navigator) Callers(ctx context.Context, path string, line int) (Uses, error) {
	return ask(ctx, n, func(q *query) Uses {
		f := q.parsed(path)
		d := f.declarationAround(line)
		if d == nil {
			return Uses{}
		}
		if owner := f.typeNamed(d.owner); owner != nil && d.isConstructor() {
			d = owner
		}
		isRecursive := func(use Place) bool { return use.Path == path && f.declarationAround(use.Line) == d }
		return Uses{q.placeOf(d, false), slices.DeleteFunc(q.uses(d), isRecursive)}
	})
}

func (d *declaration) isConstructor() bool {
	return slices.Contains([]string{d.owner, "constructor", "__init__", "__construct", "initialize"}, d.name)
}

// typeNamed is the file's type of that name, or nil.
func (f *file) typeNamed(name string) *declaration {
	for _, d := range f.named[name] {
		if d.kind == typeKind {
			return d
		}
	}
	return nil
}

func (q *query) uses(d *declaration) []Place {
	var places []Place
	if !d.top && !d.isMember() {
		places = q.usesIn(d.file, d)
	} else {
		for n, m := range q.mentioners(d.file, d.name) {
			if m.path == d.file.path || n < maxFilesRead && q.mayParse(m.path) {
				places = append(places, q.usesIn(q.parsed(m.path), d)...)
			} else {
				places = append(places, m.guesses(d.name)...)
			}
		}
	}
	slices.SortStableFunc(places, func(a, b Place) int {
		return cmp.Or(falseFirst(a.IsTest, b.IsTest), falseFirst(a.IsGuess, b.IsGuess))
	})
	return places
}

func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	default:
		return 1
	}
}

// usesIn gives one place for each line of a file that uses a declaration.
func (q *query) usesIn(f *file, d *declaration) []Place {
	var places []Place
	var structure *outline.Outline
	for i := range f.tokens {
		isListed := len(places) > 0 && places[len(places)-1].Line == f.token(i).Line
		if f.text(i) != d.name || isListed || !f.isReference(i) {
			continue
		}
		isUse, isGuess := q.isUseOf(f, i, d)
		if !isUse {
			continue
		}
		if structure == nil {
			structure = q.outlined(f)
		}
		place := q.placeAt(f, i, isGuess)
		place.Label = structure.NameAt(place.Line)
		place.IsTest = place.IsTest || isInTest(structure, place.Line)
		places = append(places, place)
	}
	return places
}

func isInTest(structure *outline.Outline, line int) bool {
	for node := range structure.Around(line, line) {
		if node.Kind == outline.Case || node.Kind == outline.Group {
			return true
		}
	}
	return false
}

// isReference reports whether the name at i uses something, rather than declaring or importing it.
func (f *file) isReference(i int) bool {
	if slices.ContainsFunc(f.imports, func(statement span) bool { return statement.holds(i) }) {
		return false
	}
	d := f.declaredAt[i]
	return d == nil || d.isReference() || d.key != "" || f.isKey(i) || f.isSelfMember(i)
}

func (q *query) isUseOf(f *file, i int, d *declaration) (isUse, isGuess bool) {
	if f == d.file && i == d.at {
		return false, false
	}
	found := q.resolve(f, i)
	for _, meant := range found.declarations {
		if meant == d || q.implements(d, meant) {
			return true, false
		}
	}
	if found.isKnown() && (len(found.declarations) > 0 || f.isSureOfOutside()) {
		return false, false
	}
	isQualified := f.is(i-1, ".") || f.keys[i] != nil
	return isQualified == d.isMember() || f.naming.Dialect == outline.OtherDialect, true
}

// Implementations finds the types that implement the interface which a name means, or their methods.
func (n *Navigator) Implementations(ctx context.Context, name Name) ([]Place, error) {
	return ask(ctx, n, func(q *query) []Place {
		found, _ := q.define(name)
		if len(found.declarations) == 0 || found.declarations[0].interfaceOf() == nil {
			return nil
		}
		var places []Place
		for _, d := range q.implementations(found.declarations[0]) {
			places = append(places, q.placeOf(d, false))
		}
		slices.SortStableFunc(places, func(a, b Place) int { return falseFirst(a.IsTest, b.IsTest) })
		return places
	})
}

// interfaceOf is the interface that a declaration is, or is a method of, or nil.
func (d *declaration) interfaceOf() *declaration {
	if d.abstract {
		return d
	}
	if owner := d.file.typeNamed(d.owner); owner != nil && owner.abstract && d.callable() != nil {
		return owner
	}
	return nil
}

func (q *query) implementations(abstract *declaration) []*declaration {
	if !abstract.abstract {
		all := q.everyDeclaration(abstract.file, abstract.name, maxFilesRead)
		return slices.DeleteFunc(all, func(d *declaration) bool { return !q.implements(d, abstract) })
	}
	var types []*declaration
	if methods := abstract.methods(); abstract.file.naming.Dialect == outline.GoDialect && len(methods) > 0 {
		// Go does not name the interface, so its types are found by its rarest method.
		longest := slices.MaxFunc(methods, func(a, b *declaration) int { return len(a.name) - len(b.name) })
		for _, method := range q.implementations(longest) {
			types = append(types, q.ownerOf(method))
		}
		return types
	}
	files := q.mentioners(abstract.file, abstract.name)
	for _, m := range files[:min(len(files), maxFilesRead)] {
		for _, d := range q.parsed(m.path).declarations {
			if !d.extent.isEmpty() && d != abstract && q.inherits(d, abstract) {
				types = append(types, d)
			}
		}
	}
	return types
}

// methods is the methods that a type declares in its own file.
func (d *declaration) methods() []*declaration {
	return slices.DeleteFunc(slices.Clone(d.file.declarations), func(member *declaration) bool {
		return member.owner != d.name || member.kind != functionKind
	})
}

// ownerOf is the type of a member, or nil.
func (q *query) ownerOf(member *declaration) *declaration {
	for _, d := range member.file.named[member.owner] {
		if d.kind == typeKind || d.kind == extensionKind {
			return d
		}
	}
	if member.owner == "" {
		return nil
	}
	if found := q.neighbour(member.file, member.owner); len(found) > 0 {
		return found[0]
	}
	return nil
}

// implements reports whether a method implements or overrides another of its name.
func (q *query) implements(method, abstract *declaration) bool {
	if method == abstract || method.callable() == nil || abstract.callable() == nil {
		return false
	}
	owner, base := q.ownerOf(method), q.ownerOf(abstract)
	if owner == nil || base == nil || owner == base {
		return false
	}
	if method.file.naming.Dialect != outline.GoDialect {
		return q.inherits(owner, base)
	}
	lacks := func(wanted *declaration) bool {
		has := q.memberOf(shape{named: owner}, wanted.name).declarations
		if len(has) == 0 || has[0].function == nil {
			return true
		}
		return len(has[0].function.parameters) != len(wanted.function.parameters)
	}
	return base.abstract && !owner.abstract && !slices.ContainsFunc(base.methods(), lacks)
}

// inherits reports whether a type names another among its bases, or theirs.
func (q *query) inherits(named, base *declaration) bool {
	seen := map[*declaration]bool{}
	for queue := []*declaration{named}; len(queue) > 0; queue = queue[1:] {
		for _, s := range q.bases(queue[0]) {
			if s.named != nil && !seen[s.named] {
				seen[s.named] = true
				queue = append(queue, s.named)
			}
		}
	}
	return seen[base]
}
