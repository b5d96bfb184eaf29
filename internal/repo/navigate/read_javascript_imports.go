package navigate

import "github.com/specjudge/specjudge/internal/repo/outline"

// defaultExport is the name under which a module's default export is declared.
const defaultExport = "default"

// readModuleStatement reads an import, or an export that is more than a mark on a declaration.
func (r scriptReader) readModuleStatement(keyword int) {
	first := keyword + 1
	if r.is(first, "type") && !r.is(first+1, "from", ",") {
		first++
	}
	isImport := r.is(keyword, "import")
	switch {
	case r.is(first, defaultExport):
		r.readDefaultExport(first)
	case r.is(first, "{", "*"), isImport && r.isName(first):
		clause := r.upTo(first, "from")
		d := declaration{kind: importKind, top: !isImport}
		if r.token(clause.to+1).Kind == outline.Literal {
			d.module = r.unquoted(clause.to + 1)
		}
		if isImport {
			d.scope = r.inside(-1)
		}
		r.imports = append(r.imports, clause)
		for _, part := range r.split(clause, ",") {
			r.readImported(d, part)
		}
	}
}

// readImported reads name, {a, b as c}, * or * as name.
func (r scriptReader) readImported(d declaration, part span) {
	d.at = part.to - 1
	switch {
	case r.is(part.from, "{"):
		r.blocks[part.from] = true
		for _, element := range r.elements(part.from) {
			d.at, d.original = element.to-1, r.text(r.find(element, "as")-1)
			r.declaredAt[r.find(element, "as")-1] = r.declare(d)
		}
	case r.is(d.at, "*"):
		r.wildcards = append(r.wildcards, d.module)
	case r.is(part.from, "*"):
		r.declare(d)
	default:
		d.original = defaultExport
		r.declare(d)
	}
}

// readDefaultExport declares the default as another name for what it exports, or else as its value.
func (r scriptReader) readDefaultExport(keyword int) {
	d := declaration{at: keyword, top: true, value: r.upTo(keyword + 1)}
	name := keyword + 1
	for r.is(name, "async", "function", "abstract", "class", "interface") {
		name++
	}
	if r.is(name+1, "(") && name == keyword+1 && r.is(name+3, ")") {
		name += 2 // memo(Name)
	} else if name == keyword+1 && d.value.to > name+1 {
		name = keyword
	}
	if r.isName(name) {
		d.kind, d.original, d.value = importKind, r.text(name), span{}
	}
	r.declare(d)
}
