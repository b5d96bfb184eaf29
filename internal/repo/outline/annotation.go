package outline

import "strings"

// An annotation is a decorator or an attribute.
type annotation struct {
	name string // with its qualifiers
	// arguments is the offset of its bracket, or 0.
	arguments int
	extent
}

// annotationEnd is the offset past the annotation at i, or i.
func (s *source) annotationEnd(i int) int {
	switch c := s.at(i); {
	case c == '@' && s.lang.annotations.at:
		name, end := s.dotted(i + 1)
		if name == "" || name == "interface" {
			return i
		}
		if s.at(end) == '(' {
			end = s.closing(end) + 1
		}
		return end
	case c == '#' && s.at(i+1) == '[' && s.lang.annotations.hashBracket:
		return s.closing(i+1) + 1
	case c == '[' && s.lang.annotations.bracket:
		end := s.closing(i) + 1
		if next := s.at(s.skipSpace(end)); next == '[' || isWordByte(next) {
			return end
		}
	}
	return i
}

func (s *source) skipAnnotations(i int) int {
	for end := s.annotationEnd(i); end > i; end = s.annotationEnd(i) {
		i = s.skipSpace(end)
	}
	return i
}

func (s *source) annotations(n *Node) []annotation {
	var all []annotation
	for i := s.skipSpace(s.start(n)); i < n.head; i = s.skipSpace(s.annotationEnd(i)) {
		parts := []extent{{i + 1, s.annotationEnd(i)}}
		if s.code[i] != '@' {
			parts = s.elements(i + strings.IndexByte(s.code[i:], '['))
		}
		for _, part := range parts {
			name, end := s.dotted(part.from)
			if s.at(end) != '(' {
				end = 0
			}
			all = append(all, annotation{name, end, part})
		}
	}
	return all
}
