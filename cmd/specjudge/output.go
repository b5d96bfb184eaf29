package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/specjudge/specjudge/internal/lib/text"
)

// printLine prints a line of the result, with users' text made safe for a terminal.
func printLine(command *cobra.Command, format string, args ...any) {
	fmt.Fprintln(command.OutOrStdout(), text.Visible(fmt.Sprintf(format, args...)))
}

// warn is printLine for all that is not the result.
func warn(command *cobra.Command, format string, args ...any) {
	fmt.Fprintln(command.ErrOrStderr(), text.Visible(fmt.Sprintf(format, args...)))
}

func printJSON[T any](command *cobra.Command, value T) error {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	_, err := command.OutOrStdout().Write(text.VisibleJSON(out.Bytes()))
	return err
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
