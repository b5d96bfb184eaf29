package report

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/judging/spotcheck"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

const (
	notScored     = "not yet scored"
	noDerivedSpec = "n/a — no derived spec"
	nothing       = "—"
)

// A document is the data of the markdown and HTML templates. Users' templates
// name its fields too, so they are documented in docs/reference/templates.md and stay.
type document struct {
	Evaluation *scoring.Evaluation
	Result     scoring.Result

	Title, Feature, Source, Baseline, Judge, Paths phrase
	// Draft says why there is no Final yet, and is empty when there is one.
	Draft   string
	Several bool

	checklists
	framework
	harness
	outcome
	opening
	Record []section

	forge forge
	spec  *SpecLines
	// spotCheck is nil unless the evaluation has a sample.
	spotCheck *spotcheck.Status
}

func newDocument(e *scoring.Evaluation, options Options) *document {
	d := &document{Evaluation: e, Result: e.Result(), forge: forgeOf(e.Subject, options), spec: options.Spec}
	d.Several = len(d.Result.Stories) > 1
	d.spotCheck = spotcheck.Of(e)
	d.addHeader()
	d.addChecklists()
	d.addFramework()
	d.FoldedTraces = foldSupport(d.Traces)
	d.addHarness()
	d.addOutcome()
	d.addOpening()
	d.addRecord()
	return d
}

func (d *document) addHeader() {
	e := d.Evaluation
	first := e.JudgedStories()[0]
	d.Feature = user(cmp.Or(e.Baseline.Title, first.Title, string(first.ID)))
	d.Title = concat(literal("%s: ", first.Priority), user(cmp.Or(first.Title, e.Baseline.Title, string(first.ID))))
	if d.Several {
		d.Title = concat(literal("PRD: "), d.Feature)
	}
	d.Source = join(" ", code(sourcePath(e)).or("the baseline"), list(e.Derived, code).between("(cross-ref ", ")"))
	d.Baseline = join(" — ", code(e.BaselineFile), concat(literal("frozen checklist "), code(e.Baseline.Digest().Short())))
	d.Judge = concat(user(e.Judge), literal(" (author model: "), user(e.Author).or("unknown"))
	if e.SelfJudged() {
		d.Judge = concat(d.Judge, literal(" — same as the judge"))
	}
	d.Judge = concat(d.Judge, literal(")"))
	d.Paths = changedFolders(e.Subject.Surface)
	if checks := d.Result.Checks; checks.Open > 0 {
		d.Draft = literal("%d of %s still open, so there is no Final, only a range: %s.",
			checks.Open, text.Count(checks.Total, "weighted check"), rangeText(d.Result.Range)).Plain()
		d.Draft += d.estimateSentence()
	}
}

// sourcePath is the spec's path, relative to the evaluation's folder.
func sourcePath(e *scoring.Evaluation) string {
	source := e.Baseline.Source.Path
	if source == "" || path.IsAbs(source) {
		return source
	}
	return path.Join(path.Dir(e.BaselineFile), source)
}

func rangeText(r scoring.Range) string { return r.Low.String() + " to " + r.High.String() }

// changedFolders names where the changed code lives, in as much detail as fits a line.
func changedFolders(surface []scoring.ChangedFile) phrase {
	const most = 6
	files := slices.DeleteFunc(slices.Clone(surface), func(f scoring.ChangedFile) bool {
		return f.Kind != scoring.CodeFile || strings.HasPrefix(f.Path, ".")
	})
	if len(files) == 0 {
		files = surface
	}
	var folders []string
	for depth := most; depth > 0 && (folders == nil || len(folders) > most); depth-- {
		found := map[string]bool{}
		for _, file := range files {
			parts := strings.Split(path.Dir(file.Path), "/")
			found[path.Join(parts[:min(depth, len(parts))]...)+"/"] = true
		}
		folders = slices.Sorted(maps.Keys(found))
	}
	if len(folders) > most {
		return concat(list(folders[:most], code), literal(" and %d more", len(folders)-most))
	}
	return list(folders, code).or("no changed file on record")
}

// name is how the report calls a requirement: with one story, "AC2".
func (d *document) name(requirement scoring.Requirement) phrase {
	if story := requirement.Story(); !d.Several && story == d.Result.Stories[0].ID {
		return user(requirement[len(story)+1:])
	}
	return user(requirement)
}

// A figure is a score with the words that stand for it.
type figure struct {
	Value scoring.Score
	words string
}

func (f figure) String() string { return f.words }

// figureOf tells an empty denominator, which is n/a, from what is still open.
func figureOf(score scoring.Score, open bool) figure {
	if !score.Known() && open {
		return figure{words: notScored}
	}
	return figure{score, score.String()}
}
