package keys

// The intents of the test inventory and the gates.
const (
	Necessary Intent = "necessary"
	Secondary Intent = "secondary"
	HighWorth Intent = "nice-high"
	MedWorth  Intent = "nice-med"
	LowWorth  Intent = "nice-low"
	PickFile  Intent = "pick-file"

	RunGate   Intent = "run-gate"
	RunGates  Intent = "run-gates"
	RunAtBase Intent = "run-at-base"
	Approve   Intent = "approve-commands"
	StopGates Intent = "stop-gates"
	PinGates  Intent = "pin-gates"
	InPlace   Intent = "in-place"
	TimeLimit Intent = "time-limit"
)

func testAndGateGroups() []Group {
	return []Group{
		{"Test inventory", []Binding{
			bind(Necessary, "Necessary: a P0 story's main path; again, to say which story", "!"),
			bind(Secondary, "Secondary: any other test of a requirement", "s"),
			bind(HighWorth, "Nice-to-have of High value: adds 1 to R", "H"),
			bind(MedWorth, "Nice-to-have of Med value: adds 1/2 to R", "M"),
			bind(LowWorth, "Nice-to-have of Low value: adds 1/4 to R", "L"),
			bind(PickFile, "pick the tests of this file that stand as this one does", "F"),
		}},
		{"Gates", []Binding{
			bind(RunGate, "run this gate, after the setup", "r"),
			bind(RunGates, "run every gate that has a command, but none marked not-run", "R"),
			bind(RunAtBase, "run this red gate at the base, to see if it was red before", "B"),
			bind(Approve, "approve the commands, once they have been shown", "Y"),
			bind(StopGates, "cancel the run", "X"),
			bind(PinGates, "pin the commands and the time limit for every judge", "P"),
			bind(InPlace, "run in the repository itself, or in a copy again", "I"),
			bind(TimeLimit, "set the time limit of each command", "t"),
		}},
	}
}
