package main

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/specjudge/specjudge/internal/judging/gates"
	"github.com/specjudge/specjudge/internal/judging/workspace"
	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

func init() { register(judging, newGatesCommand) }

func newGatesCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "gates",
		Short: "Run and record the build, lint, unit and e2e gates",
		Long: `Each gate is one shell command, proposed from the judged version's build files
and pinned in _gates.txt beside the baseline. Nothing runs until you have
approved that exact command. A red gate halves Final into Adjusted Final.`,
		Example: "  specjudge gates list ana-8be04d7.eval.json\n  specjudge gates run ana-8be04d7.eval.json",
	}
	command.AddCommand(newGatesListCommand(), newGatesRunCommand(), newGatesBaseCommand(), newGatesPinCommand(),
		newGatesProbeCommand(), newGatesNoteCommand(), newGatesLogCommand(), newGatesReopenCommand(),
		newGatesForgetCommand())
	return command
}

// gateFlags are shared by the subcommands that make a plan.
type gateFlags struct {
	repo, setup, timeout string
	given                []string
	inPlace, yes, quiet  bool
	// atBase plans for the base, and onlyShows for a list of every gate.
	atBase, onlyShows bool
}

func (f *gateFlags) addRepo(command *cobra.Command) {
	command.Flags().StringVar(&f.repo, "repo", "", "the repository's `DIR`, if the evaluation cannot find it")
}

func (f *gateFlags) addTimeout(command *cobra.Command) {
	command.Flags().StringVar(&f.timeout, "timeout", "",
		"the time `LIMIT` of each command, such as 90s (default: the pinned one, else 10m)")
}

func (f *gateFlags) addOverrides(command *cobra.Command) {
	f.addRepo(command)
	f.addTimeout(command)
	command.Flags().StringArrayVar(&f.given, "gate", nil, "a gate's command, as `NAME=COMMAND`; may be repeated")
	command.Flags().StringVar(&f.setup, "setup", "", "the `COMMAND` that runs before the gates; '' for none")
}

func (f *gateFlags) limit() (time.Duration, error) {
	if f.timeout == "" {
		return 0, nil
	}
	return gates.ParseTimeout(f.timeout)
}

// withPlan plans for the arguments EVAL [GATE...], and keeps the repository open for use.
func (f *gateFlags) withPlan(
	command *cobra.Command, args []string, use func(*workspace.Workspace, *gates.Plan) error,
) (err error) {
	// CI is where a gate that the judge could not run is routed.
	request := gates.Request{InPlace: f.inPlace, WithExcused: f.onlyShows || os.Getenv("CI") != ""}
	if command.Flags().Changed("setup") {
		request.Setup = &f.setup
	}
	request.Only, err = parseGateNames(args[1:])
	if err != nil {
		return err
	}
	request.Given, err = gates.ParseGiven(f.given)
	if err != nil {
		return err
	}
	request.Timeout, err = f.limit()
	if err != nil {
		return err
	}
	w, err := workspace.Open(command.Context(), args[0], f.repo)
	if err != nil {
		return err
	}
	defer w.Close()
	newPlan := gates.NewPlan
	if f.atBase {
		newPlan = gates.NewBasePlan
	}
	plan, err := newPlan(command.Context(), w, request)
	if err != nil {
		return err
	}
	return use(w, plan)
}

func parseGateNames(words []string) ([]scoring.GateName, error) {
	names := make([]scoring.GateName, len(words))
	for i, word := range words {
		var err error
		names[i], err = scoring.ParseGateName(word)
		if err != nil {
			return nil, err
		}
	}
	return names, nil
}

// A gateRow is a line of `gates list`.
type gateRow struct {
	Name     gates.Name        `json:"name"`
	State    scoring.GateState `json:"state,omitempty"`
	Command  string            `json:"command"`
	Source   gates.Source      `json:"source,omitempty"`
	Approved bool              `json:"approved"`
	Recorded scoring.Gate      `json:"recorded,omitzero"`
	// Scripts are what the command expands to, and Offered is a command for a gate that has none.
	Scripts []string `json:"scripts,omitempty"`
	Offered string   `json:"offered,omitempty"`
	origin  string
}

func newGatesListCommand() *cobra.Command {
	flags := gateFlags{onlyShows: true}
	var asJSON bool
	command := &cobra.Command{
		Use:   "list EVAL",
		Short: "Show each gate's state and command, and run nothing",
		Long: "Show how each gate stands, the command that `gates run` would run, where that\n" +
			"came from, and whether you have approved it.",
		Example: "  specjudge gates list ana-8be04d7.eval.json --json",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return flags.withPlan(command, args, func(w *workspace.Workspace, plan *gates.Plan) error {
				rows := gateRows(w.Evaluation, plan)
				if asJSON {
					return printJSON(command, map[string][]gateRow{"gates": rows})
				}
				for _, row := range rows {
					printGateRow(command, row)
				}
				return nil
			})
		},
	}
	flags.addRepo(command)
	command.Flags().BoolVar(&asJSON, "json", false, "print JSON, with each gate's record")
	return command
}

func gateRows(e *scoring.Evaluation, plan *gates.Plan) []gateRow {
	var rows []gateRow
	for _, name := range gates.Names() {
		row := gateRow{Name: name}
		if at := slices.IndexFunc(plan.Commands, func(c gates.Command) bool { return c.Name == name }); at >= 0 {
			c := plan.Commands[at]
			row.Command, row.Source, row.Approved, row.origin = c.Line, c.Source, plan.Approved(c), c.Origin()
			row.Scripts = c.ScriptLines()
		} else if offer, found := plan.Offers[name]; found {
			row.Offered, row.origin = offer.Line, offer.Origin()
		}
		if name != gates.Setup {
			row.Recorded = e.Gates[name.Gate()]
			row.State = row.Recorded.State()
		} else if row.Command == "" {
			continue
		}
		rows = append(rows, row)
	}
	return rows
}

func printGateRow(command *cobra.Command, row gateRow) {
	line := "(no command)"
	if row.Command != "" {
		approval := "not approved"
		if row.Approved {
			approval = "approved"
		}
		line = fmt.Sprintf("%s  (%s; %s)", text.Name(row.Command), row.origin, approval)
	}
	printLine(command, "%-5s  %-7s  %s", row.Name, row.State, line)
	if row.Offered != "" {
		printLine(command, "%16s`%s` is %s", "", text.Name(row.Offered), row.origin)
	}
	for _, script := range row.Scripts {
		printLine(command, "%16s%s", "", script)
	}
	if record := describeGate(row.Recorded); record != "" {
		printLine(command, "%16s%s", "", record)
	}
	if row.Recorded.AtBase != nil {
		printLine(command, "%16s%s", "", describeAtBase(row.Recorded))
	}
	if row.Recorded.Note != "" {
		printLine(command, "%16snote: %s", "", text.Line(row.Recorded.Note))
	}
}

func describeGate(gate scoring.Gate) string {
	var parts []string
	if gate.StillRed {
		parts = append(parts, "red in the round before, and not run since")
	}
	attempt := cmp.Or(gate.Run, gate.Probe)
	if attempt == nil {
		return strings.Join(parts, "")
	}
	told := describeAttempt(*attempt)
	if gate.Reason != "" {
		told = text.Line(gate.Reason) + ": " + told
	}
	if len(attempt.Changed) > 0 {
		told += "; it changed " + gates.FormatFiles(attempt.Changed)
	}
	return strings.Join(append(parts, told), "; ")
}

func describeAttempt(attempt scoring.Attempt) string {
	return fmt.Sprintf("`%s` %s (%s)", text.Name(attempt.Command), gates.DescribeExit(attempt),
		gates.FormatDuration(time.Duration(attempt.Millis)*time.Millisecond))
}

func newGatesPinCommand() *cobra.Command {
	var flags gateFlags
	command := &cobra.Command{
		Use:   "pin EVAL",
		Short: "Write the commands that every judge runs, and run nothing",
		Long: `Write _gates.txt beside the baseline and print its path. It holds the proposed
commands, or those pinned already, with the ones that you give on top. Commit it
with the baseline; you can also edit it by hand.`,
		Example: "  specjudge gates pin ana-8be04d7.eval.json --gate e2e='make e2e' --timeout 20m",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return flags.withPlan(command, args, func(_ *workspace.Workspace, plan *gates.Plan) error {
				if err := plan.Pin(); err != nil {
					return err
				}
				printLine(command, "%s", fsutil.RealPath(plan.PinsPath))
				return nil
			})
		},
	}
	flags.addOverrides(command)
	return command
}
