//go:build unix

package process

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
	"unicode/utf8"
)

func TestOutcomes(t *testing.T) {
	t.Setenv("INHERITED", "kept")
	t.Setenv("DROPPED", "kept")
	for name, c := range map[string]struct {
		command Command
		want    Result
	}{
		"streams in order": {Command{Shell: "echo a; echo b >&2; echo c; exit 3"}, Result{ExitCode: 3, Output: "a\nb\nc\n"}},
		"streams apart":    {Command{Shell: "echo a; echo b >&2", Separate: true}, Result{Output: "a\n", Stderr: "b\n"}},
		"no shell":         {Command{Argv: []string{"echo", "$HOME;"}}, Result{Output: "$HOME;\n"}},
		"no stdin":         {Command{Shell: "cat"}, Result{}},
		"stdin":            {Command{Shell: "cat", Stdin: []byte("hi")}, Result{Output: "hi"}},
		"stdin unread":     {Command{Shell: "true", Stdin: make([]byte, 4<<20)}, Result{}},
		"no terminal":      {Command{Shell: "(: </dev/tty) 2>/dev/null || echo none"}, Result{Output: "none\n"}},
		"killed":           {Command{Shell: "kill -9 $$"}, Result{ExitCode: 137}},
		"folder":           {Command{Shell: "pwd", Dir: "/"}, Result{Output: "/\n"}},
		"environment": {
			Command{Shell: "echo $INHERITED,$DROPPED,$ADDED", Env: []string{"ADDED=new"}, Unset: []string{"DROPPED"}},
			Result{Output: "kept,,new\n"},
		},
	} {
		got := Run(t.Context(), c.command)
		if got.Duration = 0; got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}

func TestCannotStart(t *testing.T) {
	for _, command := range []Command{{}, {Argv: []string{"no-such-program"}}, {Shell: "true", Dir: "/no/such/folder"}} {
		if got := Run(t.Context(), command); got.StartErr == nil || got.ExitCode != -1 {
			t.Errorf("%+v: got %+v", command, got)
		}
	}
}

func TestFloodKeepsBothEndsInBoundedMemory(t *testing.T) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	got := Run(t.Context(), Command{Shell: "echo first; yes €€€ | head -c 50000000; echo last"})
	runtime.ReadMemStats(&after)
	if !got.Truncated || !strings.HasPrefix(got.Output, "first\n") || !strings.HasSuffix(got.Output, "last\n") || !utf8.ValidString(got.Output) {
		t.Errorf("truncated %v: %.20q", got.Truncated, got.Output)
	}
	if extra := len(got.Output) - DefaultMaxOutput; extra < 0 || extra > 50 {
		t.Errorf("kept %d bytes", len(got.Output))
	}
	if used := after.TotalAlloc - before.TotalAlloc; used > 4<<20 {
		t.Errorf("allocated %d bytes", used)
	}
}

func TestEndsAtTheLimit(t *testing.T) {
	for input, want := range map[string]string{"abcdef": "abcdef", "abcdefg": "abc\n[… 1 bytes left out …]\nefg", "ab€€yz": "ab\n[… 6 bytes left out …]\nyz"} {
		kept := headTailBuffer{limit: 6}
		for _, b := range []byte(input) {
			kept.add([]byte{b})
		}
		if got, _ := kept.text(); got != want {
			t.Errorf("%q: got %q, want %q", input, got, want)
		}
	}
}

func TestSlowReaderLosesNothing(t *testing.T) {
	t.Parallel()
	var seen strings.Builder
	got := Run(t.Context(), Command{Shell: "echo a; sleep 0.1; echo b", OnOutput: func(data []byte) {
		if seen.Len() == 0 {
			time.Sleep(time.Second)
		}
		seen.Write(data)
	}})
	if got.Output != "a\nb\n" || seen.String() != got.Output {
		t.Errorf("kept %q, saw %q", got.Output, seen.String())
	}
}

func TestNoChildOutlivesTheRun(t *testing.T) {
	t.Parallel()
	const child = "sleep 600 & echo $!"
	t.Run("exit", func(t *testing.T) {
		got := Run(t.Context(), Command{Shell: child})
		if got.ExitCode != 0 {
			t.Errorf("got %+v", got)
		}
		awaitDeath(t, got.Output)
	})
	t.Run("a group of its own", func(t *testing.T) {
		if runtime.GOOS != "linux" {
			t.Skip("only Linux lists a session")
		}
		awaitDeath(t, Run(t.Context(), Command{Argv: []string{"bash", "-c", "set -m; " + child}, Separate: true}).Output)
	})
	t.Run("time-out with SIGTERM ignored", func(t *testing.T) {
		got := Run(t.Context(), Command{Shell: "trap '' TERM; " + child + "; wait", Timeout: time.Second})
		if !got.TimedOut || got.ExitCode != -1 {
			t.Errorf("got %+v", got)
		}
		awaitDeath(t, got.Output)
	})
	t.Run("cancel", func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		got := Run(ctx, Command{Shell: "trap 'echo tidied; exit' TERM; " + child + "; wait", OnOutput: func([]byte) { cancel() }})
		pid, rest, _ := strings.Cut(got.Output, "\n")
		if !got.Cancelled || got.TimedOut || !strings.Contains(rest, "tidied") {
			t.Errorf("got %+v", got)
		}
		awaitDeath(t, pid)
	})
}

func TestEscapedChildDoesNotHangTheRun(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("setsid"); err != nil {
		t.Skip(err)
	}
	// The child ends on SIGPIPE, once the pipe is closed.
	got := Run(t.Context(), Command{Shell: "env -i PATH=\"$PATH\" setsid sh -c 'echo $$; while sleep 0.05; do echo; done' & sleep 0.3"})
	if got.ExitCode != 0 {
		t.Errorf("got %+v", got)
	}
	awaitDeath(t, got.Output)
}

func TestDaemonsEndWithTheirCommandOrTheirTag(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("setsid"); err != nil || runtime.GOOS != "linux" {
		t.Skip("only Linux finds daemons")
	}
	// The daemon has its session by the time that it says its id.
	daemon := func(prelude string) string {
		return fmt.Sprintf(`echo $(setsid sh -c '%s echo $$; exec sleep 600 >&- 2>&-' &)`, prelude)
	}
	tag := NewTag()
	spared := Run(t.Context(), Command{Shell: daemon(""), Daemons: tag}).Output
	awaitDeath(t, Run(t.Context(), Command{Shell: daemon("")}).Output)
	awaitDeath(t, Run(t.Context(), Command{Shell: daemon(`trap "" TERM;`)}).Output)
	if left := fmt.Sprint(tag.processes()); left != "["+strings.TrimSpace(spared)+"]" {
		t.Errorf("%s have the tag, want %s", left, spared)
	}
	tag.End()
	awaitDeath(t, spared)
}

func TestSignalEndsTheGroupAndThenTheProcess(t *testing.T) {
	if line := os.Getenv("RUN_TEST_LINE"); line != "" {
		Run(t.Context(), Command{Shell: line})
		time.Sleep(time.Minute)
		return
	}
	t.Parallel()
	for _, ending := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		if signal.Ignored(ending) {
			continue
		}
		file := filepath.Join(t.TempDir(), "pid")
		self := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		self.Env = append(os.Environ(), fmt.Sprintf("RUN_TEST_LINE=sleep 600 & echo $! >'%s'; kill -%d $PPID; wait", file, ending))
		_ = self.Run()
		if got := exitCode(self.ProcessState); got != 128+int(ending) {
			t.Errorf("%v: exit code %d", ending, got)
		}
		pid, _ := os.ReadFile(file)
		awaitDeath(t, string(pid))
	}
}

func awaitDeath(t *testing.T, printed string) {
	t.Helper()
	pid, err := strconv.Atoi(strings.TrimSpace(printed))
	if err != nil {
		t.Fatal(err)
	}
	for range 500 {
		stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
		if syscall.Kill(pid, 0) != nil || strings.Contains(string(stat), ") Z ") {
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
	_ = syscall.Kill(pid, syscall.SIGKILL)
	t.Errorf("process %d outlived the run", pid)
}
