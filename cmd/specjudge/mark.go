package main

import (
	"errors"
	"io"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/specjudge/specjudge/internal/judging/mark"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/scoring"
)

func init() { register(judging, newMarkCommand) }

func newMarkCommand() *cobra.Command {
	var mark mark.Mark
	var from, repo string
	command := &cobra.Command{
		Use:   "mark EVAL (CHECK met|unmet|open | --from FILE)",
		Short: "Record a verdict, or a file of them",
		Long: `Record a verdict on one check. MET needs a citation, and UNMET a search or a
written account of one. A citation's path starts at the repository's root, or is
an ending that only one file has. PATH:L-L@base cites lines that the change
removed. A weak citation is recorded with a warning; --dismiss answers it.
The spec's own label may stand for a criterion's id, as in M1-R6.I2.
Marking a check again replaces what you give and keeps the rest.

With --from, apply JSON Lines: all of them, or none if any row is at fault. Rows
can also record the rubric, the ledger, scope, the test inventory and gate
notes; docs/reference/scripting.md lists them.`,
		Example: `  specjudge mark ana-8be04d7.eval.json S1.AC1.I1 met --cite billing/trial.go:40-52
  specjudge mark ana-8be04d7.eval.json AC3.T1 unmet --search expired --fix "Assert the status"
  specjudge mark ana-8be04d7.eval.json --from marks.jsonl`,
		Args: func(command *cobra.Command, args []string) error {
			if !command.Flags().Changed("from") {
				return cobra.ExactArgs(3)(command, args)
			}
			evidenceFlags := []string{"cite", "search", "regexp", "searched", "fix", "note", "borderline", "dismiss"}
			if len(args) > 1 || slices.ContainsFunc(evidenceFlags, command.Flags().Changed) {
				return errors.New("with --from, checks and their evidence come from the file; drop one or the other")
			}
			return cobra.ExactArgs(1)(command, args)
		},
	}
	flags := command.Flags()
	flags.StringArrayVar(&mark.Cite, "cite", nil, "cite `PATH:L[-L]`; may be repeated")
	flags.StringArrayVar(&mark.Search, "search", nil,
		"search the judged version for `TERM` and record the hits; may be repeated")
	flags.StringArrayVar(&mark.Regexp, "regexp", nil, "the same for a regular expression, `PATTERN`")
	searched := flags.String("searched", "", "a written account of a search, `TEXT`")
	fix := flags.String("fix", "", "what would meet the check, `TEXT`")
	note := flags.String("note", "", "a note on the check, `TEXT`")
	borderline := flags.Bool("borderline", false, "flag the verdict as a close call")
	dismiss := flags.String("dismiss", "", "dismiss the doubts about the check's citations, for this `REASON`")
	flags.StringVar(&from, "from", "", "apply the JSON Lines in `FILE`; - is stdin")
	flags.StringVar(&repo, "repo", "", "the repository in `DIR` (default: found from the evaluation)")
	command.RunE = func(command *cobra.Command, args []string) error {
		if flags.Changed("from") {
			return markFrom(command, args[0], from, repo)
		}
		mark.Check, mark.Verdict = args[1], args[2]
		mark.Searched = ifGiven(flags, "searched", searched)
		mark.Fix = ifGiven(flags, "fix", fix)
		mark.Note = ifGiven(flags, "note", note)
		mark.Borderline = ifGiven(flags, "borderline", borderline)
		mark.Dismiss = ifGiven(flags, "dismiss", dismiss)
		e, err := recordScript(command, mark.Script(), args[0], repo)
		if err == nil {
			printMarked(command, e, mark)
		}
		return err
	}
	return command
}

func recordScript(command *cobra.Command, script *mark.Script, path, repo string) (*scoring.Evaluation, error) {
	saved, notices, err := script.Record(command.Context(), path, repo)
	for _, notice := range notices {
		warn(command, "%s", notice)
	}
	if err == nil {
		warnOfDoubts(command, script.Doubts(saved))
	}
	return saved, err
}

func warnOfDoubts(command *cobra.Command, doubts []scoring.CheckDoubt) {
	const shown = 20
	for _, doubt := range doubts[:min(len(doubts), shown)] {
		warn(command, "doubt: %s: %s [%s]", doubt.Check, text.Line(doubt.Why), doubt.Code)
	}
	if len(doubts) > shown {
		warn(command, "and %d more; `specjudge audit` lists them all", len(doubts)-shown)
	}
}

func ifGiven[T any](flags *pflag.FlagSet, name string, value *T) *T {
	if flags.Changed(name) {
		return value
	}
	return nil
}

func printMarked(command *cobra.Command, e *scoring.Evaluation, mark mark.Mark) {
	ref, _ := e.FindCheck(mark.Check) // It has just been marked.
	judgement := e.Checks[ref]
	printLine(command, "%s %s", ref, judgement.Verdict)
	for _, citation := range judgement.Citations {
		if citation.Outside {
			printLine(command, "  cites %s (outside the diff surface)", text.Name(citation.String()))
		} else {
			printLine(command, "  cites %s", text.Name(citation.String()))
		}
	}
	for _, search := range judgement.Searches {
		printLine(command, "  searched %q: %s, %d in code and %d in tests", search.Term,
			text.Count(search.Hits.Total(), "hit"), search.Hits.Code, search.Hits.Test)
	}
}

const maxMarks = 256 * text.MiB

func markFrom(command *cobra.Command, path, from, repo string) error {
	name, content, err := readMarks(from, command.InOrStdin())
	if err != nil {
		return err
	}
	script, err := mark.Parse(name, content)
	if err != nil {
		return err
	}
	e, err := recordScript(command, script, path, repo)
	if err != nil {
		return err
	}
	open := 0
	for check := range e.AllChecks() {
		if check.Sanctioned && check.Judgement.Verdict == scoring.Open {
			open++
		}
	}
	printLine(command, "Recorded %s; %s open.", text.Count(script.Len(), "row"), text.Count(open, "check"))
	return nil
}

func readMarks(from string, stdin io.Reader) (name, content string, err error) {
	if from != "-" {
		content, err = text.ReadFile(from, maxMarks)
		return from, content, err
	}
	data, err := text.ReadAll("stdin", stdin, maxMarks)
	if err != nil {
		return "", "", err
	}
	content, err = text.Decode(data)
	if err != nil {
		return "", "", &text.Error{Path: "stdin", Err: err}
	}
	return "stdin", content, nil
}
