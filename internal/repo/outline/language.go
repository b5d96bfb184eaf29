package outline

import (
	"path"
	"strings"
)

type language uint8

const (
	plain language = iota // nested by indentation alone
	markdown
	python
	ruby
	golang
	script // JavaScript and TypeScript
	java
	kotlin
	csharp
	rust
	php
	dart
	curly // any other language with C's comments and braces
)

func languageOf(name string) language {
	switch strings.ToLower(path.Ext(name)) {
	case ".md", ".markdown", ".mdx", ".mdc":
		return markdown
	case ".py", ".pyi":
		return python
	case ".rb", ".rake", ".gemspec":
		return ruby
	case ".go":
		return golang
	case ".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".vue", ".svelte":
		return script
	case ".java", ".groovy":
		return java
	case ".kt", ".kts", ".scala":
		return kotlin
	case ".cs":
		return csharp
	case ".rs":
		return rust
	case ".php":
		return php
	case ".dart":
		return dart
	case ".c", ".h", ".cc", ".cpp", ".hpp", ".swift", ".proto":
		return curly
	default:
		return plain
	}
}

// IsProgram reports whether the file is in a programming language that has an
// outline of its own, rather than one by indentation.
func IsProgram(name string) bool { return languageOf(name) > markdown }

func (l language) hasBraces() bool { return l >= golang }

func (l language) hasHashComments() bool { return l == python || l == ruby || l == php }

func (l language) nestsComments() bool { return l == rust || l == kotlin || l == dart }

func (l language) hasTripleQuotes(quote byte) bool {
	return l == python || l == dart || quote == '"' && (l == java || l == kotlin || l == csharp || l == curly)
}

// spansLines reports whether an ordinary string may hold a line break.
func (l language) spansLines() bool { return l == rust || l == php || l == ruby }

var wordBytes = func() (table [256]bool) {
	for c := range table {
		table[c] = c|0x20 >= 'a' && c|0x20 <= 'z' || c >= '0' && c <= '9' || c == '_' || c == '$' || c >= 0x80
	}
	return table
}()

func isWordByte(c byte) bool { return wordBytes[c] }

func isSpace(c byte) bool { return c == ' ' || c == '\t' || c == '\n' || c == '\r' }

// isBracket is a table because a pass over every byte asks it.
var isBracket = [256]bool{'(': true, ')': true, '[': true, ']': true, '{': true, '}': true}

func isOpener(c byte) bool { return c == '(' || c == '[' || c == '{' }

func isCloser(c byte) bool { return c == ')' || c == ']' || c == '}' }

func closerOf(c byte) byte {
	switch c {
	case '(':
		return ')'
	case '[', '{', '<':
		return c + 2
	default:
		return c
	}
}
