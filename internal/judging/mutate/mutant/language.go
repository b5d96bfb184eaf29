package mutant

import (
	"embed"
	"path"
	"strings"
)

// helpers holds, for each language, the function that gives another value of the same type.
//
//go:embed helpers/*.txt
var helpers embed.FS

// A language says how changes are written. The zero value gets only those that suit any language.
type language struct {
	// another is the helper's name, and helperFile its source.
	another, helperFile string
	// never wraps a statement so that it does not run. Its variables stay in use, so the file still builds.
	never string
	// neverSpansLines is set if never may go before a statement of several lines.
	neverSpansLines bool
	// no is the false value, and not negates a condition in brackets.
	no, not string
	// keepsCondition is set where a variable that is not used is an error.
	keepsCondition bool
	// stringQuotes are the marks that start a string, as opposed to a character.
	stringQuotes string

	shorthandFields  bool // {name} means {name: name}
	keywordArguments bool // f(name=value)
	tailExpressions  bool // a block's last expression is its value
	multipleResults  bool // return a, b
	untypedNull      bool // the helper cannot be given the null value
	runsTopDown      bool // the helper is not yet defined outside a function
}

func languageOf(name string) language {
	braces := language{never: "if (false) %s", neverSpansLines: true, no: "false", not: "!", stringQuotes: `"`}
	switch strings.ToLower(path.Ext(name)) {
	case ".go":
		return language{
			another: "anotherValue", helperFile: "go", never: "if false { %s }", no: "false", not: "!",
			keepsCondition: true, stringQuotes: "\"`", multipleResults: true, untypedNull: true,
		}
	case ".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts":
		braces.another, braces.helperFile = "anotherValue", "javascript"
		braces.stringQuotes, braces.shorthandFields = "\"'`", true
		return braces
	case ".py":
		return language{
			another: "another_value", helperFile: "python", never: "if False: %s", neverSpansLines: true,
			no: "False", not: "not ", stringQuotes: `"'`, keywordArguments: true, runsTopDown: true,
		}
	case ".rs":
		return language{
			another: "another_value", helperFile: "rust", never: "if false { %s }", no: "false", not: "!",
			keepsCondition: true, stringQuotes: `"`, shorthandFields: true, tailExpressions: true, untypedNull: true,
		}
	case ".java":
		braces.another, braces.helperFile = "AnotherValue.of", "java"
		braces.keepsCondition, braces.untypedNull = true, true
		return braces
	case ".c", ".h", ".cc", ".cpp", ".hpp", ".cs", ".kt":
		return braces
	case ".php", ".dart":
		braces.stringQuotes = `"'`
		return braces
	case ".rb":
		return language{never: "%s if false", no: "false", not: "!", stringQuotes: `"'`}
	default:
		return language{stringQuotes: `"'`}
	}
}

func (l language) helper() []byte {
	source, _ := helpers.ReadFile("helpers/" + l.helperFile + ".txt") // It is built in.
	return source
}
