package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/internal/reports/audit"
)

func init() { register(comparing, newAuditCommand) }

func newAuditCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "audit (REPORT | EVAL)...",
		Short: "Check a markdown report's numbers, or an evaluation's evidence",
		Long: `Recompute every number of a markdown report from its verdict rows, whoever wrote
it, and list with its line each stated number that differs, each MET with no
file:line and each UNMET with no search. Where the rows are incomplete or their
grouping is unclear, it says so and gives no Final.

A report's citations are looked up only with --repo, --head, --base or
--worktree; an evaluation finds its own repository. Each MET's citations are then
read for doubts, which are warnings whose code begins with "evidence-".

Exit 1 if a file has an error or, with --strict, a doubt that was not dismissed.
Exit 2 if a file is neither a report nor an evaluation.`,
		Example: `  specjudge audit evaluations/p0-start-a-trial-20260101T120000Z.md
  specjudge audit report.md --repo . --head feature
  specjudge audit evaluations/p*.md --json
  specjudge audit evaluations/ana-8be04d7.eval.json --strict`,
		Args: cobra.MinimumNArgs(1),
	}
	var options subject.Options
	flags := command.Flags()
	flags.StringVar(&options.Repo, "repo", "", "look citations up in the repository in `DIR`")
	flags.StringVar(&options.Head, "head", "",
		"look them up in the commit `REF` (default: the one that the report records, else HEAD)")
	flags.StringVar(&options.Base, "base", "",
		"the diff surface starts at `REF` (default: the one that the report records, else as for new)")
	flags.BoolVar(&options.Worktree, "worktree", false, "look them up in the files on disk")
	asJSON := flags.Bool("json", false, "print JSON: an object for one report, an array for several")
	strict := flags.Bool("strict", false, "exit with 1 on a doubt about the evidence")
	_ = command.MarkFlagDirname("repo") // It fails only for a flag that does not exist.
	command.RunE = func(command *cobra.Command, paths []string) error {
		var repo *audit.Repository
		if options.Repo+options.Head+options.Base != "" || options.Worktree {
			repo = &audit.Repository{Options: options}
			defer repo.Close()
		}
		return auditAll(command, paths, repo, *asJSON, *strict)
	}
	return command
}

// auditAll goes on after a file that is no report, and ends with the worst exit code.
func auditAll(command *cobra.Command, paths []string, repo *audit.Repository, asJSON, strict bool) error {
	var results []*audit.Result
	code, failing := exitOK, 0
	for _, path := range paths {
		result, err := audit.AnyFile(command.Context(), path, repo)
		_, ofFile := errors.AsType[*text.Error](err)
		switch {
		case err != nil && (len(paths) == 1 || !ofFile):
			return err
		case err != nil:
			warn(command, "specjudge: %v", err)
			result, code = audit.Failed(path, err), exitBadInput
		case !asJSON:
			for _, line := range result.Lines() {
				printLine(command, "%s", line)
			}
		}
		if result.Count(audit.Error) > 0 {
			code, failing = max(code, exitFallsShort), failing+1
		}
		if strict && result.Doubted() {
			code = max(code, exitFallsShort)
		}
		results = append(results, result)
	}
	var err error
	switch {
	case asJSON && len(results) == 1:
		err = printJSON(command, results[0])
	case asJSON:
		err = printJSON(command, results)
	case len(results) > 1:
		printLine(command, "%s, %d with errors", text.Count(len(results), "file"), failing)
	}
	if err != nil || code == exitOK {
		return err
	}
	return exitError{code: code}
}
