package outline

import "strings"

// annotatedTables reads the cases that annotations give a test or its class.
// Stacked parametrize decorators and parameters' values multiply; all else adds up.
func (f *testFinder) annotatedTables(n *Node) []table {
	var tables []table
	var rows table
	for _, a := range f.annotations(n) {
		arguments := []extent{}
		if a.arguments > 0 {
			arguments = f.elements(a.arguments)
		}
		name := lastPart(a.name)
		switch {
		case name == "parametrize" && len(arguments) > 1:
			tables = append(tables, f.rowsAt(f.valueOf(arguments[1]), 0))
		case strings.HasPrefix(a.name, "case::"):
			rows = append(rows, f.row(a.extent))
		default:
			rows = append(rows, f.sourceRows(n, a, arguments)...)
		}
	}
	rules := &f.lang.tests
	if rules.commentRows != nil {
		rows = append(rows, rules.commentRows(f, n)...)
	}
	if rules.valuesAttribute != "" && n.Kind == Function {
		tables = append(tables, f.valueLists(n, rules.valuesAttribute)...)
	}
	return append(tables, rows)
}

// sourceRows reads the cases that one annotation lists, or the data provider that it names.
func (f *testFinder) sourceRows(n *Node, a annotation, arguments []extent) table {
	switch lastPart(a.name) {
	case "InlineData", "TestCase", "DataRow", "TestWith", "case", "test_case", "NullSource", "EmptySource":
		return table{f.row(a.extent)}
	case "NullAndEmptySource":
		return table{f.row(a.extent), f.row(a.extent)}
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
func (f *testFinder) valueOf(argument extent) int {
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
func (f *testFinder) listedValues(arguments []extent) table {
	var rows table
	for _, argument := range arguments {
		key, _ := f.word(argument.from)
		value := f.valueOf(argument)
		switch {
		case key == "nullValues":
		case key == "textBlock":
			return f.textRows(extent{value, argument.to})
		case isOpener(f.at(value)):
			return f.rowsIn(value)
		case key == "":
			rows = append(rows, f.row(argument))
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
