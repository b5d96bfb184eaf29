package draft

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/storage/openfile"
)

// wholeBaseline is a draft's only item. Edits move checks and give out ids, so two writers' edits
// are not merged: the user chooses one version.
const wholeBaseline openfile.Item = "the baseline"

func (d *Draft) open(exists bool) *Draft {
	kind := openfile.Kind[baseline.Content]{
		Noun:          "baseline",
		Limit:         text.MaxDocument,
		Decode:        d.decode,
		Encode:        d.encode,
		BeforeReplace: d.backUp,
		Differences:   differences,
		Copy:          func(from, _ baseline.Content, _ []openfile.Item) (baseline.Content, error) { return from, nil },
		Work:          func(baseline.Content) []openfile.Item { return []openfile.Item{wholeBaseline} },
		Lost:          d.lostEdits,
		Count:         count,
	}
	d.Edits = openfile.Adopt(kind, d.Path, d.Content, exists)
	return d
}

func (d *Draft) decode(path string, data []byte) (baseline.Content, error) {
	if d.refusal != nil {
		return baseline.Content{}, d.refusal
	}
	file, err := baseline.ParseBytes(path, data)
	if err != nil {
		return baseline.Content{}, err
	}
	d.file.Store(file)
	return file.Content, nil
}

func (d *Draft) encode(path string, content baseline.Content) ([]byte, error) {
	data := []byte(content.Format())
	// This refuses what could not be read again, and finds the line of each item.
	_, err := d.decode(path, data)
	return data, err
}

func (d *Draft) backUp(path string, data []byte) error {
	backup, err := baseline.BackUpForSave(path, data, d.overwriting.Load())
	if err != nil {
		return err
	}
	d.overwriting.Store(false)
	if backup != "" {
		d.backup.Store(&backup)
	}
	return nil
}

// BackUpTheirs makes the next save keep the file that it replaces, which another writer left.
func (d *Draft) BackUpTheirs() { d.overwriting.Store(true) }

// NewBackup is the path of the backup that a save has made since the last call, or empty.
func (d *Draft) NewBackup() string {
	if path := d.backup.Swap(nil); path != nil {
		return *path
	}
	return ""
}

func differences(a, b baseline.Content) []openfile.Item {
	if reflect.DeepEqual(a, b) {
		return nil
	}
	return []openfile.Item{wholeBaseline}
}

// lostEdits lists what was removed, or went back to how it was when the draft was opened. Any other
// change is taken for an edit in the user's own editor.
func (d *Draft) lostEdits(had, has baseline.Content) []openfile.Item {
	opened, before, after := partsOf(d.Content), partsOf(had), partsOf(has)
	all := maps.Clone(before)
	maps.Copy(all, after)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(all)), func(name openfile.Item) bool {
		removedOrReverted := after[name] == "" || after[name] == opened[name]
		return before[name] == after[name] || !removedOrReverted
	})
}

// partsOf describes each part of a baseline that can be edited by itself.
func partsOf(content baseline.Content) map[openfile.Item]string {
	b := content.Baseline
	parts := map[openfile.Item]string{}
	for _, story := range b.Stories {
		parts[openfile.Item(story.ID)] = fmt.Sprintln(story.Title, story.Priority)
		for _, ac := range story.ACs {
			requirement := story.ID.Requirement(ac.ID)
			parts[openfile.Item(requirement)] = fmt.Sprintln(ac.Text, ac.Waiver)
			for _, check := range ac.Checks {
				ref := requirement.Check(check.ID)
				parts[openfile.Item(ref)] = fmt.Sprintln(check.Text, check.Level, content.Proposed[ref])
			}
		}
	}
	parts["lists"] = fmt.Sprintln(b.Title, b.Categories, b.OutOfScope)
	return parts
}

func count(content baseline.Content, items []openfile.Item) string {
	if items[0] != wholeBaseline {
		return text.Count(len(items), "edit")
	}
	_, iChecks, tChecks := baseline.Count(content.Baseline)
	return "baseline of " + text.Count(iChecks+tChecks, "check")
}
