package keys

// The intents that test a T-check's evidence.
const (
	Mutate       Intent = "mutate"
	MutateAll    Intent = "mutate-all"
	MutateLine   Intent = "mutate-line"
	ShowCatch    Intent = "show-catch"
	StopMutating Intent = "stop-mutating"
)

func mutationGroups() []Group {
	return []Group{
		{"Test the evidence", []Binding{
			bind(Mutate, "break the code that the AC's I-checks cite, and see if this check's test notices", "T"),
			bind(ShowCatch, "go to the assertion that caught a change, or to a change that was missed", "A"),
			bind(MutateLine, "break the line under the cursor, or type the change to it", "ctrl+t"),
			bind(MutateAll, "break the code for every T-check that cites a test", "R"),
			bind(StopMutating, "stop breaking the code", "X"),
		}},
	}
}
