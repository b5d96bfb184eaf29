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
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repo/filekind"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/internal/reports/importer"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/scoring"
)

// An Entry is something in a repository to resume or to start from.
type Entry struct {
	Kind detect.Kind
	// Path is absolute, and Name is from the repository's root.
	Path, Name string
	Title      string
	// About is an evaluation's judge and subject, or what else the file is.
	About string
	// Standing is its progress and score, or its counts.
	Standing string
	// Judge is the name that marks on the evaluation are saved under.
	Judge string
	// Finished marks an evaluation with no open check, and Mine the user's own.
	Finished, Mine bool
	// Problem is why the file cannot be read.
	Problem error

	modified time.Time
	age      int
}

// Touched reports a spec or a baseline that the latest change touches.
func (e Entry) Touched() bool { return e.age > 0 && e.age < firstCommit }

// A Survey looks through a repository.
type Survey struct {
	Root string

	// files are all those on disk, from the root.
	files []string
	judge string
}

// NewSurvey lists the files of a folder's repository. With none, the error
// matches [subject.ErrUnavailable].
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

// Evaluations come with the user's own first, and then the latest.
func (s *Survey) Evaluations(ctx context.Context) []Entry {
	var entries []Entry
	for _, name := range s.files {
		if !detect.NamedAsEvaluation(name) || ctx.Err() != nil {
			continue
		}
		if file, info, plain := onDisk(s.Root, name); plain {
			entry := Entry{Kind: detect.Evaluation, Path: file, Name: name, modified: info.ModTime()}
			if e, err := evalfile.Load(file); err == nil {
				s.describe(&entry, e)
			} else {
				entry.Title, entry.Standing, entry.Problem = path.Base(name), "cannot be read", err
			}
			entries = append(entries, entry)
		}
	}
	rank := func(e Entry) int {
		switch {
		case e.Problem != nil:
			return 2
		case !e.Mine:
			return 1
		default:
			return 0
		}
	}
	slices.SortStableFunc(entries, func(a, b Entry) int { return cmp.Or(rank(a)-rank(b), b.modified.Compare(a.modified)) })
	return entries
}

func (s *Survey) describe(entry *Entry, e *scoring.Evaluation) {
	about := []string{e.Judge, e.Subject.Range()}
	if e.Pass > 0 {
		about = append(about, fmt.Sprint("pass ", e.Pass))
	}
	if round := workspace.Round(e); round > 1 {
		about = append(about, fmt.Sprint("round ", round))
	}
	if importer.IsImport(e) {
		about = append(about, "imported")
	} else {
		entry.Judge = e.Judge
	}
	scores := e.Result()
	entry.Title, entry.About = e.Baseline.Title, strings.Join(about, " · ")
	if len(scores.Stories) == 1 || entry.Title == "" {
		entry.Title = scores.Stories[0].Title
	}
	entry.Standing = fmt.Sprintf("%d/%d · %s", scores.Checks.Judged(), scores.Checks.Total, scoreOf(scores))
	entry.Finished, entry.Mine = scores.Checks.Open == 0, entry.Judge != "" && workspace.SameName(e.Judge, s.judge)
}

func scoreOf(scores scoring.Result) string {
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

// Beginnings are the baselines, and the specs that have none. Those that the
// latest change touches come first, and then those of the latest commits.
// sofar gets the list each time that it grows; no entry leaves its place.
func (s *Survey) Beginnings(ctx context.Context, sofar func([]Entry)) []Entry {
	history := readHistory(ctx, s.Root)
	var entries []Entry
	var recent, older []string
	taken := map[string]bool{}
	for _, name := range s.files {
		if history.folders[path.Dir(name)] > 0 {
			recent = append(recent, name)
		} else {
			older = append(older, name)
		}
		if base := strings.ToLower(path.Base(name)); !strings.HasSuffix(base, ".md") || !strings.Contains(base, "baseline") {
			continue
		}
		if entry, source, found := s.baseline(name); found {
			entry.age, taken[name], taken[source] = min(history.age(name), history.age(source)), true, true
			entries = append(entries, entry)
		}
	}
	for batch := range spec.Discover(ctx, recent, s.read) {
		entries = s.withSpecs(entries, batch, history, taken)
	}
	slices.SortStableFunc(entries, func(a, b Entry) int { return a.age - b.age })
	sofar(slices.Clip(entries))
	for batch := range spec.Discover(ctx, older, s.read) {
		entries = s.withSpecs(entries, batch, history, taken)
		sofar(slices.Clip(entries))
	}
	return entries
}

func (s *Survey) withSpecs(entries []Entry, specs []spec.Found, h history, taken map[string]bool) []Entry {
	for _, found := range specs {
		if file, _, _ := onDisk(s.Root, found.Path); !taken[found.Path] {
			entries = append(entries, Entry{Kind: detect.Spec, Path: file, Name: found.Path, Title: found.Title, age: h.age(found.Path),
				About: string(found.Format) + " spec", Standing: text.Count(found.Stories, "story") + ", " + text.Count(found.ACs, "AC")})
		}
	}
	return entries
}

// Documents are the files that may be a spec, those named like one first.
func (s *Survey) Documents() []string {
	var likely, others []string
	for _, name := range s.files {
		switch {
		case !IsDocument(name):
		case filekind.Of(name) == scoring.SpecFile:
			likely = append(likely, name)
		default:
			others = append(others, name)
		}
	}
	return append(likely, others...)
}

func (s *Survey) read(name string) (string, error) {
	file, _, plain := onDisk(s.Root, name)
	if !plain {
		return "", fs.ErrInvalid
	}
	return text.ReadFile(file, text.MaxDocument)
}

// baseline also gives the name of its spec, if it has one.
func (s *Survey) baseline(name string) (entry Entry, source string, found bool) {
	entry = Entry{Kind: detect.Baseline, Name: name, Title: name}
	var plain bool
	if entry.Path, _, plain = onDisk(s.Root, name); !plain {
		return entry, "", false
	}
	content, err := s.read(name)
	if !strings.EqualFold(path.Base(name), evalfile.BaselineName) && (err != nil || detect.KindOf(name, content, spec.HasKnownLayout) != detect.Baseline) {
		return entry, "", false
	}
	var file *baseline.File
	if err == nil {
		file, err = baseline.Parse(entry.Path, content)
	}
	if err != nil {
		entry.About, entry.Standing, entry.Problem = "baseline", "cannot be read", err
		return entry, "", true
	}
	entry.Title, entry.About = cmp.Or(file.Baseline.Title, name), string(file.State)+" baseline"
	if file.Foreign {
		entry.About = "baseline in another layout"
	}
	state, specPath := file.CheckSource()
	if state == baseline.SourceChanged {
		entry.About += ", spec changed"
	}
	if specPath = cmp.Or(specPath, draft.UnrecordedSpec(file)); specPath != "" {
		source = fsutil.Relative(s.Root, specPath)
	}
	acs, i, t := baseline.Count(file.Baseline)
	entry.Standing = text.Count(acs, "AC") + ", " + text.Count(i+t, "check")
	return entry, source, true
}
