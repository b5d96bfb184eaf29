package outline

import (
	"cmp"
	"slices"
	"strings"
)

// maxHops is how many names are followed on the way to a table.
const maxHops = 3

func (f *testFinder) row(s extent) Row {
	return Row{First: f.lineAt(s.from), Last: f.lineAt(s.to - 1), Text: f.text[s.from:s.to]}
}

func (f *testFinder) rowsIn(open int) table {
	var rows table
	for _, element := range f.elements(open) {
		rows = append(rows, f.row(element))
	}
	return rows
}

// textRows makes a row of each line inside a string that spans lines.
func (f *testFinder) textRows(s extent) table {
	var rows table
	for line := f.lineAt(s.from) + 1; line <= f.lineAt(s.to-1); line++ {
		text := strings.Trim(f.text[f.starts[line-1]:min(f.starts[line], s.to)], " \t\n`\"")
		if text != "" && text[0] != '#' {
			rows = append(rows, Row{line, line, text})
		}
	}
	return rows
}

// rowsAt reads the list that the expression at i is or names. It is nil when
// only running the code would tell.
func (f *testFinder) rowsAt(i, hops int) table {
	if listAt := f.lang.tests.listAt; listAt != nil {
		if rows, ok := listAt(f, i); ok {
			return rows
		}
	}
	name, end := f.dotted(i)
	end = f.skipGenerics(end)
	switch {
	case name == "const" || name == "await":
		return f.rowsAt(f.skipSpace(end), hops)
	case name == "new":
		return f.typedList(end)
	case name == "" && isOpener(f.at(end)):
		return f.rowsIn(end)
	case f.at(end) == '(' && makesList(lastPart(name)):
		return f.rowsIn(end)
	case hops >= maxHops || name == "":
		return nil
	case f.at(end) == '(' && f.at(end+1) != ')':
		if passesList(lastPart(name)) {
			return f.rowsAt(f.skipSpace(end+1), hops+1)
		}
		return nil
	}
	for _, suffix := range iterationMethods {
		name = strings.TrimSuffix(name, suffix)
	}
	return f.rowsOf(lastPart(name), i, hops+1)
}

// iterationMethods may follow the name of a table without changing its rows.
var iterationMethods = []string{
	".items", ".values", ".entries", ".forEach", ".each", ".each_with_index", ".each_pair", ".map",
}

// makesList reports whether a function's arguments are the elements of its result.
func makesList(function string) bool {
	switch function {
	case "of", "asList", "listOf", "arrayOf", "setOf", "mapOf", "array":
		return true
	}
	return false
}

// passesList reports whether a function's result has as many elements as its argument.
func passesList(function string) bool {
	switch function {
	case "entries", "values", "keys", "enumerate", "sorted", "list":
		return true
	}
	return false
}

// typedList reads a list that follows its type: []struct{…}{…}, new Object[][]{…}.
func (f *testFinder) typedList(i int) table {
	for ; i < len(f.code) && f.code[i] != ';'; i++ {
		if f.code[i] == '\n' && f.lang.layout.braceOnSameLine {
			break
		}
		if f.code[i] == '{' {
			before := strings.TrimRight(f.code[:i], " ")
			if !strings.HasSuffix(before, "struct") && !strings.HasSuffix(before, "interface") {
				return f.rowsIn(i)
			}
		}
		i = f.closing(i)
	}
	return nil
}

// rowsOf finds the variable or provider with the name: the last one before
// the offset, or else the first.
func (f *testFinder) rowsOf(name string, before, hops int) table {
	if f.declared == nil {
		f.declared = map[string][]*Node{}
		walk(f.nodes, func(n *Node) bool {
			if name, _ := f.declares(n); name != "" {
				f.declared[name] = append(f.declared[name], n)
			}
			return true
		})
	}
	candidates := f.declared[name]
	if len(candidates) == 0 {
		return nil
	}
	i, _ := slices.BinarySearchFunc(candidates, before, func(n *Node, at int) int { return cmp.Compare(n.head, at) })
	n := candidates[max(0, i-1)]
	if _, value := f.declares(n); value > 0 {
		return f.rowsAt(value, hops)
	}
	return f.providedRows(n, hops)
}

// declares gives the name of a function, variable or property, and the offset
// of its value, if it is assigned one.
func (f *testFinder) declares(n *Node) (name string, value int) {
	if n.Kind == Function {
		return n.Name, 0
	}
	typed := false
	for i := n.head; i < min(f.end(n), n.head+maxHeader); i++ {
		switch c := f.code[i]; {
		case c == '=':
			if f.at(i+1) == '>' {
				i++
			}
			return name, f.skipSpace(i + 1)
		case c == ':':
			typed = true
		case c == '{' && !typed && f.lang.declarations.properties:
			return name, 0
		case c == '(' && !typed, c == ';':
			return "", 0
		case isOpener(c):
			i = f.closing(i)
		case isWordByte(c) && !typed:
			name, i = f.word(i)
			i = f.skipGenerics(i) - 1
		}
	}
	return "", 0
}

// providedRows reads what a data provider yields or returns.
func (f *testFinder) providedRows(provider *Node, hops int) table {
	var yielded, returned table
	walk(provider.Children, func(n *Node) bool {
		switch word, end := f.word(n.head); word {
		case "yield":
			if next := f.skipSpace(end); f.has(next, "from ") {
				yielded = append(yielded, f.rowsAt(f.skipSpace(next+len("from")), hops+1)...)
			} else {
				yielded = append(yielded, f.row(extent{n.head, f.end(n)}))
			}
		case "return":
			returned = f.rowsAt(f.skipSpace(end), hops)
		}
		return true
	})
	if yielded != nil {
		return yielded
	}
	if equals := strings.IndexByte(f.code[provider.head:f.end(provider)], '='); returned == nil && equals >= 0 {
		value := provider.head + equals + 1
		if f.at(value) == '>' {
			value++
		}
		return f.rowsAt(f.skipSpace(value), hops)
	}
	return returned
}

// loopTable is the list that a loop runs over, or nil.
func (f *testFinder) loopTable(n *Node) table {
	header := extent{n.head, f.end(n)}
	if word, _ := f.word(n.head); word == "for" || word == "foreach" {
		header.to = f.starts[f.lineAt(n.head)]
		for _, keyword := range []string{"range", "of", "in"} {
			if i := f.findWord(keyword, header); i >= 0 {
				return f.rowsAt(f.skipSpace(i+len(keyword)), 0)
			}
		}
		return nil
	}
	code := f.code[header.from:header.to]
	if !strings.Contains(code, ".forEach") && !strings.Contains(code, ".each") {
		return nil
	}
	start := n.head
	if f.at(start) == ';' {
		start++
	}
	name, end := f.dotted(start)
	if strings.HasSuffix(name, ".forEach") {
		return f.rowsOf(strings.TrimSuffix(name, ".forEach"), end, 1)
	}
	return f.rowsAt(start, 0)
}

// loopsWithin finds the table that a test runs through with no subtests: a
// Go loop over cases, or a Python loop with subTest.
func (f *testFinder) loopsWithin(test *Node) []table {
	isTableLoop := f.lang.tests.isTableLoop
	if isTableLoop == nil {
		return nil
	}
	var rows table
	for _, n := range test.Children {
		if word, _ := f.word(n.head); word != "for" || n.Kind != Block {
			continue
		}
		if isTableLoop(f.code[n.head:f.end(n)]) {
			rows = append(rows, f.loopTable(n)...)
		}
	}
	return []table{rows}
}
