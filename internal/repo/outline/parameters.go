package outline

import "strings"

// annotatedTables reads the cases that annotations give a test or its class.
// Stacked parametrize decorators and parameters' values multiply; all else adds up.
func (f *testFinder) annotatedTables(n *Node) []table {
	var tables []table
	var rows table
	for _, a := range f.annotations(n) {
		arguments := []stretch{}
		if a.arguments > 0 {
			arguments = f.elements(a.arguments)
		}
		name := lastPart(a.name)
		switch {
		case name == "parametrize" && len(arguments) > 1:
			tables = append(tables, f.rowsAt(f.valueOf(arguments[1]), 0))
		case strings.HasPrefix(a.name, "case::"):
			rows = append(rows, f.row(a.stretch))
		default:
			rows = append(rows, f.sourceRows(n, a, arguments)...)
		}
	}
	if f.lang == php {
		rows = append(rows, f.documentedRows(n)...)
	}
	if f.lang == rust && n.Kind == Function {
		tables = append(tables, f.valueLists(n, "#[values")...)
	}
	if f.lang == csharp && n.Kind == Function {
		tables = append(tables, f.valueLists(n, "[Values")...)
	}
	return append(tables, rows)
}

func (f *testFinder) sourceRows(n *Node, a annotation, arguments []stretch) table {
	switch lastPart(a.name) {
	case "InlineData", "TestCase", "DataRow", "TestWith", "case", "test_case", "NullSource", "EmptySource":
		return table{f.row(a.stretch)}
	case "NullAndEmptySource":
		return table{f.row(a.stretch), f.row(a.stretch)}
	case "MethodSource", "MemberData", "TestCaseSource", "DynamicData", "DataProvider":
		if len(arguments) == 0 {
			return f.rowsOf(n.Name, 0, 0)
		}
		return f.rowsOf(f.providerName(f.valueOf(arguments[0])), n.head, 0)
	case "ValueSource", "CsvSource", "EnumSource":
		return f.listedValues(arguments)
	case "expand":
		if len(arguments) > 0 {
			return f.rowsAt(arguments[0].from, 0)
		}
	case "Test":
		for _, argument := range arguments {
			if key, _ := f.word(argument.from); key == "dataProvider" {
				return f.rowsOf(f.providerName(f.valueOf(argument)), n.head, 0)
			}
		}
	}
	return nil
}

// valueOf skips the key of a named argument.
func (f *testFinder) valueOf(argument stretch) int {
	key, end := f.word(argument.from)
	if next := f.skipSpace(end); key != "" && f.at(next) == '=' {
		return f.skipSpace(next + 1)
	}
	return argument.from
}

func (f *testFinder) providerName(i int) string {
	if f.has(i, "nameof(") {
		name, _ := f.dotted(i + len("nameof("))
		return lastPart(name)
	}
	name, _, _ := f.literal(i)
	return name
}

// listedValues reads JUnit's sources: an array, a text block, or Kotlin's bare strings.
func (f *testFinder) listedValues(arguments []stretch) table {
	var rows table
	for _, argument := range arguments {
		key, _ := f.word(argument.from)
		value := f.valueOf(argument)
		switch {
		case key == "nullValues":
		case key == "textBlock":
			return f.textRows(stretch{value, argument.to})
		case isOpener(f.at(value)):
			return f.rowsIn(value)
		case key == "":
			rows = append(rows, f.row(argument))
		}
	}
	return rows
}

func (f *testFinder) documentedRows(n *Node) table {
	var rows table
	words := strings.Fields(f.doc(n))
	for i, word := range words {
		if word == "@dataProvider" && i+1 < len(words) {
			rows = append(rows, f.rowsOf(strings.TrimSuffix(words[i+1], "()"), n.head, 0)...)
		}
	}
	// @testWith has a list on its own line and on each that follows.
	isListing := false
	for line := n.Doc; line < n.First; line++ {
		text, starts := strings.CutPrefix(strings.Trim(f.text[f.starts[line-1]:f.starts[line]], "/* \t\n"), "@testWith")
		text = strings.TrimSpace(text)
		if isListing = (isListing || starts) && strings.HasPrefix(text, "["); isListing {
			rows = append(rows, Row{line, line, text})
		}
	}
	return rows
}

// valueLists reads the values that rstest and NUnit give the parameters.
func (f *testFinder) valueLists(n *Node, mark string) []table {
	var tables []table
	for i := n.head; ; {
		next := strings.Index(f.code[i:f.end(n)], mark+"(")
		if next < 0 {
			return tables
		}
		i += next + len(mark)
		tables = append(tables, f.rowsIn(i))
	}
}
