package main

import (
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/specjudge/specjudge/internal/judging/minscore"
	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/report"
	"github.com/specjudge/specjudge/scoring"
)

func init() { register(reporting, newResultCommand) }

func newResultCommand() *cobra.Command {
	var asJSON bool
	var least minimumScore
	command := &cobra.Command{
		Use:   "result EVAL",
		Short: "Print the scores; --min fails a pipeline on a low one",
		Long: `Print Final, the figures that are reported beside it, each criterion's score
and the largest gaps. No repository is needed.

With --min, the exit code is 1 when the rounded Final is lower, or is unknown
because a check is open. When a gate is red, Adjusted Final is compared instead.`,
		Example: `  specjudge result evaluations/ana-8be04d7.eval.json
  specjudge result ana.eval.json --json | jq -r .final.exact
  specjudge result ana.eval.json --min 0.75`,
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			e, out, err := resultOf(command, args[0], asJSON)
			if err != nil {
				return err
			}
			if _, err := command.OutOrStdout().Write(out); err != nil {
				return err
			}
			return least.require(e)
		},
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	command.Flags().Var(&least, "min", "exit with 1 if the score is below `SCORE`, from 0 to 1")
	acceptRepoFlag(command)
	return command
}

// resultOf reads an evaluation and renders its result. Only the JSON has doubts, which can take a search to find.
func resultOf(command *cobra.Command, path string, asJSON bool) (*scoring.Evaluation, []byte, error) {
	if !asJSON {
		e, err := evalfile.Load(path)
		if err != nil {
			return nil, nil, err
		}
		return e, []byte(report.Text(e)), nil
	}
	e, err := loadWithDoubts(command, path)
	if err != nil {
		return nil, nil, err
	}
	out, err := report.JSON(e, report.Options{})
	return e, out, err
}

// A minimumScore is the value of --min, kept exact.
type minimumScore struct {
	written string
	score   scoring.Score
}

func (m *minimumScore) String() string { return m.written }

func (m *minimumScore) Type() string { return "score" }

func (m *minimumScore) Set(written string) error {
	written = strings.TrimSpace(written)
	// SetString alone also takes hex, octal and exponents that fill the memory.
	if regexp.MustCompile(`^(\d+\.?\d*|\.\d+|[1-9]\d*/[1-9]\d*)$`).MatchString(written) {
		if exact, ok := new(big.Rat).SetString(written); ok && exact.Cmp(big.NewRat(1, 1)) <= 0 {
			m.written, m.score = written, scoring.ScoreOf(exact)
			return nil
		}
	}
	return errors.New("give a score from 0 to 1, such as 0.75")
}

func (m *minimumScore) require(e *scoring.Evaluation) error {
	if !m.score.Known() {
		return nil
	}
	result := e.Result()
	comparison := minscore.Compare(result, m.score)
	var reason error
	switch comparison.Outcome {
	case minscore.Reached:
		return nil
	case minscore.OpenChecks:
		open := text.Count(result.Checks.Open, "check")
		reason = fmt.Errorf("there is no Final to hold against %s, with %s open", m.written, open)
	case minscore.NoWeight:
		reason = fmt.Errorf("there is no Final to hold against %s, since no judged story has weight", m.written)
	default:
		reason = fmt.Errorf("%s %s is below the minimum of %s", comparison.Name, comparison.Score, m.written)
	}
	return exitError{exitFallsShort, reason}
}
