package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/specjudge/specjudge/internal/text"
)

// say prints a line of the result, with users' text made safe for a terminal.
func say(command *cobra.Command, format string, args ...any) {
	fmt.Fprintln(command.OutOrStdout(), text.Visible(fmt.Sprintf(format, args...)))
}

// warn is say for all that is not the result.
func warn(command *cobra.Command, format string, args ...any) {
	fmt.Fprintln(command.ErrOrStderr(), text.Visible(fmt.Sprintf(format, args...)))
}

func printJSON[T any](command *cobra.Command, value T) error {
	encoder := json.NewEncoder(command.OutOrStdout())
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// interactive reports whether a person is there to answer and to see a screen.
func interactive(command *cobra.Command) bool {
	input, _ := command.InOrStdin().(*os.File)
	return input != nil && isTerminal(input) && isTerminal(command.OutOrStdout())
}

func isTerminal(stream io.Writer) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
