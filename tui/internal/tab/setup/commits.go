package setup

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/specjudge/specjudge/internal/app/discover"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
)

// emptyTree is git's name for it, which a request takes as a base.
const emptyTree = "4b825dc642cb6eb9a060e54bf8d69288fbee4904"

// An end is one end of the comparison.
type end int

const (
	baseEnd end = iota
	headEnd
)

// with gives a request whose end is a revision.
func (e end) with(r workspace.Request, revision string) workspace.Request {
	if e == baseEnd {
		r.Base = revision
	} else {
		r.Head, r.Worktree = revision, false
	}
	return r
}

// A commitPicker picks a base or a head, and shows the diff surface that the
// row under the cursor would give. The zero value has picked nothing yet.
type commitPicker struct {
	host     ui.Host
	specPath string
	picker   *dialog.Previewed
	// requests holds what each label stands for. Jobs add to it.
	requests *sync.Map
	shown    string
	preview  comparison
	looking  ui.Slot
}

func (p *commitPicker) open(title string, which end, r workspace.Request, picked func(workspace.Request)) {
	requests := &sync.Map{}
	row := func(label, detail string, r workspace.Request) dialog.Match {
		requests.Store(label, r)
		return dialog.Match{Label: label, Detail: detail, Pick: func() { picked(r) }}
	}
	// Each letter cancels the matching before it, but must not restart the listing.
	listed := sync.OnceValue(func() dialog.Matcher {
		return dialog.Among(commitRows(context.Background(), which, p.specPath, r, row))
	})
	p.requests, p.shown, p.preview = requests, "", comparing()
	p.picker = dialog.PickPreviewed(p.host, title+" (type to filter, or any revision)", func(ctx context.Context, query string) ([]dialog.Match, error) {
		matches, err := listed()(ctx, query)
		if query = strings.TrimSpace(query); query != "" {
			if log := logFrom(ctx, r.Repo, query, 1); len(log) > 0 {
				named := row(log[0].Hash.Short()+" "+query, log[0].Subject, which.with(r, string(log[0].Hash)))
				matches = append([]dialog.Match{named}, matches...)
			}
		}
		return matches, err
	}, func(size ui.Size) []string { return p.preview.surface.draw(&ui.Scroller{}, size) })
}

func logFrom(ctx context.Context, repo, revision string, limit int) []subject.CommitInfo {
	s, err := subject.Open(ctx, subject.Options{Repo: repo, Base: emptyTree, Head: revision})
	if err != nil {
		return nil
	}
	defer func() { _ = s.Close() }()
	log, _ := s.Log(ctx, limit) // What cannot be listed can still be typed.
	return log
}

func commitRows(ctx context.Context, which end, specPath string, r workspace.Request, row func(label, detail string, r workspace.Request) dialog.Match) []dialog.Match {
	const mostCommits = 2000
	var first, last []dialog.Match
	var log []subject.CommitInfo
	if which == headEnd {
		onDisk := r
		onDisk.Head, onDisk.Worktree = "", true
		first = append(first, row("the work tree", "the files on disk, committed or not", onDisk))
		log = logFrom(ctx, r.Repo, "HEAD", mostCommits)
		// The other branches follow the latest commit, where they are seen.
		log = slices.Insert(log, min(1, len(log)), otherBranches(ctx, r.Repo, log)...)
	} else {
		first = append(first, row("the default", "where the head left the default branch, else its parent", which.with(r, "")))
		if before := discover.BeforeSpec(ctx, specPath, r); before != "" {
			first = append(first, row("before the spec", "all the work since the spec was added", which.with(r, before)))
		}
		last = append(last, row("the empty tree", "every file counts as added", which.with(r, emptyTree)))
		if log = logFrom(ctx, r.Repo, cmp.Or(r.Head, "HEAD"), mostCommits); !r.Worktree {
			log = log[min(1, len(log)):]
		}
	}
	for _, commit := range log {
		about := append([]string{commit.When.Format(time.DateOnly), commit.Author}, commit.Refs...)
		// A picker keeps the end of a label that is too long, and the hash is at its start.
		label := commit.Hash.Short() + " " + ui.Cut(ui.Clean(commit.Subject), 46)
		first = append(first, row(label, strings.Join(about, " · "), which.with(r, string(commit.Hash))))
	}
	return append(first, last...)
}

// otherBranches gives the tips of the latest local branches that a log lacks.
func otherBranches(ctx context.Context, repo string, log []subject.CommitInfo) (tips []subject.CommitInfo) {
	listed := map[scoring.Commit]bool{}
	for _, commit := range log {
		listed[commit.Hash] = true
	}
	for _, tip := range subject.RecentBranchTips(ctx, repo, 6) {
		if !listed[tip] {
			listed[tip] = true
			tips = append(tips, logFrom(ctx, repo, string(tip), 1)...)
		}
	}
	return tips
}

// follow starts on the diff surface of the row that has come under the cursor.
func (p *commitPicker) follow() {
	if p.picker == nil || p.picker.Current() == p.shown {
		return
	}
	p.shown, p.preview = p.picker.Current(), comparison{surface: prose("Diff surface")}
	p.looking.Replace(nil)
	if r, found := p.requests.Load(p.shown); found {
		p.preview = comparing()
		p.looking.Replace(compare(p.host, p.specPath, r.(workspace.Request), func(c comparison) { p.preview = c }))
	}
}

func compare(host ui.Host, specPath string, r workspace.Request, done func(comparison)) ui.Running {
	return host.Start(ui.Job{Run: func(ctx context.Context, post func(func())) {
		preview, err := workspace.Look(ctx, specPath, r)
		if err != nil {
			post(func() { done(incomparable(err)) })
			return
		}
		c := compared(preview)
		post(func() { done(c) })
		name := fsutil.Relative(r.Repo, specPath)
		isSpec := func(file scoring.ChangedFile) bool { return file.Path == name }
		if r.Base == "" && !slices.ContainsFunc(preview.Subject.Surface, isSpec) && discover.BeforeSpec(ctx, specPath, r) != "" {
			older := c
			older.specIsOlder = true
			post(func() { done(older) })
		}
	}})
}
