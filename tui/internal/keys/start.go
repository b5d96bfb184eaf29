package keys

// The intents of the home screen, Setup and Baseline.
const (
	Proceed Intent = "proceed"
	Filter  Intent = "narrow"
	OpenAny Intent = "open-any"
	Demo    Intent = "demo"

	AcceptCheck   Intent = "accept-check"
	AcceptGroup   Intent = "accept-ac"
	AcceptAll     Intent = "accept-all"
	AddToBaseline Intent = "add-to-baseline"
	Split         Intent = "split"
	Merge         Intent = "merge"
	DropItem      Intent = "drop"
	MoveUp        Intent = "move-up"
	MoveDown      Intent = "move-down"
	WaiveTests    Intent = "waive-tests"
	NextLevel     Intent = "next-level"
	NextPriority  Intent = "next-priority"
	EditBaseline  Intent = "edit-baseline"
	Revise        Intent = "revise"
	Discard       Intent = "discard-revision"
)

func startGroups() []Group {
	return []Group{
		{"Start", []Binding{
			bind(Proceed, "open or change the row; on Baseline, freeze", "enter"),
			bind(Filter, "find a row of the home screen by name", "/"),
			bind(OpenAny, "open any document of the repository as a spec or a report", "f"),
			bind(Demo, "try the demo", "d"),
		}},
		{"Baseline", []Binding{
			bind(AcceptCheck, "accept the proposed check, or all those of the AC or story, and go on", "m", "space"),
			bind(AcceptGroup, "accept the proposed checks of this AC, and go on", "M"),
			bind(AcceptAll, "accept every proposed check", "*"),
			bind(AddToBaseline,
				"add a check, an AC, a story, a category or an out-of-scope item; selected lines give its text",
				"+", "a"),
			bind(Split, "split the check", "s"),
			bind(Merge, "merge the check with the next of its kind", "S"),
			bind(DropItem, "drop the item", "x", "backspace", "delete"),
			bind(MoveUp, "move the item up", "<"),
			bind(MoveDown, "move the item down", ">"),
			bind(WaiveTests, "waive the AC's T-checks, with a reason", "-"),
			bind(NextLevel, "give the T-check the next level", "L"),
			bind(NextPriority, "give the story the next priority", "p"),
			bind(EditBaseline, "open the baseline's file in $VISUAL or $EDITOR, and read it again", "e"),
			bind(Revise, "revise a frozen baseline", "r"),
			bind(Discard, "discard a revision that is not frozen", "D"),
		}},
	}
}
