package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/panel/compare"
	"github.com/specjudge/specjudge/tui"
)

func init() { register(comparing, newCompareCommand) }

type compareFlags struct {
	formatFlags
	by                string
	people            []string
	same, different   []string
	confirm, noPrompt bool
}

func newCompareCommand() *cobra.Command {
	var flags compareFlags
	command := &cobra.Command{
		Use:   "compare FILE FILE...",
		Short: "Rank implementations of one baseline",
		Long: `Ranks evaluations or markdown reports of one baseline by Final, with E, S, the
harness and the gates beside it, each AC's scores, and the checks that nobody met.

Pooled recall is each one's share of all the valid additions. Additions that are
worded alike are proposed as the same, and the figure is unconfirmed until you decide:
at a prompt on a terminal, or by flag. Decisions are kept in _additions.json.

--by author compares frameworks over several runs. A run is one author's work at one
commit, and takes the majority of its judges. Each difference between two frameworks
comes with its interval, and is called clear or not yet. On a terminal, with no
--format, this opens a screen that leads down to the evidence.`,
		Example: `  specjudge compare first.eval.json second.eval.json third-report.md
  specjudge compare *.eval.json --different first:A2=second:A1 --confirm
  specjudge compare *.eval.json --format md > comparison.md
  specjudge compare *.eval.json --by author --reference ana --format html > campaign.html`,
		Args: cobra.MinimumNArgs(2),
		RunE: flags.run,
	}
	flags.add(command, textFormat, markdownFormat, jsonFormat, csvFormat, htmlFormat)
	set := command.Flags()
	set.StringVar(&flags.by, "by", "", "compare frameworks over their runs: `author` is the one choice")
	set.StringArrayVar(&flags.people, "reference", nil,
		"with --by, count the other judges' errors against `JUDGE` (default: whoever wrote a review)")
	set.StringArrayVar(&flags.same, "same", nil, "two additions are the same: `NAME:A1=NAME:A2`")
	set.StringArrayVar(&flags.different, "different", nil, "two additions are not the same: `NAME:A1=NAME:A2`")
	set.BoolVar(&flags.confirm, "confirm", false, "accept every proposal that is left")
	set.BoolVar(&flags.noPrompt, "no-prompt", false, "ask nothing, even on a terminal")
	return command
}

func (f *compareFlags) run(command *cobra.Command, paths []string) error {
	if err := f.check(); err != nil {
		return err
	}
	if err := f.checkGrouping(); err != nil {
		return err
	}
	decides := len(f.same)+len(f.different) > 0 || f.confirm || f.noPrompt
	wantsScreen := f.by != "" && f.format == "" && !decides
	if wantsScreen && interactive(command) {
		repo, _ := command.Flags().GetString("repo")
		return tui.CompareFrameworks(command.Context(), paths, f.people, appOptions(command, repo))
	}
	opened, err := f.open(command.Context(), paths)
	if err != nil {
		return err
	}
	c, err := f.decide(opened)
	asks := interactive(command) && !f.noPrompt && f.format != jsonFormat
	if err == nil && asks && f.by == "" {
		c, err = askAboutAdditions(command, c)
	}
	if err != nil {
		return err
	}
	if c != opened {
		warn(command, "saved the decisions in %s", c.Path())
	}
	if f.format != csvFormat {
		return f.print(command, c, c.Render)
	}
	table, err := c.CSV()
	if err == nil {
		_, err = command.OutOrStdout().Write(table)
	}
	return err
}

func (f *compareFlags) checkGrouping() error {
	switch {
	case f.by != "" && !strings.EqualFold(f.by, "author"):
		return fmt.Errorf("runs cannot be grouped by %q; write --by author", f.by)
	case f.by == "" && len(f.people) > 0:
		return errors.New("--reference measures the judges of a campaign; add --by author")
	default:
		return nil
	}
}

func (f *compareFlags) open(ctx context.Context, paths []string) (*compare.Comparison, error) {
	if f.by != "" {
		return compare.OpenCampaign(ctx, paths, f.people)
	}
	return compare.Open(ctx, paths)
}

func (f *compareFlags) decide(c *compare.Comparison) (*compare.Comparison, error) {
	same, sameErr := c.ParsePairs(f.same)
	different, differentErr := c.ParsePairs(f.different)
	err := errors.Join(sameErr, differentErr)
	if err == nil {
		c, err = c.Decide(false, different...)
	}
	if err == nil {
		c, err = c.Decide(true, same...)
	}
	if err == nil && f.confirm {
		c, err = c.Decide(true, c.Pool.Proposals...)
	}
	return c, err
}

// askAboutAdditions takes one proposal at a time, since each answer can change the rest.
func askAboutAdditions(command *cobra.Command, c *compare.Comparison) (_ *compare.Comparison, err error) {
	answers := bufio.NewScanner(command.InOrStdin())
	skipped := map[compare.Proposal]bool{}
	for err == nil {
		next := slices.IndexFunc(c.Pool.Proposals, func(p compare.Proposal) bool { return !skipped[p] })
		if next < 0 {
			break
		}
		p := c.Pool.Proposals[next]
		warn(command, "\n  %s  %s\n  %s  %s", p.A, text.Line(p.A.Text), p.B, text.Line(p.B.Text))
		fmt.Fprint(command.ErrOrStderr(), "The same addition? y yes, n no, enter skips, q skips the rest: ")
		if !answers.Scan() {
			warn(command, "")
			break
		}
		switch answer := strings.ToLower(strings.TrimSpace(answers.Text())); answer {
		case "y", "yes", "n", "no":
			c, err = c.Decide(answer[0] == 'y', p)
		case "":
			skipped[p] = true
		case "q":
			return c, nil
		}
	}
	return c, err
}
