//go:build linux

package main

import (
	"fmt"
	"os"
	"slices"
	"time"
)

// A series is the times of one thing, in milliseconds, or its sizes in MiB.
type series []float64

func (s *series) add(took time.Duration) { *s = append(*s, float64(took.Microseconds())/1000) }

func (s series) at(share float64) float64 {
	return slices.Sorted(slices.Values(s))[int(share*float64(len(s)-1)+0.5)]
}

func (s series) median() float64 { return s.at(0.5) }

func (s series) p99() float64 { return s.at(0.99) }

// figures are what was measured of one program.
type figures struct {
	frame, code, move, verdict series
	firstSearch, laterSearch   series
	peak, peakAfterSearch      series
}

// keysPerRun keeps the programs taking turns, so that a busy spell of the
// machine falls on all of them.
const keysPerRun = 50

func (f *figures) open(t *terminal, frameWord, codeWord string) {
	moments := t.await(frameWord, codeWord)
	f.frame.add(moments[0].Sub(t.started))
	f.code.add(moments[1].Sub(t.started))
	t.rest(700 * time.Millisecond)
}

func (f *figures) peer(t *terminal, frameWord, codeWord string, keys ...string) {
	defer t.stop()
	f.open(t, frameWord, codeWord)
	for i := range keysPerRun {
		f.move.add(t.press(keys[i%len(keys)], ""))
	}
	f.peak = append(f.peak, t.peakMiB())
}

func (f *figures) specjudge(w workshop, evaluation string, checks int) {
	original := must(os.ReadFile(evaluation))
	defer write(evaluation, string(original))
	t := start(w.command(w.program("specjudge"), "score", evaluation))
	defer t.stop()
	f.open(t, "specjudge", codeWord)
	// The pane has gone on to the top hint, whose file may be too short to move in.
	t.press("fchange.js:1\r", "")
	t.rest(300 * time.Millisecond)
	for range keysPerRun {
		f.move.add(t.press("j", ""))
	}
	for i := range keysPerRun {
		f.verdict.add(t.press("m", fmt.Sprint(" ", checks/2+i+1, "/", checks)))
	}
	f.peak = append(f.peak, t.peakMiB())
	search := func(term string) time.Duration {
		t.press("/"+term, term)
		return t.press("\r", term+": ")
	}
	f.firstSearch.add(search(rareWord))
	f.laterSearch.add(search(codeWord))
	f.peakAfterSearch = append(f.peakAfterSearch, t.peakMiB())
}
