// Command specjudge judges how much of a spec a change delivered.
package main

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/specjudge/specjudge/internal/quietstart"
	"github.com/specjudge/specjudge/internal/text"
)

func main() {
	quietstart.Restore()
	os.Exit(int(execute(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)))
}

func execute(args []string, stdin io.Reader, stdout, stderr io.Writer) exitCode {
	root := newRoot()
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	err := root.ExecuteContext(context.Background())
	if err != nil && err.Error() != "" {
		fmt.Fprintln(stderr, "specjudge:", text.Visible(err.Error()))
	}
	return codeOf(err)
}
