package main

import (
	"fmt"
	"os"
	"runtime/debug"
	"strings"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"
)

// version is set by the release build.
var version string

// A commandGroup is a heading in the help.
type commandGroup string

const (
	starting  commandGroup = "Start here"
	reporting commandGroup = "Read a finished evaluation"
	judging   commandGroup = "Judge step by step, or from a script"
	comparing commandGroup = "Check other judges, and compare"
	other     commandGroup = "About specjudge"
	gating    commandGroup = "Gate a repository by SpecBridge's rules or a sprint contract"
)

type registration struct {
	group commandGroup
	build func() *cobra.Command
}

var registered []registration

// register adds a top-level command. Each command's file calls it from init.
func register(group commandGroup, build func() *cobra.Command) {
	registered = append(registered, registration{group, build})
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "specjudge",
		Short: "Judge how much of a spec a change delivered",
		Long: `Judge how much of a spec a change delivered.

With no command, pick one of this repository's evaluations or specs.
"specjudge demo" tries it on a sample.

You give verdicts with score. Then result prints the numbers, verdict says whether
the work may go ahead, and report writes a document for other people.`,
		Version:          buildVersion(),
		SilenceUsage:     true,
		SilenceErrors:    true,
		Args:             noSubcommand,
		RunE:             runHome,
		PersistentPreRun: trustTypedPaths,
	}
	root.PersistentFlags().String("theme", "", "the app's colours: `NAME` is terminal, dark, light or mono")
	root.SetVersionTemplate("specjudge {{.Version}}\n")
	root.SetFlagErrorFunc(usageError)
	for _, group := range []commandGroup{starting, reporting, judging, comparing, other, gating} {
		root.AddGroup(&cobra.Group{ID: string(group), Title: string(group) + ":"})
	}
	root.SetHelpCommandGroupID(string(other))
	root.SetCompletionCommandGroupID(string(other))
	for _, entry := range registered {
		command := entry.build()
		command.GroupID = string(entry.group)
		root.AddCommand(command)
	}
	explainArguments(root)
	return root
}

func usageError(command *cobra.Command, err error) error {
	return fmt.Errorf("%w\nusage: %s (--help says more)", err, command.UseLine())
}

// explainArguments makes wrong arguments show the usage line, and an unknown
// subcommand an error: left alone, cobra prints the help and exits with 0.
func explainArguments(parent *cobra.Command) {
	for _, command := range parent.Commands() {
		explainArguments(command)
		if !command.Runnable() {
			command.Args = noSubcommand
			command.RunE = func(command *cobra.Command, _ []string) error {
				return fmt.Errorf("%s needs a subcommand\n%s", command.CommandPath(), command.UsageString())
			}
		}
		if check := command.Args; check != nil {
			command.Args = func(command *cobra.Command, args []string) error {
				if err := check(command, args); err != nil {
					return usageError(command, err)
				}
				return nil
			}
		}
	}
}

// noSubcommand refuses a word that names no command, and says what it may mean.
func noSubcommand(command *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	cure := "--help lists the commands"
	command.SuggestionsMinimumDistance = 2
	if like := command.SuggestionsFor(args[0]); len(like) > 0 {
		cure = "did you mean " + strings.Join(like, " or ") + "?"
	} else if info, err := os.Stat(args[0]); err == nil && !info.IsDir() && !command.HasParent() {
		cure = "to open that file, run `specjudge score " + shellquote.Join(args[0]) + "`"
	}
	return fmt.Errorf("unknown command %q; %s", args[0], cure)
}

func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "0.1.0-dev"
}
