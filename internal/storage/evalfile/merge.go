package evalfile

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/storage/jsonitems"
	"github.com/specjudge/specjudge/scoring"
)

// A Merged evaluation has the work of two versions of one.
type Merged struct {
	*scoring.Evaluation
	// Renumbered maps ids of theirs to the ids that those entries have now.
	Renumbered map[string]string
	// Disputes are the items that the judge must decide again.
	Disputes []Dispute
}

// A Dispute is an item that the two sides decided differently.
type Dispute struct {
	Item scoring.Item
	// Outcome says what the merge did with it.
	Outcome string
}

// Merge joins two versions of one judge's evaluation. The ancestor that they share may be nil.
func Merge(ancestor, ours, theirs *scoring.Evaluation) (Merged, error) {
	if !SameWork(ours, theirs) {
		return Merged{}, fmt.Errorf("these are two evaluations (%s, %s and %s, %s), not two versions of one; "+
			"keep both under different names, and see `specjudge calibrate` or `specjudge rejudge`",
			ours.Judge, ours.Subject.Range(), theirs.Judge, theirs.Subject.Range())
	}
	sides, err := splitOnLatestBaseline(ancestor, ours, theirs)
	if err != nil {
		return Merged{}, err
	}
	merged := Merged{Renumbered: sides.renumberTheirs()}
	items, contested := jsonitems.Merge(sides.base, sides.ours, sides.theirs)
	for _, name := range contested {
		entry := items[name]
		var outcome string
		entry.Value, outcome = settle(entry.Path, sides.base[name].Value, entry.Value, sides.theirs[name].Value)
		items[name] = entry
		if outcome != "" {
			merged.Disputes = append(merged.Disputes, Dispute{name, outcome})
		}
	}
	merged.Evaluation, err = layout.Join(items)
	if err != nil {
		return Merged{}, err
	}
	merged.reopenDoubtfulMets()
	return merged, nil
}

// sides are the three versions of a merge.
type sides struct{ base, ours, theirs jsonitems.Items }

// splitOnLatestBaseline first moves each version to the later of the two sides' baselines, so that
// no verdict is merged onto a wording that its judge never saw.
func splitOnLatestBaseline(ancestor, ours, theirs *scoring.Evaluation) (sides, error) {
	latest := ours.Baseline
	theirDigest := theirs.Baseline.Digest()
	switch {
	case theirDigest == latest.Digest(), slices.Contains(latest.EarlierDigests, theirDigest):
	case slices.Contains(theirs.Baseline.EarlierDigests, latest.Digest()):
		latest = theirs.Baseline
	default:
		return sides{}, errors.New("neither side's baseline is a revision of the other's; " +
			"on one branch, move the evaluation to the other's with `specjudge baseline apply`, and merge again")
	}
	var split [3]jsonitems.Items
	for i, version := range []*scoring.Evaluation{ancestor, ours, theirs} {
		if version == nil || !SameWork(version, ours) {
			continue
		}
		moved, err := onBaseline(version, latest)
		if err != nil {
			return sides{}, err
		}
		split[i] = layout.Split(moved)
	}
	return sides{split[0], split[1], split[2]}, nil
}

// renumberTheirs gives other ids to the entries that they added under ids which we used too.
func (s *sides) renumberTheirs() map[string]string {
	ids := jsonitems.NewIDs(s.base, s.ours, s.theirs, identify)
	maps.DeleteFunc(ids, func(old, now string) bool { return old == now })
	rename := func(name string) string {
		id, _, _ := strings.Cut(name, ".")
		if ids[id] == "" || strings.Contains(name, " ") {
			return name
		}
		return ids[id] + name[len(id):]
	}
	s.theirs = layout.Rename(s.theirs, rename, "baseline", "subject", "citations", "searches", "span", "name")
	return ids
}

// identify tells entries apart by what they are about, whatever the judge made of them.
func identify(entry jsonitems.Entry) string {
	members, _ := entry.Value.(map[string]any)
	var about []any
	for _, key := range []string{"text", "behaviour", "name", "group", "span"} {
		if members[key] != nil {
			about = append(about, members[key])
		}
	}
	if about == nil {
		about = []any{members}
	}
	return entry.Path[:len(entry.Path)-1].String() + asJSON(about)
}

// settle merges an item that both sides changed. The outcome is empty if the judge need not look at it.
func settle(path jsonitems.Path, base, ours, theirs any) (value any, outcome string) {
	baseMembers, _ := base.(map[string]any)
	ourMembers, isObject := ours.(map[string]any)
	theirMembers, _ := theirs.(map[string]any)
	switch {
	case path[0] == "baseline":
		return ours, "" // Both have the same digest by now.
	case path[0] == "gates":
		return settleGate(ours, theirs)
	case !isObject:
		return ours, "kept ours; theirs is " + asJSON(theirs)
	}
	combined, dropped := jsonitems.Combine(baseMembers, ourMembers, theirMembers)
	switch {
	case len(dropped) == 0:
		return combined, ""
	case path[0] == "checks":
		return settleCheck(combined, dropped)
	default:
		return ours, "kept ours; theirs has " + describe(dropped)
	}
}

// settleCheck writes what only they said into the note, and reopens a check with two verdicts.
func settleCheck(combined, dropped map[string]any) (value any, outcome string) {
	remark := "Merged with a version that had " + describe(dropped) + "."
	if theirs, disputed := dropped["verdict"]; disputed {
		remark = fmt.Sprintf("Was %v. %s", combined["verdict"], remark)
		outcome = fmt.Sprintf("ours is %v and theirs %v, so it is open, with the evidence of both",
			combined["verdict"], theirs)
		delete(combined, "verdict")
		delete(combined, "carried")
	}
	note, _ := combined["note"].(string)
	combined["note"] = strings.TrimSpace(note + " " + remark)
	return combined, outcome
}

// settleGate keeps one of two records whole. A red one wins, since a gate is red until it runs again.
func settleGate(ours, theirs any) (value any, outcome string) {
	ourState, theirState := gateState(ours), gateState(theirs)
	switch {
	case ourState == theirState, theirState == scoring.GateOpen:
		return ours, ""
	case ourState == scoring.GateOpen:
		return theirs, ""
	case theirState == scoring.GateFail:
		return theirs, fmt.Sprintf("ours is %s and theirs %s; kept theirs, so run it again", ourState, theirState)
	default:
		return ours, fmt.Sprintf("ours is %s and theirs %s; kept ours, so run it again", ourState, theirState)
	}
}

func gateState(value any) scoring.GateState {
	var gate scoring.Gate
	_ = json.Unmarshal([]byte(asJSON(value)), &gate) // The value was made from a gate.
	return gate.State()
}

// reopenDoubtfulMets reopens each MET that the method allowed on one side and forbids in the merge,
// as when the other side flagged it as borderline.
func (m *Merged) reopenDoubtfulMets() {
	scratch := m.Clone()
	for entry := range scratch.Clone().AllChecks() {
		if entry.Judgement.Verdict != scoring.Met {
			continue
		}
		_, err := scratch.Apply(scoring.SetCheck{Ref: entry.Ref, Judgement: entry.Judgement})
		if err == nil {
			continue
		}
		entry.Judgement.Verdict, entry.Judgement.Carried = scoring.Open, false
		m.Checks[entry.Ref] = entry.Judgement
		m.Disputes = append(m.Disputes, Dispute{scoring.Item(entry.Ref), "it is open: " + errors.Unwrap(err).Error()})
	}
}

func describe(members map[string]any) string {
	var parts []string
	for _, key := range slices.Sorted(maps.Keys(members)) {
		parts = append(parts, key+" "+asJSON(members[key]))
	}
	return strings.Join(parts, ", ")
}

func asJSON(value any) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // The value was decoded from JSON.
	return strings.TrimSpace(out.String())
}
