package saver_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/specjudge/specjudge/internal/dev/evaltest"
	"github.com/specjudge/specjudge/internal/dev/gittest"
	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/internal/judging/draft"
	"github.com/specjudge/specjudge/internal/lib/fsutil"
	"github.com/specjudge/specjudge/internal/panel/calibration"
	"github.com/specjudge/specjudge/internal/repocheck/contract"
	"github.com/specjudge/specjudge/internal/storage/evalfile"
	"github.com/specjudge/specjudge/internal/storage/journal"
	"github.com/specjudge/specjudge/internal/storage/openfile"
	"github.com/specjudge/specjudge/scoring"
	"github.com/specjudge/specjudge/tui/internal/keys"
	"github.com/specjudge/specjudge/tui/internal/ui"
	"github.com/specjudge/specjudge/tui/internal/uitest"
	"github.com/specjudge/specjudge/tui/internal/widget/saver"
)

func TestMain(m *testing.M) { os.Exit(uitest.Main(m)) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A kind is one of the four kinds of open file. Each has three items, which a step sets to a word.
type kind[T any] struct {
	// create puts the inputs in a folder, and open opens the file there.
	create func(dir string)
	open   func(dir string) (file *openfile.File[T], step func(item int, word string))
	words  func(T) [3]string
	// two is how two lost items are counted.
	two string
	// whole is set if any two writers conflict, and cached if the file lies outside the repository.
	whole, cached bool
}

var refs = [3]scoring.CheckRef{"S1.AC1.I1", "S1.AC1.I2", "S1.AC1.T1"}

func TestFaultsOfAnEvaluation(t *testing.T) {
	runFaults(t, kind[*scoring.Evaluation]{
		create: func(dir string) { must(0, evalfile.Create(dir+"/a.eval.json", evaltest.FromPattern("P0 ??/?"))) },
		open: func(dir string) (*openfile.File[*scoring.Evaluation], func(int, string)) {
			j := must(journal.Open(dir + "/a.eval.json"))
			return j.File, func(i int, word string) {
				must(0, j.Do(word, scoring.SetCheck{Ref: refs[i], Judgement: scoring.Judgement{Verdict: scoring.Unmet, Searched: word}}))
			}
		},
		words: func(e *scoring.Evaluation) (words [3]string) {
			for i, ref := range refs {
				words[i] = e.Checks[ref].Searched
			}
			return words
		},
		two: "2 verdicts",
	})
}

func TestFaultsOfADraft(t *testing.T) {
	blank := evaltest.FromPattern("P0 ??/?").Baseline
	runFaults(t, kind[baseline.Content]{
		create: func(dir string) { must(baseline.Create(dir+"/b.md", baseline.NewContent(blank))) },
		open: func(dir string) (*openfile.File[baseline.Content], func(int, string)) {
			file := draft.OfFile(must(baseline.ReadLenient(dir+"/b.md")), "").Edits
			return file, func(i int, word string) { file.Set(word, "", must(file.Value().SetText(string(refs[i]), word))) }
		},
		words: func(c baseline.Content) (words [3]string) {
			for i, ref := range refs {
				now, _ := c.Baseline.Check(ref)
				if was, _ := blank.Check(ref); now.Text != was.Text {
					words[i] = now.Text
				}
			}
			return words
		},
		two: "2 edits", whole: true,
	})
}

func TestFaultsOfACalibration(t *testing.T) {
	runFaults(t, kind[calibration.Decisions]{
		create: func(dir string) {
			for judge, pattern := range map[string]string{"a": "P0 ++/+", "b": "P0 --/-"} {
				e := evaltest.FromPattern(pattern)
				e.Judge = judge
				must(0, evalfile.Create(filepath.Join(dir, judge+".eval.json"), e))
			}
		},
		open: func(dir string) (*openfile.File[calibration.Decisions], func(int, string)) {
			session := must(calibration.Open(t.Context(), []string{dir + "/a.eval.json", dir + "/b.eval.json"}, ""))
			file := session.KeepOpen()
			return file, func(i int, word string) {
				file.Set(word, "", must(session.WithDecisions(file.Value()).Try(func(s *calibration.Session) (*calibration.Session, error) {
					return s.Settle(string(refs[i]), "met", word, "")
				})))
			}
		},
		words: func(d calibration.Decisions) (words [3]string) {
			for i, ref := range refs {
				words[i] = d.Checks[ref].Reason
			}
			return words
		},
		two: "2 decisions",
	})
}

func TestFaultsOfAContractReview(t *testing.T) {
	runFaults(t, kind[*contract.Review]{
		create: func(dir string) { must(0, os.CopyFS(dir, os.DirFS("../../../../testdata/contracts/kiln"))) },
		open: func(dir string) (*openfile.File[*contract.Review], func(int, string)) {
			file, _ := must(contract.Sprint{Dir: dir, Number: 1}.StartReview("ana")).Resume()
			return file, func(i int, word string) {
				review := file.Value().Clone()
				passage := contract.Passage{Span: scoring.Span{Path: review.Sprint.ContractPath(), First: 7, Last: 7}, Note: word}
				must(0, review.Set(contract.Dimensions()[i], contract.Judgement{Passages: []contract.Passage{passage}}))
				file.Set(word, "", review)
			}
		},
		words: func(r *contract.Review) (words [3]string) {
			for i := range words {
				for _, passage := range r.Judgement(contract.Dimensions()[i]).Passages {
					words[i] = passage.Note
				}
			}
			return words
		},
		two: "2 decided dimensions", cached: true,
	})
}

// A screen is the least that a saver needs around it. The keys 1 to 3 set an item to its word.
type screen[T any] struct {
	*saver.Saver[T]
	host  ui.Host
	step  func(int, string)
	words []string
}

func (s screen[T]) Start()         { s.host.OnTick(s.Poll) }
func (s screen[T]) Mouse(ui.Mouse) {}

func (s screen[T]) View(size ui.Size) []string {
	return append([]string{"· " + s.Status("saved")}, s.Warning(size)...)
}

func (s screen[T]) KeyHandlers() []ui.KeyHandler {
	handlers := s.Saver.KeyHandlers()
	for i, word := range s.words {
		handlers = append(handlers, ui.KeyHandler{Intent: keys.Tab(i + 1), Do: func() {
			s.step(i, word)
			s.Save()
		}})
	}
	return append(handlers,
		ui.KeyHandler{Intent: keys.Undo, Do: func() { s.Undo(func(openfile.Item) {}) }},
		ui.KeyHandler{Intent: keys.Quit, Do: s.Quit})
}

// A world is a file of some kind in a repository, and a screen that has it open.
type world[T any] struct {
	*uitest.App
	t    *testing.T
	kind kind[T]
	repo *gittest.Repo
	dir  string
	file *openfile.File[T]
}

func (w *world[T]) show(words string) (*uitest.App, *openfile.File[T]) {
	file, step := w.kind.open(w.dir)
	return uitest.Start(w.t, func(host ui.Host) (screen[T], error) {
		return screen[T]{saver.New(host, file), host, step, strings.Fields(words)}, nil
	}).Resize(400, 30), file
}

// holds compares the words on disk, in which a dash is an item with none.
func (w *world[T]) holds(want string) {
	w.t.Helper()
	file, _ := w.kind.open(w.dir)
	if got := fmt.Sprintf("%q", w.kind.words(file.Value())); got != strings.ReplaceAll(fmt.Sprintf("%q", strings.Fields(want)), "-", "") {
		w.t.Errorf("the file holds %s, want %s", got, want)
	}
}

func (w *world[T]) read() []byte      { return must(os.ReadFile(w.file.Path())) }
func (w *world[T]) write(data []byte) { must(0, os.WriteFile(w.file.Path(), data, 0o666)) }

// keepsCopy checks the copy that a message names.
func (w *world[T]) keepsCopy(message, word string) {
	w.t.Helper()
	path := regexp.MustCompile(`is in\s+(/[^\s;]+)`).FindStringSubmatch(message)
	if path == nil || !strings.Contains(string(must(os.ReadFile(path[1]))), word) {
		w.t.Errorf("no copy with %q: %s", word, message)
	}
}

func runFaults[T any](t *testing.T, k kind[T]) {
	t.Parallel()
	for name, fault := range map[string]func(*world[T]){
		"an older state is put back":   (*world[T]).olderState,
		"that is found on quitting":    (*world[T]).olderStateOnQuit,
		"the work returns by itself":   (*world[T]).stashAndPop,
		"the file is removed":          (*world[T]).removed,
		"the file is damaged":          (*world[T]).damaged,
		"the repository is renamed":    (*world[T]).renamed,
		"the repository is moved away": (*world[T]).movedAway,
		"there is a second writer":     (*world[T]).secondWriter,
		"a writer holds the lock":      (*world[T]).heldLock,
		"a writer was killed":          (*world[T]).killedWriter,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			repo := gittest.At(t, filepath.Join(t.TempDir(), "repo"))
			must(0, os.MkdirAll(repo.Path(".git"), 0o777))
			w := &world[T]{t: t, kind: k, repo: repo, dir: repo.Path("specs/kiln")}
			k.create(w.dir)
			w.App, w.file = w.show("alpha beta gamma")
			w.Type("1").Sees("· saved")
			fault(w)
		})
	}
}

func (w *world[T]) olderState() {
	committed := w.read()
	w.Type("23")
	w.write(committed)
	w.Tick().Sees("took "+w.kind.two, "ctrl+y").Lacks("saved\n", "their changes")
	w.keepsCopy(w.Screen(), "gamma")
	w.Type("<ctrl+y>").Sees("· saved", "brought back")
	w.holds("alpha beta gamma")
	w.Type("u")
	w.holds("alpha - -")
}

func (w *world[T]) olderStateOnQuit() {
	committed := w.read()
	w.Type("23")
	w.write(committed)
	if w.Type("q").Sees("Work is missing", w.kind.two); w.Quit {
		w.t.Error("it quit without a word")
	}
	if w.Type("<ctrl+y>"); !w.Quit {
		w.t.Error("it did not quit")
	}
	w.holds("alpha beta gamma")
}

func (w *world[T]) stashAndPop() {
	committed := w.read()
	w.Type("23")
	stashed := w.read()
	w.write(committed)
	w.Tick().Sees("WORK MISSING")
	w.write(stashed)
	w.Tick().Sees("· saved").Lacks("took")
	w.write(committed)
	w.Tick().Sees("WORK MISSING").Type("<esc>").Sees("· saved")
	w.holds("alpha - -")
}

func (w *world[T]) removed() {
	must(0, os.Remove(w.file.Path()))
	w.Type("2").Sees("· saved")
	w.holds("alpha beta -")
	must(0, os.Remove(w.file.Path()))
	w.Tick().Sees("went missing").Lacks("· saved")
	w.keepsCopy(w.Screen(), "beta")
	w.Type("<ctrl+y>").Sees("· saved")
	w.holds("alpha beta -")
	must(0, os.Remove(w.file.Path()))
	w.keepsCopy(fmt.Sprint(w.Close()), "beta")
}

func (w *world[T]) damaged() {
	const conflict = "<<<<<<< ours\n=======\n>>>>>>> theirs\n"
	w.write([]byte(conflict))
	if w.Type("2").Tick().Sees("SAVE FAILED"); string(w.read()) != conflict {
		w.t.Error("the file was written over unasked")
	}
	w.Type("<ctrl+y>").Sees("· saved")
	w.holds("alpha beta -")
	w.write([]byte(conflict))
	w.keepsCopy(fmt.Sprint(w.Type("3").Close()), "gamma")
}

// moveRepository moves the repository, takes a step, and checks that its old place stays empty.
func (w *world[T]) moveRepository(to string) {
	must(0, os.Rename(w.repo.Dir, to))
	w.Type("2")
	if _, err := os.Stat(w.repo.Dir); err == nil {
		w.t.Error("the old folder was made again")
	}
}

func (w *world[T]) renamed() {
	w.moveRepository(w.repo.Dir + "-renamed")
	w.Sees("· saved")
	must(0, os.Rename(w.repo.Dir+"-renamed", w.repo.Dir))
	w.holds("alpha beta -")
}

func (w *world[T]) movedAway() {
	away := filepath.Join(w.t.TempDir(), "away")
	if w.moveRepository(away); !w.kind.cached {
		w.keepsCopy(w.Sees("SAVE FAILED", "moved or removed").Screen(), "alpha")
	}
	must(0, os.Rename(away, w.repo.Dir))
	w.Tick().Sees("· saved")
	w.holds("alpha beta -")
}

func (w *world[T]) secondWriter() {
	other, _ := w.show("one two three")
	other.Type("2")
	w.Tick().Sees("another writer changed").Lacks("took")
	other.Type("3")
	w.Type("3").Sees("Two writers").Lacks("· saved")
	w.holds("alpha two three")
	w.Type("O").Sees("· saved")
	w.holds("alpha two gamma")
	other.Tick().Type("1")
	w.Tick().Sees("· saved").Lacks("took")
	if !w.kind.whole {
		other.Type("u")
		w.Type("2").Sees("· saved")
		w.holds("alpha beta gamma")
	}
}

func (w *world[T]) heldLock() {
	w.file.SetLockPatience(20 * time.Millisecond)
	unlock := must(fsutil.Lock(w.file.Path()))
	w.Type("2").Sees("SAVE FAILED", "suspended")
	unlock()
	w.file.SetLockPatience(time.Minute)
	w.Tick().Sees("· saved")
	w.holds("alpha beta -")
}

func (w *world[T]) killedWriter() {
	temp := filepath.Join(filepath.Dir(w.file.Path()), ".specjudge-tmp-left"+filepath.Base(w.file.Path()))
	must(0, os.WriteFile(temp, nil, 0o666))
	must(0, os.Chtimes(temp, time.Time{}, time.Now().Add(-time.Hour)))
	w.Type("2")
	if _, err := os.Stat(temp); err == nil {
		w.t.Error("its temporary file is still there")
	}
}
