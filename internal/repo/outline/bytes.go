package outline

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
