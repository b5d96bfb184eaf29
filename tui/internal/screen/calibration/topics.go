package calibration

import (
	"slices"

	"github.com/specjudge/specjudge/internal/panel/calibration"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/checklist"
)

// A topic is a row of the grid: a check, a category or a part. Judges are given
// by their index among the session's members.
type topic interface {
	name() scoring.Item
	// group is the heading that the topic is listed under.
	group() string
	wording() string
	// context is what the wording belongs to, such as a check's criterion.
	context() string
	// fileKind is the kind of file that holds the topic's evidence.
	fileKind() scoring.FileKind

	// mark and verdictText show a judge's verdict. The text is empty if they gave none.
	mark(judge int) checklist.Mark
	verdictText(judge int) string
	evidence(judge int) judgeEvidence

	consensus() consensusView
	// pending reports whether the topic awaits a decision.
	pending() bool
	keyHandlers() []ui.KeyHandler
}

// A judgeEvidence is one judge's citations and notes on a topic.
type judgeEvidence struct {
	citations []scoring.Citation
	details   []checklist.Detail
}

// A consensusView is the consensus on a topic, as the grid shows it.
type consensusView struct {
	mark checklist.Mark
	// status is one word, such as "tied" or "ruled".
	status string
	// remarks are what was decided, in full.
	remarks []checklist.Detail
}

func statusOf(ruled, split, open bool) string {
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

// topicsOf lists the topics that need discussion first. Decisions do not change the order.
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
		source, partDiffers := s.session.DefaultSource(each)
		if source != nil || partDiffers {
			parts = append(parts, p)
		}
		differ = differ || partDiffers
	}
	if differ {
		return slices.Concat(splits, parts, agreed)
	}
	return slices.Concat(splits, agreed, parts)
}
