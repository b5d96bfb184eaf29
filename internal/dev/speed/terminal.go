//go:build linux

package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/creack/pty"
)

// A terminal times a program's output. It answers queries as an xterm would,
// and paints nothing.
type terminal struct {
	command *exec.Cmd
	device  *os.File
	output  chan chunk
	started time.Time
}

type chunk struct {
	data []byte
	at   time.Time
}

var answers = map[string]string{
	"\x1b]10;?": "\x1b]10;rgb:ffff/ffff/ffff\x1b\\", "\x1b]11;?": "\x1b]11;rgb:0000/0000/0000\x1b\\",
	"\x1b[6n": "\x1b[1;1R", "\x1b[c": "\x1b[?62;22c",
}

func start(command *exec.Cmd) *terminal {
	t := &terminal{command: command, output: make(chan chunk, 4096), started: time.Now()}
	t.device = must(pty.StartWithSize(command, &pty.Winsize{Cols: 120, Rows: 40}))
	go func() {
		defer close(t.output)
		for {
			buffer := make([]byte, 64<<10)
			n, err := t.device.Read(buffer)
			if err != nil {
				return
			}
			t.output <- chunk{buffer[:n], time.Now()}
			for query, answer := range answers {
				if bytes.Contains(buffer[:n], []byte(query)) {
					_, _ = t.device.WriteString(answer)
				}
			}
		}
	}()
	return t
}

// await gives the moment at which each text is first drawn; "" is any text.
func (t *terminal) await(texts ...string) []time.Time {
	var seen []byte
	var moments []time.Time
	deadline := time.After(time.Minute)
	for len(moments) < len(texts) {
		select {
		case next, open := <-t.output:
			if !open {
				fail("%s ended before it drew %q:\n%s", t.command, texts[len(moments)], ansi.Strip(string(seen)))
			}
			seen = append(seen, next.data...)
			drawn := strings.TrimSpace(ansi.Strip(string(seen)))
			for drawn != "" && len(moments) < len(texts) && strings.Contains(drawn, texts[len(moments)]) {
				moments = append(moments, next.at)
			}
		case <-deadline:
			t.stop()
			fail("%s never drew %q:\n%s", t.command, texts[len(moments)], ansi.Strip(string(seen)))
		}
	}
	return moments
}

// rest waits until the program has drawn nothing for a while.
func (t *terminal) rest(quiet time.Duration) {
	for {
		select {
		case _, open := <-t.output:
			if !open {
				return
			}
		case <-time.After(quiet):
			return
		}
	}
}

// press times a key until the text is drawn. The pause before it varies, so
// that presses do not keep step with a frame timer.
func (t *terminal) press(key, text string) time.Duration {
	t.rest(20*time.Millisecond + rand.N(10*time.Millisecond))
	sent := time.Now()
	must(t.device.WriteString(key))
	return t.await(text)[0].Sub(sent)
}

// peakMiB is the process's own, without its children.
func (t *terminal) peakMiB() float64 {
	status := must(os.ReadFile(fmt.Sprintf("/proc/%d/status", t.command.Process.Pid)))
	return float64(must(strconv.Atoi(string(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)[1])))) / 1024
}

func (t *terminal) stop() {
	_ = t.command.Process.Kill()
	_ = t.command.Wait()
	_ = t.device.Close()
}
