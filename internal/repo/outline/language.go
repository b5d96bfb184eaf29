package outline

import (
	"path"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/scoring"
)

// languages is the table of programming languages. To add one, describe it in a
// lang_*.go file, list it here, and add a sample to testdata/languages.txtar.
var languages = []*language{
	&cFamily,
	&csharp,
	&dart,
	&golang,
	&java,
	&javascript,
	&kotlin,
	&php,
	&python,
	&ruby,
	&rust,
}

// A language holds all that differs between programming languages, in one group of
// rules for each pass over a file. The passes read these rules and never ask which
// language they have. A rule's zero value means that the language lacks the feature,
// so a new rule or group changes only the languages that use it.
type language struct {
	// extensions are in lower case, with their dot.
	extensions   []string
	lexical      lexicalRules
	layout       layoutRules
	annotations  annotationRules
	declarations declarationRules
	tests        testRules
	evidence     evidenceRules
	naming       Naming
}

// lexicalRules say where comments and literals start and end. See mask.go.
type lexicalRules struct {
	slashComments  bool // both // and /* */
	nestedComments bool // /* /* */ */
	hashComments   bool // # to the end of the line
	// blockCommentStart and blockCommentEnd count only at the start of a line.
	blockCommentStart, blockCommentEnd string

	tripleQuotes       string // the quote marks that may be tripled
	multilineStrings   bool   // an ordinary string may hold a line break
	heredocEndsMidLine bool   // code may follow a heredoc's terminator
	callsWithoutParens bool   // it "adds" do

	// literalAt replaces [masker.commonLiteral], in a language with more kinds of literal.
	literalAt func(m *masker, i int) (body int, q quoting)
}

// layoutRules say how lines join into statements and blocks. See nest.go.
type layoutRules struct {
	indentOnly      bool // not a program: brackets, quotes and comments mean nothing
	braces          bool // blocks are in braces
	braceOnSameLine bool // a { at the start of a line never continues the line before
	whereClauses    bool // a function's body may follow bounds that end in a comma
	symbols         bool // a : at the start of a line begins a value, and is no operator
	blockParameters bool // a | at the end of a line closes parameters, and is no operator
	endKeywords     bool // a word such as "end" closes a block

	// branchKeywords continue a block at its own indentation, where there are no braces.
	branchKeywords []string
	// topLevelPrefixes start lines that are never inside brackets.
	topLevelPrefixes []string
}

// annotationRules say how decorators and attributes are written. See annotation.go.
type annotationRules struct {
	at          bool // @Name
	hashBracket bool // #[name]
	bracket     bool // [Name]
}

// declarationRules say how functions and types are declared. See names.go.
type declarationRules struct {
	functionKeywords []string

	bareMethods         bool // a method needs no keyword: void run() {
	dottedNamesAreCalls bool // a.b() { is never a method
	colonOnlyForBase    bool // a : after the parameters starts base(…) or this(…), never a result type
	assignedFunctions   bool // const f = () => {
	receivers           bool // func (s *Server) Start()
	properties          bool // int Size { get; }
	getters             bool // int get size
	operatorKeyword     bool // operator +(…)
	operatorNames       bool // def ==(other)
	tupleResults        bool // (int, int) Size()
	explicitInterfaces  bool // IList<T>.Add(…)
	docstrings          bool // a string that stands alone is a comment
}

// testRules say how the language's frameworks declare tests. Any function may be nil.
type testRules struct {
	// fileSuffix, if set, ends the name of every file whose tests run.
	fileSuffix string
	// inlineExtensions are those of files whose tests may stand beside the code.
	inlineExtensions []string

	// isTestFunction is nil in a language whose tests are not looked for. See tests.go.
	isTestFunction func(f *testFinder, n *Node, around testScope) bool
	// isTestModule recognizes a group that counts even if it holds no test.
	isTestModule func(f *testFinder, n *Node) bool
	// isSkipped recognizes the marks of a skipped test that skipped.go does not know.
	isSkipped func(f *testFinder, n *Node) bool

	// callKind is Case or Group for a call that declares one, and otherwise Statement. See calls.go.
	callKind func(name string, around testScope) Kind
	// subtests is set if some calls declare a test only inside another test.
	subtests bool
	// rawTitles is set if a title may be written r"…".
	rawTitles bool
	// stringTest reads a test that starts with its title, which ends at the offset.
	stringTest func(f *testFinder, title string, end int) (call, bool)
	// readModifiers steps over what stands between a call's name and its arguments.
	readModifiers func(f *testFinder, c *call, modifier string, i int) int
	// hasBody replaces [testFinder.hasBodyArgument].
	hasBody func(f *testFinder, n *Node, name string, open int) bool

	// callTables reads the tables of cases that a call carries.
	callTables func(f *testFinder, name string, open int) []table
	// commentRows reads the cases that the comment above a test gives it. See parameters.go.
	commentRows func(f *testFinder, n *Node) table
	// valuesAttribute starts an attribute that lists the values of one parameter.
	valuesAttribute string
	// listAt reads a list in a form of the language's own, if one is at i. See tables.go.
	listAt func(f *testFinder, i int) (rows table, ok bool)
	// isTableLoop recognizes, by its code, a loop that runs one test's cases.
	isTableLoop func(loop string) bool
}

// plainText is any other file. It is nested by indentation alone.
var plainText = language{layout: layoutRules{indentOnly: true, endKeywords: true}}

func languageOf(name string) *language {
	extension := strings.ToLower(path.Ext(name))
	for _, lang := range languages {
		if slices.Contains(lang.extensions, extension) {
			return lang
		}
	}
	return &plainText
}

// IsProgram reports whether the file is in a programming language that has an
// outline of its own, rather than one by indentation.
func IsProgram(name string) bool { return !languageOf(name).layout.indentOnly }

// MayHoldTests reports whether a test runner would look in a file of this name and kind.
func MayHoldTests(name string, kind scoring.FileKind) bool {
	lang := languageOf(name)
	if lang.layout.indentOnly || !strings.HasSuffix(name, lang.tests.fileSuffix) {
		return false
	}
	inline := slices.Contains(lang.tests.inlineExtensions, path.Ext(name))
	return kind == scoring.TestFile || kind == scoring.CodeFile && inline
}
