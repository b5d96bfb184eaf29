package suggest

// MaxFocusLines is the length of the longest focus.
const MaxFocusLines = 8

// Lines is a run of a file's lines, counted from 1.
type Lines struct {
	First int `json:"first"`
	Last  int `json:"last"`
}

// focusOf finds the deciding lines of a span: the run that holds most of the query.
func (d *document) focusOf(span Lines, found *relevance) Lines {
	best, bestScore := span, -1.0
	for first := span.First; first <= span.Last; first++ {
		run := Lines{first, min(span.Last, first+MaxFocusLines-1)}
		score := found.cover(d, run) + found.cover(d, Lines{first, first})/4
		if d.lines[first-1] != blankLine && score > bestScore {
			best, bestScore = run, score
		}
	}
	best.Last = min(best.Last, best.First+MaxFocusLines-1)
	for best.Last > best.First && d.lines[best.Last-1] == blankLine {
		best.Last--
	}
	return best
}

// cover is the worth of the query's concepts that stand in some lines. Each counts once.
func (r *relevance) cover(d *document, run Lines) float64 {
	best := make([]float64, len(r.worth))
	for line := run.First; line <= run.Last; line++ {
		for e := range r.matches(d.tokensOf(line, line)) {
			best[e.concept] = max(best[e.concept], e.strength*lineWeights[d.lines[line-1]])
		}
	}
	sum := 0.0
	for concept, strength := range best {
		sum += strength * r.worth[concept]
	}
	return sum
}
