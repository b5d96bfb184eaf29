package codepane

import (
	"context"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repo/navigate"
	"github.com/specjudge/specjudge/internal/repo/outline"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/widget/dialog"
)

// followHandlers returns the handlers of the keys that go from a name to its definition and its uses.
func (p *Pane) followHandlers() []ui.KeyHandler {
	here, isShown := p.view.Span()
	_, isRepository := p.source.(*subject.Subject)
	if !isShown || !isRepository && !outline.IsProgram(here.Path) {
		return nil
	}
	handlers := []ui.KeyHandler{
		{Intent: keys.Definition, Label: "definition", Do: func() { p.askName("Definition of", p.goToDefinition) }},
		{Intent: keys.Callers, Label: "callers", Do: p.goToCallers},
		{Intent: keys.Uses, Do: func() { p.askName("Uses of", p.listUses) }},
		{Intent: keys.SearchName, Do: p.searchName},
	}
	for i, handler := range handlers {
		// Each replaces the hits, so a search that is running must finish and be recorded first.
		handlers[i].Do = func() { p.AfterSearch(handler.Do) }
	}
	return handlers
}

// currentNavigator is new each time for a work tree, whose files may change.
func (p *Pane) currentNavigator() *navigate.Navigator {
	repository, isRepository := p.source.(*subject.Subject)
	if p.navigator == nil || isRepository && repository.IsWorktree() {
		p.navigator = navigate.New(p.source)
	}
	return p.navigator
}

// withNames passes on the names on the cursor's line, if it has any.
func (p *Pane) withNames(then func([]navigate.Name)) {
	navigator, file, line := p.currentNavigator(), p.view.Document().Path, p.view.Cursor()
	ui.Await(p.host, "reading the line", func(ctx context.Context) ([]navigate.Name, error) {
		return navigator.Names(ctx, file, line)
	}, func(names []navigate.Name) {
		if len(names) == 0 {
			p.host.Notify("there is no name on this line; move to one that has")
			return
		}
		then(names)
	})
}

// askName passes on the line's only name, or asks which.
func (p *Pane) askName(title string, then func(navigate.Name)) {
	p.withNames(func(names []navigate.Name) {
		if len(names) == 1 {
			then(names[0])
			return
		}
		matches := make([]dialog.Match, len(names))
		for i, name := range names {
			matches[i] = dialog.Match{Label: name.Text, Pick: func() { then(name) }}
		}
		dialog.Pick(p.host, title+" which name?", matchNames(matches))
	})
}

// matchNames puts a name that is typed in full first, so that "user" is not taken for User or userID.
func matchNames(all []dialog.Match) dialog.Matcher {
	return func(ctx context.Context, typed string) ([]dialog.Match, error) {
		typed = strings.TrimSpace(typed)
		distance := func(m dialog.Match) int {
			switch {
			case m.Label == typed:
				return 0
			case strings.EqualFold(m.Label, typed):
				return 1
			case strings.HasPrefix(m.Label, typed):
				return 2
			default:
				return 3
			}
		}
		found, err := dialog.MatchList(all)(ctx, typed)
		slices.SortStableFunc(found, func(a, b dialog.Match) int { return distance(a) - distance(b) })
		return found, err
	}
}

func (p *Pane) goToDefinition(name navigate.Name) {
	navigator := p.currentNavigator()
	ui.Await(p.host, "looking for "+name.Text, func(ctx context.Context) (navigate.Definition, error) {
		return navigator.Define(ctx, name)
	}, func(found navigate.Definition) {
		switch {
		case len(found.Places) == 0 && found.IsOutside:
			p.host.Notify("%s is defined outside this repository", name.Text)
		case len(found.Places) == 0:
			p.host.Notify("no definition of %s was found in this repository; %s searches for it",
				name.Text, p.host.KeyFor(keys.SearchName))
		default:
			p.showDefinition(name, found)
		}
	})
}

func (p *Pane) showDefinition(name navigate.Name, found navigate.Definition) {
	first, others := found.Places[0], len(found.Places)-1
	isHere := first.Path == name.Path && first.Line == name.Line
	if others == 0 {
		p.Show(withBody(first.Path, first.Line)) // A list of one would only hide the hints or the hits.
	} else {
		p.listPlaces("Definition of "+name.Text, first.Text, found.Places)
		p.search.showsBodies = true
		p.showHit(0)
	}
	next := p.host.KeyFor(keys.NextHit)
	switch {
	case found.IsOutside:
		p.host.Notify("%s is imported here, from outside this repository", name.Text)
	case first.IsGuess && others > 0:
		p.host.Notify("a guess: %s, the likeliest of %d; %s shows the next", first.Label, others+1, next)
	case first.IsGuess:
		p.host.Notify("a guess: %s is the only definition of that name", first.Label)
	case found.IsAbstract:
		p.offerImplementations(first, isHere)
	case others > 0:
		p.host.Notify("%s has %d definitions; %s shows the next", first.Label, others+1, next)
	case isHere:
		p.host.Notify("%s is defined on this line; %s lists its uses", name.Text, p.host.KeyFor(keys.Uses))
	default:
		p.host.Notify("%s; %s goes back", first.Label, p.host.KeyFor(keys.Back))
	}
}

// withBody is a definition's line, and enough after it that its body comes into view.
func withBody(path string, line int) scoring.Span {
	const bodyLines = 12
	return scoring.Span{Path: path, First: line, Last: line + bodyLines}
}

// offerImplementations lists them after the interface. If the cursor was there already, it goes on to them.
func (p *Pane) offerImplementations(abstract navigate.Place, goesOn bool) {
	navigator := p.currentNavigator()
	ui.Await(p.host, "looking for implementations", func(ctx context.Context) ([]navigate.Place, error) {
		return navigator.Implementations(ctx, abstract.Name)
	}, func(places []navigate.Place) {
		title := "Implementations of " + abstract.Label
		p.listPlaces(title, abstract.Text, places)
		p.search.showsBodies = true
		switch {
		case len(places) == 0:
			p.host.Notify("no implementation of %s was found in this repository", abstract.Label)
		case !goesOn:
			p.host.Notify("%s has %s; %s goes to %s", abstract.Label, text.Count(len(places), "implementation"),
				p.host.KeyFor(keys.NextHit), places[0].Label)
		case len(places) == 1:
			p.showHit(0)
		default:
			p.pickPlace(title, places)
		}
	})
}

func (p *Pane) listUses(name navigate.Name) {
	navigator := p.currentNavigator()
	ui.Await(p.host, "looking for uses of "+name.Text, func(ctx context.Context) (navigate.Uses, error) {
		return navigator.Uses(ctx, name)
	}, func(uses navigate.Uses) {
		switch {
		case uses.Of.Text == "":
			p.host.Notify("%s has no definition in this repository; %s searches for it",
				name.Text, p.host.KeyFor(keys.SearchName))
		case len(uses.Places) == 0:
			p.host.Notify("no use of %s was found", uses.Of.Label)
		default:
			p.listPlaces("Uses of "+uses.Of.Label, uses.Of.Text, uses.Places)
			p.pickPlace("Uses of "+uses.Of.Label, uses.Places)
		}
	})
}

// goToCallers goes one step towards the entry point, and asks only if production code has several callers.
func (p *Pane) goToCallers() {
	navigator, file, line := p.currentNavigator(), p.view.Document().Path, p.view.Cursor()
	ui.Await(p.host, "looking for callers", func(ctx context.Context) (navigate.Uses, error) {
		return navigator.Callers(ctx, file, line)
	}, func(callers navigate.Uses) {
		if callers.Of.Text == "" {
			p.host.Notify("no named function is around this line, so there is no caller to go to")
			return
		}
		title, tests := "Callers of "+callers.Of.Label, countTests(callers.Places)
		p.listPlaces(title, callers.Of.Text, callers.Places)
		inTests := ""
		if tests > 0 {
			inTests = fmt.Sprintf("; %s walks %d in tests", p.host.KeyFor(keys.NextHit), tests)
		}
		switch inCode := len(callers.Places) - tests; {
		case inCode == 0:
			p.host.Notify("%s has no caller: an entry point, or unused%s", callers.Of.Label, inTests)
		case inCode == 1 && !callers.Places[0].IsGuess:
			p.showHit(0)
			p.host.Notify("the only caller of %s%s", callers.Of.Label, inTests)
		default:
			p.pickPlace(title, callers.Places)
		}
	})
}

func countTests(places []navigate.Place) int {
	tests := 0
	for _, place := range places {
		if place.IsTest {
			tests++
		}
	}
	return tests
}

// listPlaces puts places where the hits of a search go, so that the same keys walk them.
func (p *Pane) listPlaces(title, name string, places []navigate.Place) {
	p.resetSearch(title, wordQuery(name))
	for _, place := range places {
		p.search.hits = append(p.search.hits, subject.Hit{Path: place.Path, Line: place.Line, Text: describe(place)})
	}
	p.listsHits = len(places) > 0
}

func describe(place navigate.Place) string {
	parts := []string{place.Label, place.Code}
	if place.IsGuess {
		parts = slices.Insert(parts, 0, "a guess")
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}

// pickPlace asks which of the listed places to go to.
func (p *Pane) pickPlace(title string, places []navigate.Place) {
	matches := make([]dialog.Match, len(places))
	for i, place := range places {
		kind := scoring.CodeFile
		if place.IsTest {
			kind = scoring.TestFile
		}
		shortPath := path.Join(path.Base(path.Dir(place.Path)), path.Base(place.Path))
		matches[i] = dialog.Match{
			Label: fmt.Sprintf("%s  %s:%d", kind, shortPath, place.Line), Detail: describe(place),
			Pick: func() { p.showHit(i) },
		}
	}
	tests := countTests(places)
	title = fmt.Sprintf("%s · %d in code, %d in tests", title, len(places)-tests, tests)
	dialog.Pick(p.host, title, dialog.MatchList(matches))
}

// searchName searches for the line's likeliest name, or for the one after that last searched for.
// The search is for getting about, so it is not recorded.
func (p *Pane) searchName() {
	p.withNames(func(names []navigate.Name) {
		last := slices.Index(names, p.searchedName)
		p.searchedName = names[(last+1)%len(names)]
		p.startSearch(p.searchedName.Text, wordQuery(p.searchedName.Text), nil)
	})
}

// wordQuery matches a name as a whole word, in its own letter case.
func wordQuery(name string) subject.Query {
	// A regexp knows the edges only of words in ASCII.
	edge := func(c byte) string {
		if c == '$' || c >= 0x80 {
			return ""
		}
		return `\b`
	}
	return subject.Query{Term: "(?-i)" + edge(name[0]) + regexp.QuoteMeta(name) + edge(name[len(name)-1]), Regexp: true}
}
