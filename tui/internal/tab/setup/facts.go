package setup

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/specjudge/specjudge/internal/app/discover"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repo/filekind"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
)

// This file has the rows that the Form and the Tab share.

func derivedFact(files []string, suggested bool, do func()) fact {
	value := cmp.Or(strings.Join(files, ", "), "none")
	if len(files) > 1 {
		value = text.Count(len(files), "file") + ": " + strings.Join(shortNames(files), ", ")
	}
	if suggested && len(files) > 0 {
		value += " (suggested)"
	}
	about := "What a framework wrote from the spec: its design, plan or tasks. Elicit and Scope grade it. " +
		"With none, E and S are n/a, and Final is the same either way."
	return fact{
		label: "Derived spec", value: value, verb: "add or remove a file", do: do,
		pane: textPane("Derived spec", append(slices.Clone(files), about)...),
	}
}

func shortNames(files []string) []string {
	names := make([]string, len(files))
	for i, file := range files {
		names[i] = file[strings.LastIndexByte(file, '/')+1:]
	}
	return names
}

// pickDerived lists the files that are in the derived spec, to remove, and then
// the documents of the judged version, to add.
func pickDerived(host ui.Host, have []string, files func(context.Context) ([]string, error), picked func([]string)) {
	listed := sync.OnceValues(func() (dialog.Matcher, error) {
		all, err := files(context.Background())
		var matches, others []dialog.Match
		for i, file := range have {
			remove := func() { picked(slices.Delete(slices.Clone(have), i, i+1)) }
			matches = append(matches, dialog.Match{Label: file, Detail: "remove", Pick: remove})
		}
		for _, file := range all {
			match := dialog.Match{Label: file, Detail: "add", Pick: func() { picked(append(slices.Clone(have), file)) }}
			switch isSpec := filekind.IsSpec(file); {
			case slices.Contains(have, file), filekind.IsOwn(file):
			case isSpec:
				matches = append(matches, match)
			case discover.IsDocument(file):
				others = append(others, match)
			}
		}
		return dialog.MatchList(append(matches, others...)), err
	})
	const title = "Add a file to the derived spec, or remove one"
	dialog.Pick(host, title, func(ctx context.Context, query string) ([]dialog.Match, error) {
		matcher, err := listed()
		if err != nil {
			return nil, err
		}
		return matcher(ctx, query)
	})
}

func authorFact(details scoring.Details, do func()) fact {
	f := fact{label: "Author", value: cmp.Or(details.Author, "not named"), do: do,
		pane: textPane("Author",
			"Who or what wrote the change: a person, a model, a framework. Reports and comparisons go by this name.",
			"A judge who is also the author may not mark a borderline check MET.")}
	if details.SelfJudged() {
		f.value, f.doubtful = f.value+" (self-judged)", true
	}
	return f
}

func storiesFact(b scoring.Baseline, only []scoring.StoryID, do func()) fact {
	value := fmt.Sprint("all ", len(b.Stories))
	switch {
	case len(b.Stories) == 0:
		value, do = "none yet", nil
	case len(b.Stories) == 1:
		value = string(b.Stories[0].ID) + " " + b.Stories[0].Title
	case len(only) > 0:
		value = fmt.Sprintf("%d of %d: %s", len(only), len(b.Stories), joinIDs(only))
	}
	return fact{label: "Stories", value: value, verb: "choose", do: do, pane: storiesPane(b, only)}
}

func joinIDs(ids []scoring.StoryID) string {
	const shown = 12
	names := make([]string, min(len(ids), shown))
	for i := range names {
		names[i] = string(ids[i])
	}
	if len(ids) > shown {
		names = append(names, fmt.Sprint("and ", len(ids)-shown, " more"))
	}
	return strings.Join(names, ", ")
}
