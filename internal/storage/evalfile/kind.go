package evalfile

import (
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/storage/jsonitems"
	"github.com/specjudge/specjudge/internal/storage/openfile"
	"github.com/specjudge/specjudge/scoring"
)

// Kind is the format of an evaluation and its policy for merging.
func Kind() openfile.Kind[*scoring.Evaluation] {
	return openfile.Kind[*scoring.Evaluation]{
		Noun:        "evaluation",
		Limit:       MaxEvaluation,
		Decode:      decode,
		Encode:      encode,
		Clone:       (*scoring.Evaluation).Clone,
		Admit:       admit,
		Differences: layout.Differences,
		Copy:        copyItems,
		Work:        work,
		Count:       countWork,
	}
}

var layout = jsonitems.Layout[*scoring.Evaluation]{IsWhole: isWhole, Name: itemName}

// isWhole keeps together what would be false if it were mixed from two versions: the baseline, the
// subject, a gate, and whatever is filed under an id such as a check's. Only ids have capitals or digits.
func isWhole(path jsonitems.Path) bool {
	key := path[len(path)-1]
	isID := strings.Trim(key, "abcdefghijklmnopqrstuvwxyz_") != ""
	isGate := path[0] == "gates" && len(path) == 2
	return isID || isGate || path[0] == "baseline" || path[0] == "subject"
}

// itemName names an item as the action that sets it does, and any other by its path.
func itemName(path jsonitems.Path) scoring.Item {
	parent, key := path[:len(path)-1], path[len(path)-1]
	switch parent.String() {
	case "checks", "ledger", "scope.entries", "inventory.tests":
		return scoring.Item(key)
	case "categories":
		return scoring.Item("E." + key)
	case "gates":
		return scoring.GateName(key).Item()
	default:
		return scoring.Item(path.String())
	}
}

// SameWork reports whether two evaluations are states of one judge's pass over
// one subject. A checkout can put a different one in a file's place, and a
// verdict that was meant for the one would be false in the other.
func SameWork(a, b *scoring.Evaluation) bool {
	samePass := a.Judge == b.Judge && a.Pass == b.Pass
	sameCommits := a.Subject.Base == b.Subject.Base && a.Subject.Head == b.Subject.Head
	return samePass && sameCommits && a.Subject.Worktree == b.Subject.Worktree
}

func admit(path string, old, found *scoring.Evaluation) error {
	if SameWork(old, found) {
		return nil
	}
	return text.Errorf(path, 0,
		"the file was replaced by another evaluation (%s, %s); put the earlier one back, or quit and open this one",
		found.Judge, found.Subject.Range())
}

// copyItems also brings the baseline along, since a verdict holds only for the wording that was judged.
func copyItems(from, onto *scoring.Evaluation, items []scoring.Item) (*scoring.Evaluation, error) {
	onto, err := onBaseline(onto, from.Baseline)
	if err != nil {
		return nil, err
	}
	copied, err := layout.Copy(from, onto, items)
	if err != nil {
		return nil, err
	}
	_, err = copied.Encode() // This validates it.
	return copied, err
}

// onBaseline returns the evaluation on another revision of its baseline, with reworded checks reopened.
func onBaseline(e *scoring.Evaluation, revision scoring.Baseline) (*scoring.Evaluation, error) {
	if e.Baseline.Digest() == revision.Digest() {
		return e, nil
	}
	moved := e.Clone()
	actions, _ := moved.Revise(revision)
	_, err := moved.Apply(actions...)
	return moved, err
}

// work lists every item except those that a new evaluation starts with, or that are worked out again.
func work(e *scoring.Evaluation) []scoring.Item {
	given := []string{
		"judge", "author", "pass", "derived", "subject", "origin", "baseline_file", "baseline", "only_stories",
		"examinations",
	}
	items := layout.Split(e)
	return slices.DeleteFunc(items.Names(), func(name scoring.Item) bool {
		return slices.Contains(given, items[name].Path[0])
	})
}

func countWork(e *scoring.Evaluation, items []scoring.Item) string {
	verdicts := 0
	for _, item := range items {
		if e.Checks[scoring.CheckRef(item)].Verdict != scoring.Open {
			verdicts++
		}
	}
	switch others := len(items) - verdicts; {
	case others == 0:
		return text.Count(verdicts, "verdict")
	case verdicts == 0:
		return text.Count(others, "entry")
	default:
		return text.Count(verdicts, "verdict") + " and " + text.Count(others, "other entry")
	}
}
