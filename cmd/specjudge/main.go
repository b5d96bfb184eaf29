// Command specjudge judges how much of a spec a change delivered.
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"runtime"

	"github.com/specjudge/specjudge/internal/lib/terminit"
	"github.com/specjudge/specjudge/internal/lib/text"
)

func main() {
	terminit.Restore()
	// With only two threads, a save and a search keep a frame waiting for Go's
	// scheduler, where the system's would let it through at once.
	const fewestThreads = 6
	if runtime.GOMAXPROCS(0) < fewestThreads {
		runtime.GOMAXPROCS(fewestThreads)
	}
	os.Exit(int(execute(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)))
}

func execute(args []string, stdin io.Reader, stdout, stderr io.Writer) exitCode {
	root := newRoot()
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	err := root.ExecuteContext(context.Background())
	if err != nil && !isSilent(err) {
		fmt.Fprintln(stderr, "specjudge:", text.Visible(err.Error()))
	}
	return exitCodeOf(err)
}
