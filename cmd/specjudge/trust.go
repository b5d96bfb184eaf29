package main

import (
	"github.com/spf13/cobra"

	"github.com/specjudge/specjudge/internal/lib/fsutil"
)

// trustTypedPaths lets writes follow the links on the paths that the user typed.
func trustTypedPaths(command *cobra.Command, args []string) {
	fsutil.Trust(args...)
	for _, name := range []string{"output", "dir", "repo", "baseline"} {
		if flag := command.Flags().Lookup(name); flag != nil && flag.Changed {
			fsutil.Trust(flag.Value.String())
		}
	}
}
