package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

const moduleRoot = "../.."

// isCurrent fails on a generated page that is stale. UPDATE_GOLDEN=1 writes it.
func isCurrent(t *testing.T, page, want string) {
	t.Helper()
	path := moduleRoot + "/" + page
	if os.Getenv("UPDATE_GOLDEN") != "" {
		if err := os.WriteFile(path, []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	} else if got, _ := os.ReadFile(path); string(got) != want {
		t.Errorf("%s is stale; run UPDATE_GOLDEN=1 go test ./cmd/specjudge -run %s", page, t.Name())
	}
}

func leaves(command *cobra.Command) []*cobra.Command {
	if !command.HasSubCommands() {
		return []*cobra.Command{command}
	}
	var all []*cobra.Command
	for _, sub := range command.Commands() {
		all = append(all, leaves(sub)...)
	}
	return all
}

func flagRows(flags *pflag.FlagSet) (rows string) {
	cell := strings.NewReplacer("|", `\|`, "<", `\<`, "*", `\*`, "\n", " ").Replace
	flags.VisitAll(func(flag *pflag.Flag) {
		value, usage := pflag.UnquoteUsage(flag)
		name := strings.TrimSpace("--" + flag.Name + " " + value)
		if flag.Shorthand != "" {
			name = "-" + flag.Shorthand + ", " + name
		}
		if !slices.Contains([]string{"", "0", "0s", "false", "[]"}, flag.DefValue) {
			usage += " (default: " + flag.DefValue + ")"
		}
		if !flag.Hidden {
			rows += fmt.Sprintf("| `%s` | %s |\n", strings.ReplaceAll(name, "|", `\|`), cell(usage))
		}
	})
	if rows == "" {
		return ""
	}
	return "\n| Flag | Does |\n| --- | --- |\n" + rows
}

func TestTheManualListsEveryCommand(t *testing.T) {
	root := newRoot()
	var index, pages strings.Builder
	for _, group := range append(root.Groups(), &cobra.Group{}) {
		for _, top := range root.Commands() {
			if top.GroupID != group.ID {
				continue
			}
			for _, command := range leaves(top) {
				name := strings.TrimPrefix(command.CommandPath(), "specjudge ")
				fmt.Fprintf(&index, "| [`%s`](#%s) | %s |\n", name, strings.ReplaceAll(name, " ", "-"), command.Short)
				about := strings.TrimSpace(command.UseLine() + "\n\n" + command.Long)
				fmt.Fprintf(&pages, "\n## %s\n\n%s.\n\n```text\n%s\n```\n%s", name, command.Short, about, flagRows(command.LocalFlags()))
			}
		}
	}
	isCurrent(t, "docs/reference/commands.md", `# Commands

<!-- Generated from the commands' own help. -->

With no command, `+"`specjudge`"+` offers the repository's evaluations and specs. `+"`--help`"+` on any command
adds examples. Results go to stdout and all else to stderr; with no terminal, nothing prompts or colours.
See also the [exit codes](exit-codes.md).
`+flagRows(root.PersistentFlags())+"\n| Command | Does |\n| --- | --- |\n"+index.String()+pages.String())
}

func TestEveryExampleInTheHelpIsValidUsage(t *testing.T) {
	for _, command := range leaves(newRoot()) {
		for line := range strings.Lines(strings.ReplaceAll(command.Example, "\\\n", "")) {
			line, _, _ = strings.Cut(line, " #")
			line, _, _ = strings.Cut(line, " > ")
			// How many words the shell would make of these is not known.
			if line = strings.TrimSpace(line); !strings.HasPrefix(line, "specjudge ") || strings.ContainsAny(line, "$*|&") {
				continue
			}
			words, err := shellquote.Split(line)
			if err != nil {
				t.Fatalf("%s: %v", line, err)
			}
			found, rest, err := newRoot().Find(words[1:])
			if err == nil {
				err = found.ParseFlags(rest)
			}
			if err == nil {
				err = found.ValidateArgs(found.Flags().Args())
			}
			if err != nil {
				t.Errorf("%s: %v", line, err)
			}
		}
	}
}
