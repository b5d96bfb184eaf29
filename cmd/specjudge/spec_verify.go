package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/repocheck/verify"
	"github.com/specjudge/specjudge/internal/repocheck/verify/render"
)

type verifyFlags struct {
	options                                          verify.Options
	changed, all, workingTree, staged, json, verbose bool
	diff, base, head, output                         string
	format                                           render.Format
}

func newSpecVerifyCommand(dir *string) *cobra.Command {
	var f verifyFlags
	command := &cobra.Command{
		Use:   "verify (NAME | --changed | --all)",
		Short: "Check a change against its specs, by 26 mechanical rules",
		Long: `Checks approvals, task evidence, links between tasks and requirements, impact
areas and protected paths, and runs the commands and verifiers that the selected
specs' policies name. "specjudge verify rules" lists the rules.

Exit codes: 0 passed; 1 a diagnostic reached --fail-on; 2 bad input or policy;
3 git cannot compare; 4 a required command could not start; 5 one timed out.`,
		Example: `  specjudge spec verify loans
  specjudge spec verify --changed --diff origin/main...HEAD --format markdown
  specjudge spec verify --all --staged --no-run-verification --json`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			f.options.Dir, f.options.Version = *dir, buildVersion()
			if err := errors.Join(f.readSelection(args), f.readComparison(command), f.readOutput(command)); err != nil {
				return usageError(command, err)
			}
			return f.run(command)
		},
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.BoolVar(&f.changed, "changed", false, "verify the specs that claim a changed file")
	flags.BoolVar(&f.all, "all", false, "verify every spec")
	flags.BoolVar(&f.workingTree, "working-tree", false, "compare the files on disk with HEAD (the default)")
	flags.BoolVar(&f.staged, "staged", false, "compare the index with HEAD")
	flags.StringVar(&f.diff, "diff", "", "compare B with the merge base of the range `A...B`")
	flags.StringVar(&f.base, "base", "", "the `ref` A of --diff")
	flags.StringVar(&f.head, "head", "HEAD", "the `ref` B of --diff; needs --base")
	flags.BoolFunc("run-verification", "run every configured command", f.runs(verify.AllCommands))
	flags.BoolFunc("no-run-verification", "run no command", f.runs(verify.NoCommands))
	flags.StringVar(&f.options.Policy, "policy", "", "use this policy `file`, from the workspace root, for each spec")
	flags.BoolVar(&f.options.Strict, "strict", false, "make a file outside the impact area an error")
	flags.StringVar((*string)(&f.options.FailOn), "fail-on", string(verify.OnError),
		"the lowest `severity` that fails: error, warning or never")
	flags.StringVar((*string)(&f.format), "format", string(render.Terminal),
		"the report's `format`: terminal, json, markdown or html")
	flags.BoolVar(&f.json, "json", false, "the same as --format json")
	flags.StringVar(&f.output, "output", "", "write the report to this `file`")
	flags.BoolVar(&f.verbose, "verbose", false, "also show info diagnostics and every changed file")
	return command
}

// runs lets the later of the two flags win.
func (f *verifyFlags) runs(mode verify.CommandMode) func(string) error {
	return func(value string) error {
		on, err := strconv.ParseBool(value)
		f.options.Commands = verify.NamedCommands
		if on {
			f.options.Commands = mode
		}
		return err
	}
}

func howMany(conditions ...bool) int {
	return len(slices.DeleteFunc(conditions, func(holds bool) bool { return !holds }))
}

func (f *verifyFlags) readSelection(args []string) error {
	switch {
	case howMany(len(args) > 0, f.changed, f.all) != 1:
		return errors.New("give exactly one of a spec's name, --changed and --all")
	case f.changed:
		f.options.Select = verify.Changed
	case f.all:
		f.options.Select = verify.All
	default:
		f.options.Select, f.options.Name = verify.Single, args[0]
	}
	return nil
}

func (f *verifyFlags) readComparison(command *cobra.Command) (err error) {
	switch given := command.Flags().Changed; {
	case howMany(f.workingTree, f.staged, given("diff"), given("base")) > 1:
		err = errors.New("give only one of --working-tree, --staged, --diff and --base")
	case given("head") && !given("base"):
		err = errors.New("--head needs --base")
	case given("diff"):
		f.options.Comparison, err = verify.ParseRange(f.diff)
	case given("base"):
		f.options.Comparison, err = verify.Range(f.base, f.head)
	case f.staged:
		f.options.Comparison.Mode = verify.Staged
	}
	return err
}

func (f *verifyFlags) readOutput(command *cobra.Command) error {
	given := command.Flags().Changed
	if f.json && !given("format") {
		f.format = render.JSON
	}
	switch {
	case !slices.Contains([]verify.Threshold{verify.OnError, verify.OnWarning, verify.Never}, f.options.FailOn):
		return fmt.Errorf("--fail-on is %q; use error, warning or never", f.options.FailOn)
	case !slices.Contains([]render.Format{render.Terminal, render.JSON, render.Markdown, render.HTML}, f.format):
		return fmt.Errorf("--format is %q; use terminal, json, markdown or html", f.format)
	case f.json && f.format != render.JSON:
		return fmt.Errorf("--json contradicts --format %s", f.format)
	case given("output") && f.format == render.Terminal:
		return errors.New("--output needs --format json, markdown or html")
	case given("output") && f.output == "", given("policy") && f.options.Policy == "":
		return errors.New("--output and --policy need a file's name")
	}
	return nil
}

func (f *verifyFlags) run(command *cobra.Command) error {
	if isTerminal(command.ErrOrStderr()) {
		f.options.OnRun = func(name string, argv []string) {
			warn(command, "Running %s: %s", name, strings.Join(argv, " "))
		}
	}
	report, err := verify.Run(command.Context(), f.options)
	if err != nil {
		return err
	}
	for _, warning := range report.Warnings {
		warn(command, "warning: %s", warning)
	}
	colour := isTerminal(command.OutOrStdout()) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	rendered, err := render.Report(report, f.format, render.Options{Verbose: f.verbose, Colour: colour})
	if err == nil {
		err = f.deliver(command, rendered)
	}
	if err != nil || report.Outcome() == verify.Succeeded {
		return err
	}
	return exitError{code: map[verify.Outcome]exitCode{
		verify.NoComparison: exitNoComparison, verify.InvalidPolicy: exitBadInput,
		verify.CouldNotStart: exitCouldNotStart, verify.TimedOut: exitTimedOut, verify.ThresholdExceeded: exitFallsShort,
	}[report.Outcome()]}
}

func (f *verifyFlags) deliver(command *cobra.Command, rendered []byte) error {
	if f.output == "" {
		_, err := command.OutOrStdout().Write(rendered)
		return err
	}
	path := f.output
	if !filepath.IsAbs(path) {
		path = filepath.Join(f.options.Dir, path)
	}
	fsutil.Trust(path)
	err := fsutil.WriteFile(path, rendered)
	if err == nil {
		printLine(command, "Report written to %s", path)
	}
	return err
}
