package setup

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"

	"github.com/specjudge/specjudge/internal/app/launch"
	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/internal/judging/rejudge"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/session"
	"github.com/specjudge/specjudge/tui/internal/ui"
)

// A Navigator leaves an open evaluation for another screen.
type Navigator interface {
	// Follow blocks input while it finds a target, and then shows it.
	Follow(label string, find func(context.Context) (launch.Target, error))
	GoHome()
}

// A Tab is the Setup tab of an open evaluation.
type Tab struct {
	table
	session   *session.Session
	navigator Navigator
	// The rest is known once the tab has been entered.
	comparison             comparison
	specPath, baselinePath string
	commits                commitPicker
}

// NewTab makes the tab.
func NewTab(s *session.Session, navigator Navigator) *Tab {
	t := &Tab{session: s, navigator: navigator, comparison: pendingComparison(), commits: commitPicker{host: s.Host}}
	t.facts = t.listFacts
	return t
}

// Progress is nothing: there is nothing to finish here.
func (*Tab) Progress() string { return "" }

// HasOpen is never true.
func (*Tab) HasOpen() bool { return false }

// Reveal finds nothing.
func (*Tab) Reveal(scoring.Item) bool { return false }

// Current is no item of the evaluation.
func (*Tab) Current() scoring.Item { return "" }

// Leave implements the tab.
func (*Tab) Leave() {}

// Prepare implements [ui.Preparer].
func (t *Tab) Prepare(ui.Size) { t.commits.updatePreview() }

func (t *Tab) stored() workspace.Stored {
	return workspace.Stored{Path: t.session.Path(), Evaluation: t.session.Snapshot()}
}

// Enter looks up what the evaluation does not store.
func (t *Tab) Enter() {
	t.moveTo(0)
	stored := t.stored()
	judged, _ := t.session.Subject()
	t.session.Host.StartJob(ui.Job{Run: func(ctx context.Context, post func(func())) {
		preview := workspace.Preview{Subject: stored.Subject}
		if judged != nil {
			preview.BaseTitle = workspace.CommitTitle(ctx, judged.Root(), stored.Subject.Base)
			preview.HeadTitle = workspace.CommitTitle(ctx, judged.Root(), stored.Subject.Head)
		}
		c, baselinePath := newComparison(preview), workspace.BaselinePath(stored)
		_, specPath := baseline.CheckSource(filepath.Dir(baselinePath), stored.Baseline.Source)
		post(func() {
			t.comparison = c
			t.specPath, t.baselinePath = specPath, baselinePath
			t.commits.specPath = specPath
		})
	}})
}

func (t *Tab) listFacts() []fact {
	e, c := t.session.Evaluation(), t.comparison
	files := []string{"Evaluation: " + fsutil.Nearby(t.session.Path()), "Baseline: " + fsutil.Nearby(t.baselinePath)}
	if e.BaselineFile == "" {
		files[1] = "Baseline: carried in the evaluation"
	}
	judge := e.Judge
	if e.Pass > 0 {
		judge += fmt.Sprint(", pass ", e.Pass)
	}
	specName := cmp.Or(fsutil.Nearby(t.specPath), e.Baseline.Source.Path, "not on record")
	return []fact{
		{label: "Base", value: c.base, pane: c.surface},
		{label: "Head", value: c.head, pane: c.surface},
		{label: "Spec", value: specName, verb: "judge another", do: t.home, pane: textPane("Files", files...)},
		derivedFact(e.Derived, false, t.changeDerived),
		{label: "Judge", value: judge, pane: textPane("Judge",
			"An evaluation is one judge's. Another judge starts a new one, "+
				"and `specjudge calibrate` compares the two.")},
		authorFact(e.Details, t.changeAuthor),
		storiesFact(e.Baseline, e.Only, nil),
		prioritiesFact(baseline.Content{Baseline: e.Baseline}, e.Only, nil),
		{value: "Re-judge at another commit", verb: "pick the commit", do: t.rejudge, pane: textPane("Re-judge",
			"Carries this evaluation to a later commit, or to the work tree, as its next round. "+
				"A MET whose cited lines are intact is kept, and the rest is reopened. "+
				"This evaluation stays as it is.")},
		{value: "Start a new evaluation", verb: "set it up", do: t.startAnother, pane: textPane("New evaluation",
			"The same baseline with every check open: for another commit, base, judge or choice of stories. "+
				"This evaluation stays as it is.")},
	}
}

func (t *Tab) home() { t.session.WhenSaved(t.navigator.GoHome) }

func (t *Tab) changeAuthor() {
	t.session.Prompt("Who or what wrote the change?", "name", t.session.Evaluation().Author, func(name string) error {
		details := t.session.Evaluation().Details
		details.Author = name
		return t.session.TryApply("author "+cmp.Or(name, "not named"), scoring.SetDetails{Details: details})
	})
}

func (t *Tab) changeDerived() {
	pickDerived(t.session.Host, t.session.Evaluation().Derived, t.session.CodePane.Source().Files, func(files []string) {
		details := t.session.Evaluation().Details
		details.Derived = files
		t.session.Apply("change the derived spec", nil, scoring.SetDetails{Details: details})
	})
}

// root is the repository's folder, even if the judged commit is no longer in it.
func (t *Tab) root() string {
	if judged, _ := t.session.Subject(); judged != nil {
		return judged.Root()
	}
	return fsutil.Resolve(filepath.Dir(t.session.Path()), t.session.Evaluation().Subject.Repository)
}

func (t *Tab) rejudge() {
	base := cmp.Or(string(t.session.Evaluation().Subject.Base), workspace.EmptyTree)
	r := workspace.Request{Repo: t.root(), Base: base}
	t.commits.open("Re-judge at", headEnd, r, func(r workspace.Request) {
		t.session.WhenSaved(func() {
			stored := t.stored()
			t.navigator.Follow("carrying the verdicts over", func(context.Context) (launch.Target, error) {
				return launch.Target{Request: r, Open: func(ctx context.Context) (launch.Opened, error) {
					request := rejudge.Request{Repo: r.Repo, Head: r.Head, Worktree: r.Worktree}
					return launch.Rejudge(ctx, stored, request)
				}}, nil
			})
		})
	})
}

func (t *Tab) startAnother() {
	t.session.WhenSaved(func() {
		stored, root := t.stored(), t.root()
		t.navigator.Follow("reading the baseline", func(ctx context.Context) (launch.Target, error) {
			return launch.NewEvaluationOf(ctx, stored, root)
		})
	})
}
