// Package discover lists the evaluations, baselines and specs in a repository.
package discover

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/internal/input/detect"
	"github.com/specjudge/specjudge/internal/input/spec"
	"github.com/specjudge/specjudge/internal/judging/draft"
	"github.com/specjudge/specjudge/internal/judging/review"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repo/filekind"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/scoring"
)

// An Entry is an evaluation to resume, or a baseline or a spec to start from.
type Entry struct {
	Kind detect.Kind
	// Path is absolute, and Name is relative to the repository's root.
	Path, Name string
	Title      string
	// Description names an evaluation's judge and commits, or says what else the file is.
	Description string
	// Status is an evaluation's progress and score, or the size of another file.
	Status string
	// Judge is the name that marks on the evaluation are saved under. It is empty for an import.
	Judge string
	// Finished marks an evaluation with no open check, and Mine the user's own.
	Finished, Mine bool
	// Problem is why the file cannot be read.
	Problem error

	modified   time.Time
	age        int
	likelihood likelihood
}

// Touched reports whether the latest change touches this spec or baseline.
func (e Entry) Touched() bool { return e.likelihood != sideNote && e.age > 0 && e.age < firstCommit }

// A Survey holds the list of a repository's files, and finds the entries among them.
type Survey struct {
	Root string

	// files are the paths of the files on disk, relative to Root and sorted.
	files []string
	judge string
}

// NewSurvey lists the files of the repository that holds dir. If there is no repository,
// the error matches [subject.ErrUnavailable].
func NewSurvey(ctx context.Context, dir string) (*Survey, error) {
	root, err := subject.Root(dir)
	if err != nil {
		return nil, err
	}
	judge, err := workspace.JudgeNear(ctx, root, workspace.Request{Repo: root})
	if err != nil {
		return nil, err
	}
	return &Survey{Root: root, files: listFiles(ctx, root), judge: judge}, nil
}

// Evaluations lists the user's own evaluations, then other people's, then those
// that cannot be read. Within each group the most recently saved comes first.
func (s *Survey) Evaluations(ctx context.Context) []Entry {
	var entries []Entry
	for _, name := range s.files {
		if !detect.NamedAsEvaluation(name) || ctx.Err() != nil {
			continue
		}
		file, info, regular := regularFile(s.Root, name)
		if !regular {
			continue
		}
		entry := Entry{Kind: detect.Evaluation, Path: file, Name: name, modified: info.ModTime()}
		if e, err := evalfile.Load(file); err == nil {
			s.describe(&entry, e)
		} else {
			entry.Title, entry.Status, entry.Problem = path.Base(name), "cannot be read", err
		}
		entries = append(entries, entry)
	}
	slices.SortStableFunc(entries, func(a, b Entry) int {
		return cmp.Or(a.rank()-b.rank(), b.modified.Compare(a.modified))
	})
	return entries
}

func (e Entry) rank() int {
	switch {
	case e.Problem != nil:
		return 2
	case !e.Mine:
		return 1
	default:
		return 0
	}
}

func (s *Survey) describe(entry *Entry, e *scoring.Evaluation) {
	about := []string{e.Judge, e.Subject.Range()}
	if e.Pass > 0 {
		about = append(about, fmt.Sprint("pass ", e.Pass))
	}
	if round := workspace.Round(e); round > 1 {
		about = append(about, fmt.Sprint("round ", round))
	}
	if review.IsImport(e) {
		about = append(about, "imported")
	} else {
		entry.Judge = e.Judge
	}
	scores := e.Result()
	entry.Title, entry.Description = e.Baseline.Title, strings.Join(about, " · ")
	if len(scores.Stories) == 1 || entry.Title == "" {
		entry.Title = scores.Stories[0].Title
	}
	entry.Status = fmt.Sprintf("%d/%d · %s", scores.Checks.Judged(), scores.Checks.Total, formatScore(scores))
	entry.Finished = scores.Checks.Open == 0
	entry.Mine = entry.Judge != "" && workspace.SameName(e.Judge, s.judge)
}

func formatScore(scores scoring.Result) string {
	switch {
	case scores.Checks.Open > 0:
		return fmt.Sprintf("%s–%s DRAFT", scores.Range.Low, scores.Range.High)
	case !scores.Final.Known():
		return "Final n/a"
	case scores.Adjusted.Known():
		return fmt.Sprintf("%s %s adj. %s", scores.Final, scores.Final.Band(), scores.Adjusted)
	default:
		return fmt.Sprint(scores.Final, " ", scores.Final.Band())
	}
}

// Candidates lists what a new evaluation can start from: the baselines, the
// specs that have none, the documents that only look like specs, and last the reports. Those that the
// latest change touches come first, and then those of the latest commits. onProgress gets the list
// each time that it grows; an entry never changes its place in it.
func (s *Survey) Candidates(ctx context.Context, onProgress func([]Entry)) []Entry {
	history := readHistory(ctx, s.Root)
	entries, listed := s.baselines(history)
	var unlikely []Entry
	addSpecs := func(specs []spec.Summary) {
		for _, found := range specs {
			entry := s.specEntry(found, history)
			switch {
			case listed[found.Path]:
			case entry.likelihood == likelySpec || entry.Touched():
				entries = append(entries, entry)
			default:
				unlikely = append(unlikely, entry)
			}
		}
	}
	var recent, older []string
	for _, name := range s.files {
		if history.folders[path.Dir(name)] > 0 {
			recent = append(recent, name)
		} else {
			older = append(older, name)
		}
	}
	for batch := range spec.Discover(ctx, recent, s.read) {
		addSpecs(batch)
	}
	slices.SortStableFunc(entries, compareCandidates)
	onProgress(slices.Clip(entries))
	for batch := range spec.Discover(ctx, older, s.read) {
		addSpecs(batch)
		onProgress(slices.Clip(entries))
	}
	slices.SortStableFunc(unlikely, compareCandidates)
	return slices.Concat(entries, unlikely, s.reports(ctx))
}

// baselines also returns the names of the baselines and of their specs, which
// need no entry of their own.
func (s *Survey) baselines(h history) (entries []Entry, listed map[string]bool) {
	listed = map[string]bool{}
	for _, name := range s.files {
		base := strings.ToLower(path.Base(name))
		if !strings.HasSuffix(base, ".md") || !strings.Contains(base, "baseline") {
			continue
		}
		if entry, specName, found := s.baselineEntry(name); found {
			entry.age = min(h.age(name), h.age(specName))
			entries = append(entries, entry)
			listed[name], listed[specName] = true, true
		}
	}
	return entries, listed
}

func (s *Survey) specEntry(found spec.Summary, h history) Entry {
	file, _, _ := regularFile(s.Root, found.Path)
	return Entry{
		Kind: detect.Spec, Path: file, Name: found.Path, Title: found.Title, age: h.age(found.Path),
		likelihood:  s.likelihoodOf(found),
		Description: string(found.Format) + " spec",
		Status:      text.Count(found.Stories, "story") + ", " + text.Count(found.ACs, "AC"),
	}
}

// Documents lists the files that may be a spec, starting with those that are named like
// one.
func (s *Survey) Documents() []string {
	var likely, others []string
	for _, name := range s.files {
		switch {
		case !IsDocument(name):
		case filekind.IsSpec(name):
			likely = append(likely, name)
		default:
			others = append(others, name)
		}
	}
	return append(likely, others...)
}

func (s *Survey) read(name string) (string, error) {
	file, _, regular := regularFile(s.Root, name)
	if !regular {
		return "", fs.ErrInvalid
	}
	return text.ReadFile(file, text.MaxDocument)
}

// baselineEntry describes a file if it is a baseline. source is the name of its spec, if
// it has one.
func (s *Survey) baselineEntry(name string) (entry Entry, source string, found bool) {
	entry = Entry{Kind: detect.Baseline, Name: name, Title: name}
	var regular bool
	entry.Path, _, regular = regularFile(s.Root, name)
	if !regular {
		return entry, "", false
	}
	content, err := s.read(name)
	isBaseline := strings.EqualFold(path.Base(name), evalfile.BaselineName) ||
		err == nil && detect.KindOf(name, content, spec.HasKnownLayout) == detect.Baseline
	if !isBaseline {
		return entry, "", false
	}
	var file *baseline.File
	if err == nil {
		file, err = baseline.Parse(entry.Path, content)
	}
	if err != nil {
		entry.Description, entry.Status, entry.Problem = "baseline", "cannot be read", err
		return entry, "", true
	}
	entry.Title, entry.Description = cmp.Or(file.Baseline.Title, name), string(file.State)+" baseline"
	if file.Foreign {
		entry.Description = "baseline in another layout"
	}
	state, specPath := file.CheckSource()
	if state == baseline.SourceChanged {
		entry.Description += ", spec changed"
	}
	specPath = cmp.Or(specPath, draft.UnrecordedSpec(file))
	if specPath != "" {
		source = fsutil.Relative(s.Root, specPath)
	}
	acs, iChecks, tChecks := baseline.Count(file.Baseline)
	entry.Status = text.Count(acs, "AC") + ", " + text.Count(iChecks+tChecks, "check")
	return entry, source, true
}
