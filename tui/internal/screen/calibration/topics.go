package calibration

import (
	"slices"

	"github.com/specjudge/specjudge/internal/panel/calibration"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/checklist"
)

// A topic is a row of the grid: a check, a category or a part.
type topic interface {
	name() scoring.Item
	group() string
	wording() string
	// context is what the wording belongs to, such as a check's criterion.
	context() string
	// kind is the kind of file that holds its evidence.
	kind() scoring.FileKind

	// mark and word are a judge's verdict; the word is empty if they gave none.
	mark(judge int) checklist.Mark
	word(judge int) string
	account(judge int) account

	standing() standing
	// pending reports whether it awaits a decision.
	pending() bool
	offers() []ui.Offer
}

// An account is what one judge has to show.
type account struct {
	citations []scoring.Citation
	details   []checklist.Detail
}

// A standing is the consensus on a topic.
type standing struct {
	mark checklist.Mark
	// how is one word for how it came about.
	how string
	// remarks are what was decided, in full.
	remarks []checklist.Detail
}

func howOf(ruled, split, open bool) string {
	switch {
	case ruled:
		return "ruled"
	case split && open:
		return "tied"
	case split:
		return "split"
	case open:
		return "open"
	default:
		return ""
	}
}

// topicsOf puts all that needs talking about first. Decisions do not change the order.
func topicsOf(s *Screen) []topic {
	var splits, agreed []topic
	add := func(t topic, split bool) {
		if split {
			splits = append(splits, t)
		} else {
			agreed = append(agreed, t)
		}
	}
	for _, row := range s.session.SplitsFirst() {
		add(check{s, row}, row.Split)
	}
	for _, row := range s.session.Rubric {
		add(category{s, row}, row.Split)
	}
	var parts []topic
	differ := false
	for _, each := range calibration.Parts() {
		p := part{screen: s, part: each}
		for _, judge := range s.session.Members {
			p.summaries = append(p.summaries, each.Summary(judge))
		}
		if some := slices.Max(p.summaries); some != "" {
			parts = append(parts, p)
			differ = differ || slices.ContainsFunc(p.summaries, func(other string) bool { return other != "" && other != some })
		}
	}
	if differ {
		return slices.Concat(splits, parts, agreed)
	}
	return slices.Concat(splits, agreed, parts)
}
