package setup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/input/spec"
	"github.com/specjudge/specjudge/internal/judging/changes"
	"github.com/specjudge/specjudge/internal/judging/draft"
	"github.com/specjudge/specjudge/internal/judging/propose"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/tab/baseline"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
)

// A Form is the Setup tab before there is an evaluation.
type Form struct {
	table
	// OnNext takes the step after Setup, and Home goes to the list of specs.
	OnNext, OnHome func()

	host    ui.Host
	draft   *draft.Draft
	editor  *baseline.Editor
	request workspace.Request
	// derivedIsSuggested is set for as long as the derived spec is the suggested one.
	derivedIsSuggested bool
	// confirmed is the mapping that the judge has agreed to.
	confirmed  string
	comparison comparison
	compareJob ui.JobSlot
	commits    commitPicker
	// likely is the change that most likely implemented the spec, until the judge has chosen commits.
	likely *changes.Change
	// noneIsLikely is set once the history has been searched in vain.
	noneIsLikely bool
	drafts       dialog.Drafts
}

// NewForm makes the form for a request whose defaults are filled in. With suggest, and no derived
// spec named, it looks for one.
func NewForm(host ui.Host, draft *draft.Draft, editor *baseline.Editor, r workspace.Request, suggest bool) *Form {
	f := &Form{
		host: host, draft: draft, editor: editor, request: r,
		derivedIsSuggested: suggest && len(r.Derived) == 0 && draft.Spec != nil,
		comparison:         pendingComparison(),
		commits:            commitPicker{host: host, specPath: draft.SpecPath()},
	}
	f.facts = f.listFacts
	return f
}

// Start looks at the request's commits.
func (f *Form) Start() {
	r, specPath := f.request, f.draft.SpecPath()
	f.setCommits(r)
	if !hasDefaultCommits(r) || specPath == "" {
		return
	}
	type search struct {
		other   *changes.Change
		isEmpty bool
	}
	find := func(ctx context.Context) (search, error) {
		found := likelyChanges(ctx, specPath, r)
		if len(found) == 0 || found[0].IsCoveredBy(ctx, r) {
			return search{isEmpty: len(found) == 0}, nil
		}
		return search{other: &found[0]}, nil
	}
	ui.Background(f.host, "", find, func(s search) { f.likely, f.noneIsLikely = s.other, s.isEmpty })
}

func hasDefaultCommits(r workspace.Request) bool { return r.Base+r.Head == "" && !r.Worktree }

// defaultIsGuess reports whether the form still has the default commits, and nothing ties any commit to the spec.
func (f *Form) defaultIsGuess() bool { return f.noneIsLikely && hasDefaultCommits(f.request) }

// likelyIsOther reports whether the form still has the default commits, and the spec's work seems to be elsewhere.
func (f *Form) likelyIsOther() bool {
	return f.likely != nil && hasDefaultCommits(f.request)
}

// Prepare implements [ui.Preparer].
func (f *Form) Prepare(ui.Size) { f.commits.updatePreview() }

// Request is what the form says now.
func (f *Form) Request() workspace.Request {
	r := f.request
	r.Stories, r.Derived = f.chosenStories(), nil
	for _, file := range f.request.Derived {
		// A relative path would be tried from the current folder first.
		r.Derived = append(r.Derived, filepath.Join(r.Repo, filepath.FromSlash(file)))
	}
	return r
}

// chosenStories leaves out those that have since been dropped from the baseline.
func (f *Form) chosenStories() []scoring.StoryID {
	return slices.DeleteFunc(slices.Clone(f.request.Stories), func(id scoring.StoryID) bool {
		_, found := f.editor.Content().Baseline.Story(id)
		return !found
	})
}

// Guide names the next step.
func (f *Form) Guide() string {
	proceed := f.host.KeyFor(keys.Proceed)
	switch {
	case f.cursor > 0:
		return fmt.Sprintf("%s changes this row. To go on, press %s for the first row, then %s.",
			proceed, f.host.KeyFor(keys.Top), proceed)
	case f.likelyIsOther():
		return fmt.Sprintf("The work on this spec looks like %s. Pick it on the Base row, or press %s to go on.",
			f.likely.Range(), proceed)
	case f.defaultIsGuess():
		return fmt.Sprintf("No likely range was found, so this one is a guess. Pick a base, or press %s.", proceed)
	case f.comparison.doubtful:
		return fmt.Sprintf("Is this the change to judge? Pick a base or a head, or press %s to go on.", proceed)
	case f.comparison.specIsOlder:
		return fmt.Sprintf(`Press %s, or pick the base "before the spec" to judge all the work on it.`, proceed)
	default:
		return fmt.Sprintf("If this is right, press %s. Or move to a row to change it.", proceed)
	}
}

func (f *Form) listFacts() []fact {
	r, content, c := f.request, f.editor.Content(), f.comparison
	next := fact{value: "Go on to the baseline", verb: "go on", do: func() { f.ConfirmPriorities(f.OnNext) },
		pane: c.surface}
	if f.editor.ReadOnly {
		next.value, next.verb = "Start judging", "start judging"
	}
	pick := func(title string, which end) func() {
		return func() { f.commits.open(title, which, f.request, f.setCommits) }
	}
	return []fact{
		next,
		f.specFact(),
		derivedFact(r.Derived, f.derivedIsSuggested, f.changeDerived),
		{label: "Base", value: c.base, doubtful: c.doubtful || f.likelyIsOther() || f.defaultIsGuess(),
			do: pick("Compare with", baseEnd), pane: c.surface},
		{label: "Head", value: c.head, do: pick("Judge", headEnd), pane: c.surface},
		{label: "Judge", value: r.Judge, do: f.changeJudge,
			pane: textPane("Judge", "Your name, which the evaluation's file and its report bear. "+
				"The default is `judge` in your settings, or else git's user.name.")},
		authorFact(scoring.Details{Judge: r.Judge, Author: r.Author}, f.changeAuthor),
		storiesFact(content.Baseline, f.chosenStories(), f.changeStories),
		prioritiesFact(content, f.chosenStories(), func() { f.changePriorities(func() { f.moveTo(0) }) }),
		{label: "Paths", value: cmp.Or(strings.Join(r.Paths, ", "), "all"), do: f.changePaths, pane: c.surface},
	}
}

func (f *Form) specFact() fact {
	place := "The baseline and the evaluations go in " + filepath.Dir(fsutil.Nearby(f.draft.Path)) + "."
	s := f.draft.Spec
	if s == nil {
		return fact{
			label: "Baseline", value: fsutil.Nearby(f.draft.Path), verb: "choose another", do: f.OnHome,
			pane: textPane("Baseline", f.editor.CountSummary()+".", place),
		}
	}
	about := []string{fmt.Sprintf("%s: %s.", s.Title, f.editor.CountSummary()), place}
	value := fsutil.Nearby(s.Path)
	changed := f.draft.SpecChanged(f.editor.Content().Baseline)
	if changed {
		value += " (changed since the baseline was made)"
	} else if len(s.Notes) > 0 {
		value += " (" + text.Count(len(s.Notes), "note") + ")"
	}
	for _, note := range s.Notes[:min(len(s.Notes), 100)] {
		about = append(about, fmt.Sprintf("line %d: %s", note.Line, note.Text))
	}
	return fact{
		label: "Spec", value: value, doubtful: changed || len(s.Notes) > 0, verb: "choose another", do: f.OnHome,
		pane: textPane("Spec · "+string(s.Format), about...),
	}
}

// setCommits takes a new base or head. Input is blocked while the derived spec is looked up, since the
// next key may start an evaluation with it. The diff surface is only shown, and loads in the background.
func (f *Form) setCommits(r workspace.Request) {
	look := func() {
		f.request, f.comparison = r, pendingComparison()
		f.moveTo(0)
		f.compareJob.Replace(compare(f.host, f.draft.SpecPath(), r, func(c comparison) { f.comparison = c }))
	}
	if !f.derivedIsSuggested && len(r.Derived) == 0 {
		look()
		return
	}
	derivedIsSuggested, specPath, wanted := f.derivedIsSuggested, f.draft.SpecPath(), r
	ui.Await(f.host, "looking for the derived spec", func(ctx context.Context) ([]string, error) {
		files, err := workspace.ListFiles(ctx, wanted)
		if derivedIsSuggested {
			return spec.SuggestDerived(fsutil.Relative(wanted.Repo, specPath), files), err
		}
		isMissing := func(file string) bool { return !slices.Contains(files, file) }
		return slices.DeleteFunc(slices.Clone(wanted.Derived), isMissing), err
	}, func(derived []string) {
		if lost := len(r.Derived) - len(derived); lost > 0 && !derivedIsSuggested {
			f.host.Notify("that version lacks %s of the derived spec", text.Count(lost, "file"))
		}
		r.Derived = derived
		look()
	})
}

func (f *Form) changeDerived() {
	r := f.request
	listFiles := func(ctx context.Context) ([]string, error) { return workspace.ListFiles(ctx, r) }
	pickDerived(f.host, r.Derived, listFiles, func(files []string) {
		f.request.Derived = files
		f.derivedIsSuggested = false
	})
}

func (f *Form) askName(title, value string, set func(string) error) {
	field := dialog.TextField("name", value)
	form := &dialog.Form{Host: f.host, Title: title, Fields: []*dialog.Field{field}}
	form.Submit = func() error {
		err := set(field.Value())
		if err == nil {
			f.moveTo(0)
		}
		return err
	}
	f.host.OpenDialog(f.drafts.Keep(title, form))
}

func (f *Form) changePaths() {
	const title = "Limit the diff surface to these folders, files or patterns, with commas between"
	field := dialog.TextField("paths", strings.Join(f.request.Paths, ", "))
	form := &dialog.Form{Host: f.host, Title: title, Fields: []*dialog.Field{field}}
	form.Submit = func() error {
		r := f.request
		r.Paths = nil
		for path := range strings.SplitSeq(field.Value(), ",") {
			if strings.TrimSpace(path) != "" {
				r.Paths = append(r.Paths, strings.TrimSpace(path))
			}
		}
		f.setCommits(r)
		return nil
	}
	f.host.OpenDialog(f.drafts.Keep(title, form))
}

func (f *Form) changeAuthor() {
	f.askName("Who or what wrote the change?", f.request.Author, func(name string) error {
		f.request.Author = name
		return nil
	})
}

func (f *Form) changeJudge() {
	f.askName("Who judges?", f.request.Judge, func(name string) error {
		if name == "" {
			return errors.New("an evaluation needs a judge; type your name")
		}
		f.request.Judge = name
		return nil
	})
}

// changeStories narrows all stories to one, and after that adds or removes one.
func (f *Form) changeStories() {
	only := f.chosenStories()
	var matches []dialog.Match
	for _, story := range f.editor.Content().Baseline.Stories {
		verb, chosen := "add", append(slices.Clone(only), story.ID)
		if i := slices.Index(only, story.ID); i >= 0 {
			verb, chosen = "remove", slices.Delete(slices.Clone(only), i, i+1)
		} else if len(only) == 0 {
			verb = "only"
		}
		choose := func() { f.request.Stories = chosen }
		matches = append(matches, dialog.Match{Label: verb + " " + string(story.ID), Detail: story.Title, Pick: choose})
	}
	matches = append(matches, dialog.Match{Label: "all stories", Pick: func() { f.request.Stories = nil }})
	dialog.Pick(f.host, "Which stories does this change deliver?", dialog.MatchList(matches))
}

func (f *Form) changePriorities(then func()) {
	groups := priorityGroups(f.editor.Content())
	if err := f.editor.EditError(); err != nil {
		f.host.ShowError(err)
		return
	}
	if len(groups) == 0 {
		f.host.ShowError(errors.New("there is no story yet; add one on the Baseline tab"))
		return
	}
	fields := make([]*dialog.Field, len(groups))
	for i, r := range groups {
		label := ui.Truncate(ui.Sanitize(r.label+" "+joinIDs(r.stories)), 18)
		if r.label != "" {
			label = ui.Truncate(ui.Sanitize(r.label), 12) + fmt.Sprintf(" (%d)", len(r.stories))
		}
		fields[i] = dialog.ChoiceField(label, r.priority, scoring.P0, scoring.P1, scoring.P2, scoring.OutOfScope)
	}
	const title = "Map the spec's priorities: P0 weighs 3, P1 weighs 2"
	f.host.OpenDialog(&dialog.Form{Host: f.host, Title: title, Fields: fields, Submit: func() error {
		priorities := map[scoring.StoryID]scoring.Priority{}
		for i, r := range groups {
			for _, id := range r.stories {
				priorities[id] = scoring.Priority(fields[i].Value())
			}
		}
		err := f.editor.Change("map the priorities", propose.SetPriorities(f.editor.Content(), priorities))
		if err == nil {
			f.confirmed = mappingText(f.editor.Content())
			then()
		}
		return err
	}})
}

// ConfirmPriorities asks the judge, once, to agree to priorities that were assumed or that leave a story out of Final.
func (f *Form) ConfirmPriorities(then func()) {
	content := f.editor.Content()
	mapping := mappingText(content)
	agreed := f.confirmed != "" || content.FrozenDigest() != ""
	if mapping == "" || agreed || f.editor.EditError() != nil {
		then()
		return
	}
	agree := func() {
		f.confirmed = mapping
		then()
	}
	f.host.OpenDialog(&dialog.Menu{
		Host: f.host, Title: "Are these the right priorities?", Text: mapping,
		Options: []dialog.Option{
			{Key: "enter", Label: "yes, go on", Do: agree},
			{Key: "p", Label: "change them", Do: func() { f.changePriorities(then) }},
		},
	})
}
