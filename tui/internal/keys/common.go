package keys

import "strconv"

// The intents that every screen shares.
const (
	NextItem     Intent = "next-item"
	PreviousItem Intent = "previous-item"

	Down           Intent = "down"
	Up             Intent = "up"
	HalfDown       Intent = "half-page-down"
	HalfUp         Intent = "half-page-up"
	Top            Intent = "top"
	Bottom         Intent = "bottom"
	Left           Intent = "left"
	Right          Intent = "right"
	NextChange     Intent = "next-change"
	PreviousChange Intent = "previous-change"

	Search       Intent = "search"
	NextHit      Intent = "next-hit"
	PreviousHit  Intent = "previous-hit"
	FindFile     Intent = "find-file"
	NextHint     Intent = "next-hint"
	PreviousHint Intent = "previous-hint"
	Jump         Intent = "jump"
	Back         Intent = "back"

	Definition  Intent = "definition"
	Uses        Intent = "uses"
	Callers     Intent = "callers"
	SearchName  Intent = "search-name"
	WholeScreen Intent = "whole-screen"
	CitedCode   Intent = "cited-code"

	SelectRange     Intent = "range"
	SelectBlock     Intent = "block"
	Cite            Intent = "cite"
	RecentCitations Intent = "recent"
	RepeatCitation  Intent = "again"
	DropCitation    Intent = "drop-citation"

	MarkMet      Intent = "met"
	MarkRestMet  Intent = "met-rest"
	MarkUnmet    Intent = "unmet"
	MarkNeither  Intent = "neither"
	Confirm      Intent = "confirm"
	Review       Intent = "review"
	Reopen       Intent = "reopen"
	Note         Intent = "note"
	Borderline   Intent = "borderline"
	DismissDoubt Intent = "dismiss-doubt"
	Undo         Intent = "undo"
	Redo         Intent = "redo"
	Recover      Intent = "bring-back"

	Add        Intent = "add"
	Edit       Intent = "edit"
	Pick       Intent = "pick"
	PickGroup  Intent = "pick-group"
	RuledOut   Intent = "out-of-scope"
	Drift      Intent = "drift"
	CloseScope Intent = "close"

	Inspect     Intent = "inspect"
	Diff        Intent = "diff"
	ShowBase    Intent = "base"
	Wrap        Intent = "wrap"
	Editor      Intent = "editor"
	Copy        Intent = "copy"
	Derivation  Intent = "derivation"
	WriteReport Intent = "write-report"
	Help        Intent = "help"
	Cancel      Intent = "cancel"
	Quit        Intent = "quit"
)

// Tab is the intent to go to the tab with that number.
func Tab(number int) Intent { return Intent("tab-" + strconv.Itoa(number)) }

// TabNames are the tabs' names; the first is tab 1.
func TabNames() []string {
	return []string{"Setup", "Baseline", "Code", "Elicit", "Scope", "Tests", "Gates", "Result"}
}

func commonGroups() []Group {
	tabs := Group{Title: "Tabs"}
	for i, name := range TabNames() {
		tabs.Bindings = append(tabs.Bindings, bind(Tab(i+1), name, strconv.Itoa(i+1)))
	}
	return []Group{
		{"Judge", []Binding{
			bind(MarkMet, "cite the selection or the line, mark MET (Addressed, traced) and go on", "m"),
			bind(MarkRestMet, "the same, for every open check left in this AC", "M"),
			bind(MarkUnmet, "mark UNMET (Missed, rogue); a selection is cited as the near miss", "x"),
			bind(MarkNeither, "mark N/A, or call a change support", "-"),
			bind(Confirm, "confirm the earlier verdict", "space"),
			bind(Review, "in another judge's evaluation, start your own review of it", "O"),
			bind(Reopen, "reopen the item, or drop the entry", "backspace", "delete"),
			bind(Note, "write a note", "c"),
			bind(Borderline, "flag as borderline, and show the anchors that apply", "b"),
			bind(DismissDoubt, "dismiss the doubt about a check's citations: say why they hold", "W"),
			bind(Undo, "undo", "u"),
			bind(Redo, "redo", "ctrl+r"),
			bind(Recover, "bring back work that git took from the open file", "ctrl+y"),
		}},
		{"Cite", []Binding{
			bind(SelectRange, "start or drop a range", "v"),
			bind(SelectBlock, "select the statement; again for its block, then its function", "V"),
			bind(Cite, "add a citation and stay", "a"),
			bind(RepeatCitation, "select the last citation again", ","),
			bind(RecentCitations, "pick a recent citation", "."),
			bind(DropCitation, "drop a citation", "D"),
		}},
		{"Find", []Binding{
			bind(NextHint, "select the next likely evidence", "]"),
			bind(PreviousHint, "select the previous likely evidence", "["),
			bind(Search, "search, the open file first; an UNMET keeps it as evidence", "/"),
			bind(NextHit, "next hit", "n"),
			bind(PreviousHit, "previous hit", "N"),
			bind(FindFile, "open a file by name; takes path:line and path:first-last", "f"),
			bind(Jump, "jump through the item's citations, or to what it names", "enter"),
			bind(Back, "jump back", "ctrl+o"),
		}},
		{"Follow the code", []Binding{
			bind(Definition, "go to where a name on this line is defined", ">", "ctrl+]"),
			bind(Callers, "go up to what calls the function around the cursor", "<"),
			bind(Uses, "list the uses of a name on this line", "U"),
			bind(SearchName, "search for the name on this line; again for its next name", "#"),
			bind(CitedCode, "on a T-check, show the code that its AC's I-checks cite", "I"),
			bind(WholeScreen, "give the code the whole screen, or bring the list back", "Z"),
		}},
		{"Move", []Binding{
			bind(NextItem, "next item", "tab", "J"),
			bind(PreviousItem, "previous item", "shift+tab", "K"),
			bind(Down, "line down", "j", "down"),
			bind(Up, "line up", "k", "up"),
			bind(HalfDown, "half a page down", "ctrl+d", "pgdown"),
			bind(HalfUp, "half a page up", "ctrl+u", "pgup"),
			bind(Top, "first line", "g", "home"),
			bind(Bottom, "last line", "G", "end"),
			bind(Left, "scroll left", "h", "left"),
			bind(Right, "scroll right", "l", "right"),
			bind(NextChange, "next change, across files", "}"),
			bind(PreviousChange, "previous change, across files", "{"),
		}},
		{"Lists", []Binding{
			bind(Add, "add an entry from the selection", "+"),
			bind(Edit, "edit the entry", "E"),
			bind(Pick, "pick the entry, to judge many at once", "space"),
			bind(PickGroup, "pick the open entries of this file or group; again for all", "*"),
			bind(RuledOut, "call it out of scope", "o"),
			bind(Drift, "call it plan drift: planned, and not or half built", "p"),
			bind(CloseScope, "close the scope list, or reopen it", "C"),
		}},
		{"View", []Binding{
			bind(Inspect, "show the item in full", "i"),
			bind(Diff, "show or hide the removed lines", "d"),
			bind(ShowBase, "show the file as it was in the base, to cite removed lines; again to come back", "B"),
			bind(Wrap, "wrap long lines, or stop", "z"),
			bind(Editor, "open $VISUAL or $EDITOR at the line, on a read-only copy", "e"),
			bind(Copy, "copy the citation", "y"),
			bind(Derivation, "show how the score is derived", "="),
			bind(WriteReport, "write the report", "w"),
			bind(Help, "help", "?"),
			bind(Cancel, "cancel", "esc"),
			bind(Quit, "quit; all is saved already", "q", "ctrl+c"),
		}},
		tabs,
	}
}
