package outline

import (
	"slices"
	"strings"
)

// maxHeader is how far into a statement its name is looked for.
const maxHeader = 240

// name gives each node its kind and, if it declares something, its name.
func (s *source) name(nodes []*Node) {
	for _, n := range nodes {
		if len(n.Children) > 0 {
			n.Kind = Block
		}
		switch {
		case s.isDocstring(n):
			for line := n.First; line <= n.Last; line++ {
				s.comments[line-1] = true
			}
		case !s.lang.layout.indentOnly:
			s.nameDeclaration(n)
		case n.Kind == Block:
			n.Label = clip(strings.TrimRight(s.text[n.head:s.starts[n.First]], " \t\n:{[("))
		}
		s.name(n.Children)
	}
}

func (s *source) isDocstring(n *Node) bool {
	if !s.lang.declarations.docstrings || s.at(n.head) != literalStart || s.lines[n.First-1].inside >= 0 {
		return false
	}
	return strings.HasPrefix(s.text[n.head:], `"""`) || strings.HasPrefix(s.text[n.head:], "'''")
}

// clip makes a label of text: one line, and not too long.
func clip(text string) string {
	const longest = 160
	if len(text) > longest {
		text = strings.ToValidUTF8(text[:longest], "") + "…"
	}
	return strings.Join(strings.Fields(text), " ")
}

func (n *Node) declare(kind Kind, keyword, name string) {
	if name != "" {
		n.Kind, n.Name, n.Label = kind, name, keyword+" "+name
	}
}

// nameDeclaration reads the words that lead a statement, up to its first punctuation.
func (s *source) nameDeclaration(n *Node) {
	limit := min(s.end(n), n.head+maxHeader)
	if !s.lang.layout.braces {
		limit = min(limit, s.starts[s.lineAt(n.head)]) // what follows a bare `private` or `do` is its body
	}
	rules := &s.lang.declarations
	name, words := "", 0
	for i := n.head; i < limit; words++ {
		word, end := s.dotted(i)
		next := s.skipSpace(s.skipGenerics(end))
		switch {
		case startsStatement(word, name, words):
			return
		case word == "operator" && rules.operatorKeyword && words > 0 && s.at(next) != ';':
			symbol, _, _ := strings.Cut(s.code[end:limit], "(")
			n.declare(Function, word, strings.TrimSpace(symbol))
			return
		case s.startsFunction(word, next):
			n.declare(Function, word, s.functionName(next))
			return
		case isTypeKeyword(word) && isWordByte(s.at(next)) && s.nameType(n, word, next):
			return
		case word == "pub" && s.at(next) == '(':
			next = s.skipSpace(s.closing(next) + 1)
		case word == "" && mayPrecedeResult(name, words) && s.isTupleType(i):
			next = s.skipSpace(s.closing(i) + 1)
		case word == "" && rules.explicitInterfaces && s.has(max(0, i-1), ">."):
			next = i + 1
		case word == "get" && rules.getters && isWordByte(s.at(next)):
			getter, _ := s.word(next)
			n.declare(Function, word, getter)
			return
		case word == "" && s.skipGenerics(i) > i:
		case word == "" && s.isTypePunctuation(i):
			next = s.skipSpace(max(i, s.closing(i)) + 1)
		case word == "":
			s.nameByShape(n, name, words, i)
			return
		default:
			name = word
		}
		i = next
	}
}

// startsStatement reports whether a word shows that its line declares nothing.
// The word follows that many others, of which previous is the last.
func startsStatement(word, previous string, words int) bool {
	if words == 0 {
		return isControl(word)
	}
	return word == "when" || word == "new" && !isModifier(previous)
}

// mayPrecedeResult reports whether a result type may follow the words read so far.
func mayPrecedeResult(previous string, words int) bool {
	return words == 0 || isModifier(previous) || previous == "Function"
}

// isTypePunctuation reports whether [], ?, * or # is at i. A name may still follow those.
func (s *source) isTypePunctuation(i int) bool {
	return s.has(i, "[]") || strings.IndexByte("?*#", s.at(i)) >= 0
}

func isControl(word string) bool {
	switch word {
	case "if", "else", "elif", "for", "foreach", "while", "switch", "case", "catch", "try", "return", "throw",
		"new", "await", "using", "lock", "synchronized", "when", "match", "with", "import", "from", "defer", "go",
		"yield", "assert", "raise", "use":
		return true
	}
	return false
}

func isModifier(word string) bool {
	switch word {
	case "public", "private", "protected", "internal", "static", "override", "virtual", "abstract", "async":
		return true
	}
	return false
}

// isTupleType tells the result of `(int, int) Size()` from a list of parameters.
func (s *source) isTupleType(i int) bool {
	next := s.at(s.skipSpace(s.closing(i) + 1))
	return s.lang.declarations.tupleResults && s.at(i) == '(' && (isWordByte(next) || next == '?')
}

// startsFunction reports whether a word is the keyword of a function, and not
// a key or a variable that is spelt like it. What follows the word is at next.
func (s *source) startsFunction(word string, next int) bool {
	rules := &s.lang.declarations
	if !slices.Contains(rules.functionKeywords, word) || s.at(next) == ':' {
		return false
	}
	return s.at(next) != '=' || rules.operatorNames
}

func isTypeKeyword(word string) bool {
	switch word {
	case "class", "interface", "struct", "enum", "trait", "impl", "mod", "module", "object", "namespace",
		"record", "type", "mixin", "extension":
		return true
	}
	return false
}

// nameType declares the type whose name is at i, and reports whether there is one.
func (s *source) nameType(n *Node, keyword string, i int) bool {
	name, end := s.dotted(i)
	if isTypeKeyword(name) || slices.Contains([]string{"if", "unless", "in"}, name) {
		return false
	}
	if next := s.skipSpace(s.skipGenerics(end)); keyword == "impl" && s.has(next, "for ") {
		name, _ = s.dotted(s.skipSpace(next + len("for")))
	}
	n.declare(Type, keyword, name)
	return true
}

// functionName reads the name that follows a function's keyword.
func (s *source) functionName(i int) string {
	if s.at(i) == '(' && s.lang.declarations.receivers {
		i = s.skipSpace(s.closing(i) + 1)
		if _, end := s.word(i); s.at(end) != '(' {
			return "" // a function literal and its result
		}
	}
	if s.at(i) == '*' || s.at(i) == '&' {
		i++
	}
	i = s.skipSpace(s.skipGenerics(i))
	if title, _, ok := s.literal(i); ok {
		return title
	}
	name, end := s.dotted(i)
	if name == "" && s.lang.declarations.operatorNames {
		operator, _, _ := strings.Cut(s.code[i:s.starts[s.lineAt(i)]], "(")
		return strings.TrimSpace(operator)
	}
	end = s.skipGenerics(end)
	if s.at(end) == '.' {
		name, _ = s.word(end + 1)
	}
	return lastPart(name)
}

// nameByShape names what has no keyword: methods, functions that are assigned,
// and calls with a title, such as routes. The punctuation after name is at i.
func (s *source) nameByShape(n *Node, name string, words, i int) {
	switch c := s.at(i); {
	case name == "", isInitializer(name):
	case c == '(' && s.isMethod(n, name, words, i):
		n.declare(Function, "func", lastPart(name))
	case c == '(' && n.Kind == Block:
		if title, _, ok := s.literal(s.skipSpace(i + 1)); ok {
			n.declare(Block, lastPart(name), clip(title))
		}
	case words > 1 && s.isProperty(n, i):
		n.declare(Function, "property", lastPart(name))
	case (c == '=' || c == ':') && s.lang.declarations.assignedFunctions && s.isAssignedFunction(n, i):
		n.declare(Function, "func", lastPart(name))
	case c == '=' && n.Kind == Block && s.start(n) == n.head:
		n.Name, n.Label = name, name
	}
}

// isProperty reports whether what is at i is the body of a property of several lines.
func (s *source) isProperty(n *Node, i int) bool {
	if !s.lang.declarations.properties || n.Lines() <= 1 {
		return false
	}
	return s.at(i) == '{' && n.Kind == Block || s.has(i, "=>") && s.endsStatement(n)
}

// isMethod tells the declaration of a method from a call, by what follows the parameters at open.
func (s *source) isMethod(n *Node, name string, words, open int) bool {
	rules := &s.lang.declarations
	if !rules.bareMethods || rules.dottedNamesAreCalls && strings.Contains(name, ".") {
		return false
	}
	next := s.skipSpace(s.closing(open) + 1)
	if next >= s.end(n) {
		return false
	}
	word, _ := s.word(next)
	switch word {
	case "throws", "async", "sync", "where", "const":
		return true
	}
	if s.at(next) == ':' { // a result type, or a constructor's initializers
		initializer, _ := s.word(s.skipSpace(next + 1))
		return isInitializer(initializer) && words > 1 || n.Kind == Block && !rules.colonOnlyForBase
	}
	return s.at(next) == '{' || s.has(next, "=>") && words > 1
}

func isInitializer(word string) bool { return word == "base" || word == "this" || word == "super" }

// endsStatement tells a member with an arrow from an arm of a switch.
func (s *source) endsStatement(n *Node) bool {
	return strings.HasSuffix(strings.TrimSpace(s.code[n.head:s.end(n)]), ";")
}

// isAssignedFunction reports whether a function follows the = or : at i.
func (s *source) isAssignedFunction(n *Node, i int) bool {
	header := s.code[i:max(i, min(s.starts[s.lineAt(i)], i+maxHeader))]
	if equals := strings.Index(header, " = "); equals >= 0 && header[0] == ':' {
		i += equals + 1
	}
	// The function may be wrapped once: useCallback(() => …).
	for range 2 {
		i = s.skipSpace(i + 1)
		word, end := s.word(i)
		if word == "async" {
			i = s.skipSpace(end)
			word, end = s.word(i)
		}
		end = s.skipGenerics(end)
		if word == "function" || word != "" && s.has(s.skipSpace(end), "=>") {
			return true
		}
		if s.at(end) != '(' {
			return false
		}
		if word == "" {
			next := s.skipSpace(s.closing(end) + 1)
			return s.has(next, "=>") || s.at(next) == ':' && n.Kind == Block
		}
		i = end
	}
	return false
}
