package markdown

import (
	"slices"
	"strings"
)

// mask gives the lines with front matter, fences and comments blanked, and the
// fences. Nothing inside those can start a block.
func (d *Document) mask() (visible []string, fences []Block) {
	visible = slices.Clone(d.Lines)
	if d.FrontMatter.Line > 0 {
		clear(visible[d.FrontMatter.Line-1 : d.FrontMatter.Last])
	}
	comments := commentMasker{lines: visible}
	for i := 0; i < len(visible); i++ {
		if fence, ok := fenceAt(visible, i); ok {
			fences = append(fences, fence)
			clear(visible[i:fence.Last])
			i = fence.Last - 1
		} else if strings.Contains(visible[i], "<!--") {
			i = comments.strip(i)
		}
	}
	d.Comments = comments.found
	return visible, fences
}

func fenceAt(lines []string, start int) (Block, bool) {
	opening := strings.TrimLeft(lines[start], " \t>")
	fence := Block{Kind: Fence, Line: start + 1, Indent: indentOf(lines[start])}
	fence.Quoted = strings.Contains(lines[start][:len(lines[start])-len(opening)], ">")
	if strings.HasPrefix(opening, "- ") || strings.HasPrefix(opening, "* ") {
		opening = opening[2:]
	}
	if !strings.HasPrefix(opening, "```") && !strings.HasPrefix(opening, "~~~") {
		return fence, false
	}
	info := strings.TrimLeft(opening, opening[:1])
	mark := opening[:len(opening)-len(info)]
	if mark[0] == '`' && strings.Contains(info, "`") {
		return fence, false
	}
	fence.Marker = strings.TrimSpace(info)
	end := len(lines)
	fence.Last, fence.Unclosed = end, true
	for i := start + 1; i < len(lines); i++ {
		line := strings.TrimSpace(lines[i])
		if fence.Quoted {
			if !strings.HasPrefix(line, ">") {
				end, fence.Last, fence.Unclosed = i, i, false
				break
			}
			line = strings.TrimLeft(line, " \t>")
		}
		if strings.HasPrefix(line, mark) && strings.Trim(line, mark[:1]) == "" {
			end, fence.Last, fence.Unclosed = i, i+1, false
			break
		}
	}
	fence.Text = strings.Join(lines[start+1:end], "\n")
	return fence, true
}

type commentMasker struct {
	lines []string
	found []Comment
	// Up to this index, a comment opened in mid-line is known to stay open.
	openUntil int
}

// strip removes the comments that open on a line, and gives the index of the
// last line that it touched.
func (m *commentMasker) strip(i int) int {
	for {
		line := m.lines[i]
		kept, open := m.stripWithin(i)
		if open < 0 {
			m.lines[i] = kept
			return i
		}
		end, closed := m.closingLine(i, strings.TrimSpace(kept) == "")
		if end < 0 {
			m.lines[i] = kept + line[open:]
			return i
		}
		body := line[open+len("<!--"):] + "\n" + strings.Join(m.lines[i+1:min(end+1, len(m.lines))], "\n")
		body, rest, _ := strings.Cut(body, "-->")
		comment := Comment{Line: i + 1, Last: end + 1, Text: strings.TrimSpace(body), Unclosed: !closed}
		m.found = append(m.found, comment)
		clear(m.lines[i : end+1])
		m.lines[i] = kept
		if !closed {
			return end
		}
		i, m.lines[end] = end, rest
	}
}

// stripWithin gives a line less its whole comments, and where one is left open.
func (m *commentMasker) stripWithin(i int) (string, int) {
	line := m.lines[i]
	var kept strings.Builder
	spans := codeSpans(line)
	for at := 0; at < len(line); {
		next := at + 1
		switch {
		case spans[at] > 0:
			next = spans[at]
		case line[at] == '\\':
			next = min(at+2, len(line))
		case strings.HasPrefix(line[at:], "<!--"):
			body, _, closed := strings.Cut(line[at+len("<!--"):], "-->")
			if !closed {
				return kept.String(), at
			}
			m.found = append(m.found, Comment{Line: i + 1, Last: i + 1, Text: strings.TrimSpace(body)})
			at += len("<!---->") + len(body)
			continue
		}
		kept.WriteString(line[at:next])
		at = next
	}
	return kept.String(), -1
}

// closingLine gives -1 for a mark in mid-line that its paragraph does not
// close, since that is only text.
func (m *commentMasker) closingLine(start int, opensLine bool) (end int, closed bool) {
	if !opensLine && start < m.openUntil {
		return -1, false
	}
	for end = start + 1; end < len(m.lines); end++ {
		line := m.lines[end]
		closes := strings.Contains(line, "-->")
		if closes && (opensLine || !strings.Contains(line, "<!--")) {
			return end, true
		}
		// A blank line, or another whole comment, ends the search.
		if !opensLine && (closes || strings.TrimSpace(line) == "") {
			break
		}
	}
	if opensLine {
		return len(m.lines) - 1, false
	}
	m.openUntil = end
	return -1, false
}

// codeSpans maps the offset of each run of backticks to the end of the next run
// of its length, which closes it.
func codeSpans(line string) map[int]int {
	if !strings.Contains(line, "`") {
		return nil
	}
	spans, previous := map[int]int{}, map[int]int{}
	for at := 0; at < len(line); at++ {
		if line[at] != '`' {
			continue
		}
		length := len(line[at:]) - len(strings.TrimLeft(line[at:], "`"))
		if start, seen := previous[length]; seen {
			spans[start] = at + length
		}
		previous[length] = at
		at += length - 1
	}
	return spans
}
