package outline

import (
	"cmp"
	"slices"
	"strings"
)

// A source is a file's text beside its masked code. Offsets fit both.
type source struct {
	lang       *language
	text, code string
	// starts holds the offset of each line, then the length of the text.
	starts []int
	// pairs are the brackets, by the offset of the opening one.
	pairs    []pair
	lines    []lineShape
	comments []bool
	branches map[*Node][]int
}

type pair struct{ open, close int }

// A lineShape says how a line stands among the brackets.
type lineShape struct {
	// inside is the innermost pair that is open at the start of the line, and
	// closes the outermost such pair that ends on it. Both are -1 for none.
	inside, closes int
}

// scan masks a file and pairs its brackets.
func scan(lang *language, lines []string) *source {
	s := &source{
		lang:     lang,
		starts:   make([]int, len(lines)+1),
		lines:    make([]lineShape, len(lines)),
		comments: make([]bool, len(lines)),
	}
	for i, line := range lines {
		s.starts[i+1] = s.starts[i] + len(line) + 1
	}
	var text strings.Builder
	text.Grow(s.starts[len(lines)])
	for _, line := range lines {
		text.WriteString(line)
		text.WriteByte('\n')
	}
	s.text = text.String()
	s.code = mask(lang, s.text)
	s.pairBrackets()
	return s
}

func (s *source) pairBrackets() {
	open := []int{-1}
	s.pairs = make([]pair, 0, len(s.lines))
	for n := range s.lines {
		if s.startsTopLevel(s.starts[n]) {
			for _, unclosed := range open[1:] {
				s.pairs[unclosed].close = s.starts[n] - 1
			}
			open = open[:1]
		}
		shape := lineShape{inside: open[len(open)-1], closes: -1}
		s.lines[n] = shape
		if s.lang.layout.indentOnly {
			continue
		}
		start := s.starts[n]
		for column, c := range []byte(s.code[start:s.starts[n+1]]) {
			if !isBracket[c] {
				continue
			}
			if isOpener(c) {
				open = append(open, len(s.pairs))
				s.pairs = append(s.pairs, pair{start + column, len(s.code) - 1})
				continue
			}
			for keep := s.matching(open, c); len(open) > keep; open = open[:len(open)-1] {
				closed := open[len(open)-1]
				s.pairs[closed].close = start + column
				if s.pairs[closed].open < start {
					shape.closes = closed
				}
			}
		}
		s.lines[n] = shape
	}
}

// startsTopLevel reports whether a line can only stand outside all brackets. Open
// brackets are closed there, so that one too many spoils a single declaration.
func (s *source) startsTopLevel(start int) bool {
	return s.hasAny(start, s.lang.layout.topLevelPrefixes)
}

// matching finds the closer's partner on the stack. It looks past a few
// brackets that were never closed; a stray closer closes nothing.
func (s *source) matching(open []int, closer byte) int {
	for i := len(open) - 1; i > 0 && i >= len(open)-4; i-- {
		c := s.code[s.pairs[open[i]].open]
		if closerOf(c) == closer {
			return i
		}
		if c == '{' {
			break
		}
	}
	return len(open)
}

// closing is the offset of the partner of the bracket at open.
func (s *source) closing(open int) int {
	i, found := slices.BinarySearchFunc(s.pairs, open, func(p pair, at int) int { return cmp.Compare(p.open, at) })
	if found {
		return s.pairs[i].close
	}
	return open
}

// lineAt is the number of the line that holds an offset, counted from 1.
func (s *source) lineAt(offset int) int {
	line, _ := slices.BinarySearch(s.starts, offset+1)
	return min(line, len(s.lines))
}

func (s *source) start(n *Node) int { return s.starts[n.First-1] }

func (s *source) end(n *Node) int { return s.starts[n.Last] }

// at is the byte of the masked code at i, or 0 if i is out of range.
func (s *source) at(i int) byte {
	if i < 0 || i >= len(s.code) {
		return 0
	}
	return s.code[i]
}

func (s *source) has(i int, prefix string) bool {
	return i <= len(s.code) && strings.HasPrefix(s.code[i:], prefix)
}

func (s *source) hasAny(i int, prefixes []string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return s.has(i, prefix) })
}

func (s *source) skipSpace(i int) int {
	for isSpace(s.at(i)) {
		i++
	}
	return i
}

// word reads the identifier at i, which may be empty.
func (s *source) word(i int) (word string, end int) {
	for end = i; isWordByte(s.at(end)); {
		end++
	}
	if end == i {
		return "", i
	}
	return s.code[i:end], end
}

// dotted reads a name with its qualifiers: it.each, tokio::test.
func (s *source) dotted(i int) (name string, end int) {
	_, end = s.word(i)
	for end > i {
		next := end + 1
		if s.has(end, "::") {
			next++
		} else if c := s.at(end); c != '.' && c != '\\' {
			break
		}
		if !isWordByte(s.at(next)) {
			break
		}
		_, end = s.word(next)
	}
	if end == i {
		return "", i
	}
	return s.code[i:end], end
}

// lastPart is a name without its qualifiers.
func lastPart(name string) string { return name[strings.LastIndexAny(name, `.:\`)+1:] }

// skipGenerics steps over <T, List<U>>, if that is at i.
func (s *source) skipGenerics(i int) int {
	if s.at(i) != '<' {
		return i
	}
	for j, depth := i, 0; j < min(i+300, len(s.code)); j++ {
		if c := s.code[j]; c == '<' {
			depth++
		} else if c == '>' && s.code[j-1] != '=' && s.code[j-1] != '-' {
			depth--
			if depth == 0 {
				return j + 1
			}
		}
	}
	return i
}

// literal reads the string at i, less its quote marks.
func (s *source) literal(i int) (content string, end int, ok bool) {
	if s.at(i) != literalStart {
		return "", i, false
	}
	for end = i + 1; s.at(end) == filler || s.at(end) == '\n'; {
		end++
	}
	quoted := strings.TrimRight(s.text[i:end], "\n")
	mark := quoted[:1]
	content = strings.TrimLeft(quoted, mark)
	content = strings.TrimSuffix(content, quoted[:len(quoted)-len(content)])
	return strings.ReplaceAll(content, `\`+mark, mark), i + len(quoted), true
}

// An extent is a run of offsets; to is past its end.
type extent struct{ from, to int }

// elements splits what is between the bracket at open and its partner at commas.
func (s *source) elements(open int) []extent {
	var all []extent
	end := s.closing(open)
	for i := s.skipSpace(open + 1); i < end; i = s.skipSpace(i + 1) {
		element := extent{i, i}
		for ; i < end && s.code[i] != ','; i++ {
			if isOpener(s.code[i]) {
				i = s.closing(i)
			} else if s.code[i] == '<' && isWordByte(s.code[i-1]) {
				i = max(i, s.skipGenerics(i)-1)
			}
			if !isSpace(s.code[i]) {
				element.to = i + 1
			}
		}
		if element.to > element.from {
			all = append(all, element)
		}
	}
	return all
}

// findWord is the offset of the first whole occurrence of word in the code, or -1.
func (s *source) findWord(word string, within extent) int {
	for i := within.from; word != "" && i < within.to; i += len(word) {
		next := strings.Index(s.code[i:within.to], word)
		if next < 0 {
			break
		}
		i += next
		if !isWordByte(s.at(i-1)) && !isWordByte(s.at(i+len(word))) {
			return i
		}
	}
	return -1
}
