package contract

import (
	"strconv"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
)

// A valueKind is the type of a value, in words that follow "must be" in a message.
type valueKind string

const (
	textKind   valueKind = "text"
	numberKind valueKind = "a number without quotes, such as 1 or 0.5"
	boolKind   valueKind = "true or false"
	listKind   valueKind = "a list"
)

// A field is the value of one key, with its line in the file.
type field struct {
	line   int
	kind   valueKind
	text   string
	number float64
	items  []*mapping
}

// A mapping is the frontmatter, or one item of a list in it.
type mapping struct {
	first, last int
	fields      map[string]*field
}

var (
	keyLine = text.Pattern(`^(-\s+)?([A-Za-z][\w-]*):(.*)$`)
	numeral = text.Pattern(`^-?\d+(\.\d+)?$`)
)

// parseFrontmatter goes line by line: contracts hold values that YAML would
// reject or cut short.
func parseFrontmatter(front string) *mapping {
	top := &mapping{first: 1, fields: map[string]*field{}}
	var list *field
	for i, line := range strings.Split(front, "\n") {
		number := i + 2 // Line 1 is the opening "---".
		trimmed := strings.TrimLeftFunc(line, isSpace)
		match := keyLine().FindStringSubmatch(trimmed)
		if match == nil {
			continue
		}
		startsItem, key, written := match[1] != "", match[2], strings.TrimFunc(match[3], isSpace)
		value := scalar(written, number)
		switch {
		case !startsItem && trimmed == line:
			top.fields[key] = value
			list = nil
			if written == "" {
				value.kind = listKind
				list = value
			}
		case list == nil:
		case startsItem:
			item := &mapping{first: number, last: number, fields: map[string]*field{key: value}}
			list.items = append(list.items, item)
		case len(list.items) > 0:
			item := list.items[len(list.items)-1]
			item.fields[key] = value
			item.last = number
		}
	}
	return top
}

func scalar(written string, line int) *field {
	switch {
	case written == "true", written == "false":
		return &field{line: line, kind: boolKind}
	case numeral().MatchString(written):
		number, _ := strconv.ParseFloat(written, 64)
		return &field{line: line, kind: numberKind, number: number}
	}
	if strings.IndexAny(written, `"'`) == 0 {
		written = written[1:]
	}
	if strings.HasSuffix(written, `"`) || strings.HasSuffix(written, "'") {
		written = written[:len(written)-1]
	}
	return &field{line: line, kind: textKind, text: written}
}
