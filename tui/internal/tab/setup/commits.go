package setup

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/specjudge/specjudge/internal/app/discover"
	"github.com/specjudge/specjudge/internal/judging/changes"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
)

// An end is the base or the head of the comparison.
type end int

const (
	baseEnd end = iota
	headEnd
)

// with gives the request with this end set to a revision.
func (e end) with(r workspace.Request, revision string) workspace.Request {
	if e == baseEnd {
		r.Base = revision
	} else {
		r.Head, r.Worktree = revision, false
	}
	return r
}

// A commitPicker picks a base or a head, and shows the diff surface that the
// row under the cursor would give.
type commitPicker struct {
	host     ui.Host
	specPath string
	picker   *dialog.PreviewPicker
	// requests maps each row's label to its workspace.Request. Background jobs add to it.
	requests   *sync.Map
	shown      string
	preview    comparison
	previewJob ui.JobSlot
}

func (p *commitPicker) open(title string, which end, r workspace.Request, picked func(workspace.Request)) {
	requests := &sync.Map{}
	matchOf := func(option commitOption) dialog.Match {
		requests.Store(option.label, option.request)
		return dialog.Match{Label: option.label, Detail: option.detail, Pick: func() { picked(option.request) }}
	}
	// Each letter cancels the matching before it, but must not restart the listing.
	listed := sync.OnceValue(func() dialog.Matcher {
		var matches []dialog.Match
		for _, option := range commitOptions(context.Background(), which, p.specPath, r) {
			matches = append(matches, matchOf(option))
		}
		return dialog.MatchList(matches)
	})
	matcher := func(ctx context.Context, query string) ([]dialog.Match, error) {
		matches, err := listed()(ctx, query)
		revision := strings.TrimSpace(query)
		if revision == "" {
			return matches, err
		}
		if commit, found := workspace.FindCommit(ctx, r.Repo, revision); found {
			label := commit.Hash.Short() + " " + revision
			typed := matchOf(commitOption{label, commit.Subject, which.with(r, string(commit.Hash))})
			matches = append([]dialog.Match{typed}, matches...)
		}
		return matches, err
	}
	drawPreview := func(size ui.Size) []string { return p.preview.surface.draw(&ui.Scroller{}, size) }
	p.requests, p.shown, p.preview = requests, "", pendingComparison()
	p.picker = dialog.PickWithPreview(p.host, title+" (type to filter, or any revision)", matcher, drawPreview)
}

// A commitOption is a row of the picker, with the request that picking it gives.
type commitOption struct {
	label, detail string
	request       workspace.Request
}

// commitOptions begins with the likely changes, each of which sets both the base and the head.
func commitOptions(ctx context.Context, which end, specPath string, r workspace.Request) []commitOption {
	var options []commitOption
	add := func(label, detail, revision string) {
		options = append(options, commitOption{label, detail, which.with(r, revision)})
	}
	addCommits := func(commits []subject.CommitInfo) {
		for _, commit := range commits {
			about := append([]string{commit.When.Format(time.DateOnly), commit.Author}, commit.Refs...)
			// The picker would cut a long label at its start, where the hash is.
			label := commit.Hash.Short() + " " + ui.Truncate(ui.Sanitize(commit.Subject), 46)
			add(label, strings.Join(about, " · "), string(commit.Hash))
		}
	}
	for _, change := range likelyChanges(ctx, specPath, r) {
		whole := headEnd.with(baseEnd.with(r, string(change.Base)), string(change.Head))
		label := change.Range() + " " + ui.Truncate(ui.Sanitize(change.Title), 37)
		options = append(options, commitOption{label, "likely: " + change.Why, whole})
	}
	if which == headEnd {
		onDisk := r
		onDisk.Head, onDisk.Worktree = "", true
		options = append(options, commitOption{"the work tree", "the files on disk, committed or not", onDisk})
		addCommits(workspace.HeadCandidates(ctx, r.Repo))
		return options
	}
	add("the default", "where the head left the default branch, else its parent", "")
	if before := discover.CommitBeforeSpec(ctx, specPath, r); before != "" {
		add("before the spec", "all the work since the spec was added", before)
	}
	addCommits(workspace.BaseCandidates(ctx, r))
	add("the empty tree", "every file counts as added", workspace.EmptyTree)
	return options
}

// likelyChanges are the few ranges that most likely implemented the spec. A failure only means that there are none.
func likelyChanges(ctx context.Context, specPath string, r workspace.Request) []changes.Change {
	const offered = 3
	if specPath == "" {
		return nil
	}
	found, _ := changes.Find(ctx, r.Repo, specPath)
	return found[:min(offered, len(found))]
}

// updatePreview starts working out the diff surface when the cursor has moved to another row.
func (p *commitPicker) updatePreview() {
	if p.picker == nil || p.picker.Current() == p.shown {
		return
	}
	p.shown, p.preview = p.picker.Current(), comparison{surface: textPane("Diff surface")}
	p.previewJob.Replace(nil)
	if r, found := p.requests.Load(p.shown); found {
		p.preview = pendingComparison()
		p.previewJob.Replace(compare(p.host, p.specPath, r.(workspace.Request), func(c comparison) { p.preview = c }))
	}
}

// compare works out a request's diff surface in the background. It calls done a second
// time if it then finds that work on the spec began before the default base.
func compare(host ui.Host, specPath string, r workspace.Request, done func(comparison)) ui.JobHandle {
	return host.StartJob(ui.Job{Run: func(ctx context.Context, post func(func())) {
		preview, err := workspace.PreviewRequest(ctx, specPath, r)
		if err != nil {
			post(func() { done(failedComparison(err)) })
			return
		}
		c := newComparison(preview)
		post(func() { done(c) })
		name := fsutil.Relative(r.Repo, specPath)
		isSpec := func(file scoring.ChangedFile) bool { return file.Path == name }
		specInChange := slices.ContainsFunc(preview.Subject.Surface, isSpec)
		if r.Base == "" && !specInChange && discover.CommitBeforeSpec(ctx, specPath, r) != "" {
			older := c
			older.specIsOlder = true
			post(func() { done(older) })
		}
	}})
}
