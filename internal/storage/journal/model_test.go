package journal

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/specjudge/specjudge/internal/dev/evaltest"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/scoring"
)

// The model knows a check by its note alone, and every step writes a new one.
type notes map[scoring.CheckRef]string

type edit struct {
	ref      scoring.CheckRef
	from, to string
}

// take applies an edit unless someone else has changed its check.
func (n notes) take(e edit) bool {
	fits := n[e.ref] == e.from || n[e.ref] == e.to
	if fits {
		n[e.ref] = e.to
	}
	return fits
}

var refs = []scoring.CheckRef{"S1.AC1.I1", "S1.AC1.I2", "S1.AC1.T1"}

func notesOf(e *scoring.Evaluation) notes {
	found := notes{}
	for _, ref := range refs {
		found[ref] = e.Checks[ref].Note
	}
	return found
}

// A writer is a journal with what the model expects of it.
type writer struct {
	*Journal
	view                           notes
	undone, done, pending, refused []edit
	// The trip under way, if any: what the file held then, and what came of it.
	travelling, failed bool
	found              notes
	carried            int
	lost               []edit
}

type world struct {
	*rapid.T
	path    string
	file    notes
	whole   []byte // The file's content while it is damaged.
	writers [2]*writer
	serial  int
}

func (w *world) must(err error) {
	if err != nil {
		w.Fatal(err)
	}
}

func (w *world) stored() notes {
	e, err := evalfile.Load(w.path)
	w.must(err)
	return notesOf(e)
}

func (w *world) do(j *writer) {
	w.serial++
	ref := rapid.SampledFrom(refs).Draw(w.T, "check")
	step := edit{ref, j.view[ref], fmt.Sprint(w.serial)}
	w.must(j.Do("note", scoring.SetCheck{Ref: ref, Judgement: scoring.Judgement{Note: step.to}}))
	j.view[ref] = step.to
	j.done, j.undone, j.pending = append(j.done, step), nil, append(j.pending, step)
}

func (w *world) retrace(j *writer, call func() (Step, error), from, to *[]edit) {
	_, err := call()
	fits := len(*from) > 0
	if fits {
		last := (*from)[len(*from)-1]
		*from = (*from)[:len(*from)-1]
		step := edit{last.ref, last.to, last.from}
		if fits = j.view.take(step); fits {
			*to, j.pending = append(*to, step), append(j.pending, step)
		}
	}
	if fits != (err == nil) {
		w.Fatalf("the step fits: %v, and the error is %v", fits, err)
	}
}

// sync lets the trip reach the file. Its outcome waits for settle, so steps and
// the other writer's saves come in between.
func (w *world) sync(j *writer) {
	if <-j.Sync(); j.travelling {
		return
	}
	j.travelling, j.failed, j.carried, j.lost = true, w.whole != nil, len(j.pending), nil
	if j.failed {
		return
	}
	for _, step := range j.pending {
		if !w.file.take(step) {
			j.lost = append(j.lost, step)
		}
	}
	j.found = notes{}
	for _, ref := range refs {
		j.found[ref] = w.file[ref]
	}
}

func (w *world) settle(j *writer) {
	j.Settle()
	if j.travelling && !j.failed {
		j.view, j.pending, j.refused = j.found, j.pending[j.carried:], append(j.refused, j.lost...)
		for _, step := range j.pending {
			j.view.take(step)
		}
	}
	if j.travelling && (j.carried > 0 || !j.failed) && j.failed != (j.Failure() != nil) {
		w.Fatalf("the save failed: %v, and the failure is %v", j.failed, j.Failure())
	}
	j.travelling = false
}

func (w *world) resolve(j *writer, keepMine bool) {
	if len(j.refused) == 0 {
		return
	}
	step := j.refused[0]
	j.refused = j.refused[1:]
	if j.Resolve(keepMine); keepMine {
		step.from, j.view[step.ref] = j.view[step.ref], step.to
		j.done, j.undone, j.pending = append(j.done, step), nil, append(j.pending, step)
	}
}

func (w *world) damageOrMend() {
	content := w.whole
	if w.whole = nil; content == nil {
		var err error
		w.whole, err = os.ReadFile(w.path)
		w.must(err)
		content = []byte("{")
	}
	w.must(os.WriteFile(w.path, content, 0o666))
}

func (w *world) check() {
	if w.whole == nil {
		w.same("the file", w.stored(), w.file)
	}
	for _, j := range w.writers {
		w.same("a writer", notesOf(j.Evaluation()), j.view)
		conflict, asks := j.Conflict()
		if asks != (len(j.refused) > 0) || asks && !slices.Equal(conflict.Items, []scoring.Item{scoring.Item(j.refused[0].ref)}) {
			w.Fatalf("the conflict is %v, want %v", conflict.Items, j.refused)
		}
		if want := len(j.pending)+len(j.refused) == 0 && j.Failure() == nil; j.Saved() != want {
			w.Fatalf("saved: %v, with %v pending and %v refused", j.Saved(), j.pending, j.refused)
		}
	}
}

func (w *world) same(who string, got, want notes) {
	for _, ref := range refs {
		if got[ref] != want[ref] {
			w.Fatalf("%s has %v, want %v", who, got, want)
		}
	}
}

func TestTwoWritersFollowTheModel(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	path := filepath.Join(t.TempDir(), "ana.eval.json")
	blank, err := evaltest.FromPattern("P0 ??/?").Encode()
	must(t, err)
	moves := strings.Fields("do sync settle do sync settle undo redo mine theirs damage")
	evaltest.Check(t, func(t *rapid.T) {
		w := &world{T: t, path: path, file: notes{}}
		w.must(os.WriteFile(path, blank, 0o666))
		for i := range w.writers {
			open, err := Open(path)
			w.must(err)
			w.writers[i] = &writer{Journal: open, view: notes{}}
		}
		for _, move := range rapid.SliceOfN(rapid.SampledFrom(moves), 40, 80).Draw(t, "moves") {
			switch j := w.writers[rapid.IntRange(0, 1).Draw(t, "writer")]; move {
			case "do":
				w.do(j)
			case "sync":
				w.sync(j)
			case "settle":
				w.settle(j)
			case "undo":
				w.retrace(j, j.Undo, &j.done, &j.undone)
			case "redo":
				w.retrace(j, j.Redo, &j.undone, &j.done)
			case "damage":
				w.damageOrMend()
			default:
				w.resolve(j, move == "mine")
			}
			w.check()
		}
	})
}
