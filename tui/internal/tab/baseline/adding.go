package baseline

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/input/spec"
	"github.com/specjudge/specjudge/internal/judging/propose"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/session"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
)

// add asks what to add. Selected lines of the spec become it, or start its text.
func (e *Editor) add(r row) {
	menu := &dialog.Menu{Host: e.host, Title: "Add"}
	option := func(key, label string, do func()) {
		menu.Options = append(menu.Options, dialog.Option{Key: key, Label: label, Do: do})
	}
	story, prose := r.story, ""
	if stories := e.content.Baseline.Stories; story == nil && len(stories) > 0 {
		story = &stories[len(stories)-1]
	}
	addAC, addStory := func() { e.askAC(story.ID) }, e.askStory
	if span, _ := e.pane.Span(); e.pane.Selecting() {
		menu.Title = fmt.Sprintf("Make lines %d-%d of the spec into", span.First, span.Last)
		prose = session.PlainSentence(strings.Join(e.draft.Spec.Lines[span.First-1:span.Last], "\n"))
		addAC = func() { e.report(e.addACs(story.ID, e.draft.Spec.SelectACs(span.First, span.Last)), "") }
		addStory = func() { e.report(e.addStory(e.draft.Spec.SelectStory(span.First, span.Last)), "") }
	} else if e.draft.Spec != nil {
		menu.Text = fmt.Sprintf("To take it from the spec instead of typing it, select its lines first with %s.",
			e.host.KeyFor(keys.SelectRange))
	}
	if r.ac != nil {
		ac := string(r.requirement())
		option("i", "an I-check of "+ac+": what the code does", func() { e.addCheck(r, false, prose) })
		option("t", "a T-check of "+ac+": what a test asserts", func() { e.addCheck(r, true, prose) })
	}
	if story != nil {
		option("a", "an AC of "+string(story.ID)+", with proposed checks", addAC)
	}
	option("s", "a story with its ACs", addStory)
	option("c", "a category of the elicitation rubric", func() { e.askCategory(prose) })
	option("o", "an out-of-scope item", func() { e.askOutOfScope(prose) })
	e.host.OpenDialog(menu)
}

func (e *Editor) addCheck(r row, isTest bool, wording string) {
	fields, title := []*dialog.Field{dialog.TextField("text", wording)}, "Add an I-check to "
	fields[0].Placeholder = "one thing that can be observed"
	if isTest {
		fields = append(fields, dialog.ChoiceField("level", scoring.Unit, levels...))
		title = "Add a T-check to "
	}
	e.ask(title+string(r.requirement()), func() error {
		content, ref, err := e.content.AddImplementationCheck(r.requirement(), fields[0].Value())
		if isTest {
			level := scoring.Level(fields[1].Value())
			content, ref, err = e.content.AddTestCheck(r.requirement(), fields[0].Value(), level)
		}
		return apply(e, "add "+string(ref), content, ref, err)
	}, fields...)
}

var errNoText = errors.New("the selection holds no text to make an AC of; select the criteria themselves")

func (e *Editor) askAC(story scoring.StoryID) {
	field := dialog.TextField("text", "")
	submit := func() error { return e.addACs(story, []spec.AC{{Text: field.Value()}}) }
	e.ask("Add an AC to "+string(story), submit, field)
}

func (e *Editor) addACs(story scoring.StoryID, acs []spec.AC) error {
	if len(acs) == 0 {
		return errNoText
	}
	content, added, err := propose.AddACs(e.content, story, acs)
	if err != nil {
		return err
	}
	err = apply(e, "add "+string(added[0]), content, added[0], nil)
	if err == nil {
		e.host.Notify("added %s to %s", text.Count(len(added), "AC"), story)
	}
	return err
}

func (e *Editor) askStory() {
	title, ac := dialog.TextField("title", ""), dialog.TextField("first AC", "")
	e.ask("Add a story", func() error {
		if title.Value() == "" || ac.Value() == "" {
			return errors.New("a story needs a title and an AC; tab goes to the other field")
		}
		return e.addStory(spec.Story{Title: title.Value(), ACs: []spec.AC{{Text: ac.Value()}}})
	}, title, ac)
}

func (e *Editor) addStory(story spec.Story) error {
	if len(story.ACs) == 0 {
		return errNoText
	}
	content, id, err := propose.Extend(e.content, story)
	err = apply(e, "add "+string(id), content, id, err)
	if err == nil {
		e.host.Notify("added %s with %s", id, text.Count(len(story.ACs), "AC"))
	}
	return err
}

// takeOne asks which line of a skipped list becomes an AC. It joins the story of the list's title, which may be new.
func (e *Editor) takeOne(skipped spec.Story) {
	take := func(ac spec.AC) error {
		for _, story := range e.content.Baseline.Stories {
			if story.Title == skipped.Title {
				return e.addACs(story.ID, []spec.AC{ac})
			}
		}
		return e.addStory(spec.Story{Title: skipped.Title, ACs: []spec.AC{ac}})
	}
	matches := make([]dialog.Match, len(skipped.ACs))
	for i, ac := range skipped.ACs {
		matches[i] = dialog.Match{Label: ac.Opening(), Pick: func() { e.report(take(ac), "") }}
	}
	dialog.Pick(e.host, "Take as an AC", dialog.MatchList(matches))
}

// takeFromSpec asks how an AC of a changed spec goes into the baseline: as the new words of
// one that the spec has lost, which keeps its ids, or as a new one.
func (e *Editor) takeFromSpec(offered row) {
	isOffered := func(ac spec.AC) bool { return ac.Line == offered.first }
	stories := e.draft.Spec.Stories
	at := slices.IndexFunc(stories, func(story spec.Story) bool { return slices.ContainsFunc(story.ACs, isOffered) })
	story := stories[at]
	story.ACs = slices.DeleteFunc(slices.Clone(story.ACs), func(ac spec.AC) bool { return !isOffered(ac) })
	// What belongs to the spec's own story comes first.
	insert := func(list []dialog.Match, r row, match dialog.Match) []dialog.Match {
		if r.story.Title == story.Title {
			return slices.Insert(list, 0, match)
		}
		return append(list, match)
	}
	var rewordings, additions []dialog.Match
	for _, r := range e.outline.rows {
		switch {
		case r.kind == acRow && e.outline.gone[r.requirement()]:
			rewordings = insert(rewordings, r, dialog.Match{
				Label: "the new words of " + string(r.name), Detail: r.ac.Text,
				Pick: func() { e.reword(r, offered.text) },
			})
		case r.kind == storyRow:
			additions = insert(additions, r, dialog.Match{
				Label: "a new AC of " + string(r.name), Detail: r.story.Title,
				Pick: func() { e.report(e.addACs(r.story.ID, story.ACs), "") },
			})
		}
	}
	asStory := dialog.Match{Label: "a new story", Detail: story.Title, Pick: func() { e.report(e.addStory(story), "") }}
	dialog.Pick(e.host, "Take it as", dialog.MatchList(append(slices.Concat(rewordings, additions), asStory)))
}

func (e *Editor) reword(ac row, wording string) {
	content, err := e.content.SetText(string(ac.name), wording)
	err = apply(e, "reword "+string(ac.name), content, ac.name, err)
	e.report(err, "%s is reworded; see that its checks still fit", ac.name)
}

func (e *Editor) askCategory(name string) {
	field := dialog.TextField("name", name)
	e.ask("Add a category to the elicitation rubric", func() error {
		content, err := e.content.AddCategory(field.Value())
		return apply(e, "add a category", content, categoryName(len(e.content.Baseline.Categories)), err)
	}, field)
}

func (e *Editor) askOutOfScope(wording string) {
	field := dialog.TextField("text", wording)
	e.ask("Add an out-of-scope item", func() error {
		if field.Value() == "" {
			return errors.New("the text is empty; type some, or press esc")
		}
		items := e.content.Baseline.OutOfScope
		content := e.content.SetOutOfScope(append(slices.Clone(items), field.Value()))
		return apply(e, "add an out-of-scope item", content, outOfScopeName(len(items)), nil)
	}, field)
}
