package navigate

import (
	"slices"

	"github.com/specjudge/specjudge/internal/repo/outline"
)

// A meaning is what the code itself says that a name means. It is empty where only a guess can tell.
type meaning struct {
	declarations []*declaration
	// outside is set if the name comes from outside the repository.
	outside bool
}

func meaningOf(declarations ...*declaration) meaning { return meaning{declarations: declarations} }

func (m meaning) isKnown() bool { return len(m.declarations) > 0 || m.outside }

// A position is one token of one file.
type position struct {
	file *file
	at   int
}

// resolve says what the name at a token means, by scope, imports and the types of values.
func (q *query) resolve(f *file, i int) meaning {
	known, seen := q.meanings[position{f, i}]
	if seen || !q.descend() {
		return known
	}
	defer q.ascend()
	q.meanings[position{f, i}] = meaning{} // This ends a cycle.
	found := q.resolveAfresh(f, i)
	q.meanings[position{f, i}] = found
	return found
}

func (q *query) resolveAfresh(f *file, i int) meaning {
	name, declared := f.text(i), f.declaredAt[i]
	switch {
	case declared != nil && declared.kind == importKind:
		return q.follow(declared)
	case f.keys[i] != nil:
		return q.member(q.shapesOf(f.keys[i]), name)
	case f.isSelfMember(i):
		return q.member(q.self(f, i, f.is(i-2, "super", "base", "parent")), name)
	case f.is(i-1, "#") && f.is(i-2, "."):
		return q.member(q.self(f, i, false), name)
	case f.is(i-1, "."):
		return q.member(q.receiver(f, i), name)
	case f.isKey(i):
		return q.resolveKey(f, i)
	case declared != nil && !declared.isReference():
		return meaningOf(declared)
	}
	if tag := f.tagAround(i); tag >= 0 {
		return q.member(q.argument(f, tag, 0), name)
	}
	return q.resolveBare(f, i)
}

// isReference reports whether the name that declares a member also refers to something else.
func (d *declaration) isReference() bool {
	return d.embedded || d.value.holds(d.at) || d.kind == extensionKind
}

// isKey reports whether the token names a member in a literal: {name: value}.
func (f *file) isKey(i int) bool {
	if d := f.declaredAt[i]; d != nil {
		isInObject := d.body > 0 && d.owner == "" && f.naming.Dialect == outline.JavaScriptDialect
		return isInObject && !d.isReference()
	}
	if !f.is(i+1, ":") || !f.is(i-1, "{", ",") || !f.is(f.parent(i), "{") {
		return false
	}
	isBlock := !f.token(f.parent(i)).Tight && f.is(f.inside(f.parent(i)).from, "case")
	return f.naming.Dialect != outline.JavaScriptDialect && !isBlock
}

func (q *query) resolveKey(f *file, i int) meaning {
	found := q.member(q.literalType(f, f.parent(i)), f.text(i))
	switch {
	case len(found.declarations) > 0:
		return found
	case f.declaredAt[i] != nil:
		return meaningOf(f.declaredAt[i])
	}
	// The key of a map is an ordinary name.
	bare := q.resolveBare(f, i)
	bare.outside = bare.outside || found.outside && !bare.isKnown()
	return bare
}

// tagAround is the name of the element in markup that has the attribute at i, or -1.
func (f *file) tagAround(i int) int {
	const longest = 200
	mayBeBare := !f.token(i).Tight && (f.isWord(i+1) || f.is(i+1, "/", ">"))
	if f.naming.Dialect != outline.JavaScriptDialect || !f.isAttribute(i) && !mayBeBare {
		return -1
	}
	for j := i - 1; j > max(0, i-longest); j = f.previous(j) {
		switch {
		case f.is(j, "<") && f.isName(j+1) && f.token(j+1).Tight && j+1 < i:
			for f.is(j+2, ".") {
				j += 2
			}
			return j + 1
		case f.token(j).Kind == outline.Punctuation && !f.is(j, "=", "-", ".", "}"):
			return -1
		}
	}
	return -1
}

// resolveBare looks for a name that has no qualifier: in scope, in the type around it, then in other files.
func (q *query) resolveBare(f *file, i int) meaning {
	name := f.text(i)
	d := f.inScope(name, i)
	mayBeHidden := d == nil || d.top && d.kind != typeKind
	if f.naming.ImplicitSelf && mayBeHidden {
		member := q.member(q.self(f, i, false), name)
		isConstructor := name == f.ownerAround(i)
		if len(member.declarations) > 0 && !isConstructor && !f.isTypePosition(i) {
			return member
		}
	}
	if d != nil {
		return q.follow(f.likeliestOfScope(d, i))
	}
	for _, module := range f.wildcards {
		if found := q.exported(q.modules.find(f, module), name); len(found.declarations) > 0 {
			return found
		}
	}
	return meaningOf(q.neighbour(f, name)...)
}

// isTypePosition tells the first Name of `Name Name { get; }` from the second.
func (f *file) isTypePosition(i int) bool {
	return f.is(i-1, "new") || f.naming.TypeFirst && f.isName(i+1) && !f.startsLine(i+1)
}

// likeliestOfScope chooses between a type and a value of one name and scope, by how the name is used at i.
func (f *file) likeliestOfScope(d *declaration, i int) *declaration {
	wantsValue := f.is(i+1, ".", "(") || f.is(i-1, "typeof")
	for _, other := range f.named[d.name] {
		if other.scope == d.scope && (other.kind != typeKind) == wantsValue {
			return other
		}
	}
	return d
}

// follow goes through an import to what it imports.
func (q *query) follow(d *declaration) meaning {
	if d.kind != importKind {
		return meaningOf(d)
	}
	if !q.descend() {
		return meaning{}
	}
	defer q.ascend()
	if d.file.naming.Dialect == outline.OtherDialect {
		return q.followPath(d)
	}
	if d.module == "" { // export {name}
		if local := d.file.inScope(d.original, d.at); local != nil {
			return q.follow(local)
		}
		return meaning{}
	}
	files := q.modules.find(d.file, d.module)
	if len(files) > 0 && d.original != "" {
		return q.exported(files, d.original)
	}
	return meaning{declarations: []*declaration{d}, outside: len(files) == 0}
}

// followPath follows an import that is a path of words, whose last may be a file or a name in one.
func (q *query) followPath(d *declaration) meaning {
	own := q.modules.of(d)
	found := q.exported(slices.Concat(own, q.modules.endingIn(d.file, d.module)), d.original)
	if len(found.declarations) == 0 && len(own) > 0 {
		return meaningOf(d)
	}
	return found
}

// exported finds a top-level name in the files of a module, or in what they export from others.
func (q *query) exported(paths []string, name string) meaning {
	if !q.descend() {
		return meaning{}
	}
	defer q.ascend()
	isExported := func(d *declaration) bool { return d.top || d.file.mayPassOn(d) }
	found := q.declarationsIn(paths, name, isExported)
	if len(found) > 0 && found[0].kind == importKind {
		return q.follow(found[0])
	}
	if len(found) > 0 || len(paths) != 1 || q.exporting[paths[0]] {
		return meaningOf(found...)
	}
	q.exporting[paths[0]] = true
	defer delete(q.exporting, paths[0])
	f := q.parsed(paths[0])
	for _, module := range f.wildcards {
		if passedOn := q.exported(q.modules.find(f, module), name); passedOn.isKnown() {
			return passedOn
		}
	}
	return meaning{}
}

// mayPassOn reports whether other files can import what this one imports, as from a Python package.
func (f *file) mayPassOn(d *declaration) bool {
	return d.kind == importKind && f.naming.Dialect == outline.OtherDialect
}

// neighbour finds a top-level name that needs no import: one of the folder, or a type in a file of its name.
func (q *query) neighbour(f *file, name string) []*declaration {
	if f.naming.Dialect == outline.JavaScriptDialect {
		return nil
	}
	isTop := func(d *declaration) bool { return d.top }
	if f.naming.Dialect == outline.OtherDialect {
		if found := q.declarationsIn(q.modules.endingIn(f, name), name, isTop); len(found) > 0 {
			return found
		}
	}
	if f.naming.FolderScope {
		return q.declarationsIn(q.modules.beside(f), name, isTop)
	}
	return nil
}

// member finds a member in the first of the shapes that has it.
func (q *query) member(shapes []shape, name string) meaning {
	outside := false
	for _, s := range shapes {
		found := q.memberOf(s, name)
		if len(found.declarations) > 0 {
			return found
		}
		outside = outside || found.outside
	}
	return meaning{outside: outside}
}

func (q *query) memberOf(s shape, name string) meaning {
	if s.outside || q.asking[s] || !q.descend() {
		return meaning{outside: s.outside}
	}
	defer q.ascend()
	q.asking[s] = true
	defer delete(q.asking, s)
	switch {
	case s.named == nil:
		return q.memberOfBody(s.file, s.body, name)
	case s.named.kind == importKind:
		return q.exported(q.modules.of(s.named), name)
	}
	if own := q.ownMember(s.named, name); len(own) > 0 {
		return meaningOf(own...)
	}
	return q.member(q.bases(s.named), name)
}

// ownMember finds a member that a named type does not inherit.
func (q *query) ownMember(owner *declaration, name string) []*declaration {
	f := owner.file
	own := f.ownedBy(owner.name, name)
	if !owner.top {
		own = slices.DeleteFunc(own, func(d *declaration) bool { return !owner.extent.holds(d.at) })
	}
	if len(own) > 0 || f.naming.Dialect != outline.GoDialect || !owner.top {
		return own
	}
	isOwned := func(d *declaration) bool { return d.owner == owner.name && d.body == 0 }
	return q.declarationsIn(q.modules.beside(f), name, isOwned)
}

// bases is what a type is defined as, or inherits from.
func (q *query) bases(named *declaration) []shape {
	f := named.file
	bases := q.typesIn(f, named.typed)
	for _, d := range f.named[named.name] {
		if d.kind == extensionKind {
			bases = append(bases, q.typesIn(f, d.typed)...)
		}
	}
	return bases
}

// memberOfBody finds a member between braces, or in what they embed or spread.
func (q *query) memberOfBody(f *file, body int, name string) meaning {
	for _, d := range f.named[name] {
		if d.body == body {
			return meaningOf(d)
		}
	}
	var included []shape
	for _, element := range f.elements(body) {
		last := f.declaredAt[f.find(element, "[")-1]
		switch {
		case f.is(element.from, "..."):
			included = append(included, q.valueOf(f, span{element.from + 1, element.to})...)
		case f.is(element.from, "["): // [key: string]: Type
			included = append(included, q.typesIn(f, f.after(element, ":"))...)
		case f.token(element.to-1).Kind == outline.Literal:
			last = f.declaredAt[element.to-2]
		}
		if last != nil && last.embedded {
			included = append(included, q.shapesOf(last)...)
		}
	}
	return q.member(included, name)
}

// isSureOfOutside reports whether a value from outside is known to have no member of the repository's.
// Go writes its types down; elsewhere a library often hands back what it was given.
func (f *file) isSureOfOutside() bool { return f.naming.Dialect == outline.GoDialect }
