//go:build unix

package main

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/specjudge/specjudge/internal/dev/gittest"
	"github.com/specjudge/specjudge/internal/dev/ptytest"
)

// poison sets the title, rings, picks a colour in two ways and turns the line round.
const poison = "\x1b]0;title\a\x1b[31337m\u009b31338m\u202eend"

func isHarmless(t *testing.T, what, raw string) {
	t.Helper()
	for _, sequence := range []string{"\x1b]0;", "\a", "\x1b[31337", "\u009b", "\u202e"} {
		if at := strings.Index(raw, sequence); at >= 0 {
			t.Errorf("%q sent %q to the terminal: %q", what, sequence, raw[max(0, at-60):min(len(raw), at+20)])
			return
		}
	}
}

// onTerminal runs a line in which each § is poison. Only the output is a
// terminal, so nothing prompts and no screen opens.
func (p person) onTerminal(line string) (code int, raw string) {
	p.t.Helper()
	term := ptytest.Start(p.t, p.after("exec </dev/null", strings.Fields(strings.ReplaceAll(line, "§", poison))...), 120, 32)
	code = term.Wait()
	term.HangUp()
	isHarmless(p.t, line, term.Raw())
	return code, term.Raw()
}

func poisonedRepository(p person) {
	quoted, _ := json.Marshal(poison)
	inJSON := strings.Trim(string(quoted), `"`)
	poisoned := func(files map[string]string) map[string]string {
		out := map[string]string{}
		for name, content := range files {
			out[strings.ReplaceAll(name, "§", poison)] = strings.NewReplacer("§", poison, "¶", inJSON).Replace(content)
		}
		return out
	}
	repo := gittest.At(p.t, p.dir)
	repo.Git("init", "-q", "-b", "main")
	repo.Commit("start "+poison, poisoned(map[string]string{
		"prd.md":                           "# Kiln §\n\n## Story 1: Fire § (P0)\n\n### Acceptance criteria\n\n- The kiln fires §\n\n## Out of scope\n\n- Glaze §\n",
		"b.md":                             "# AC baseline: Kiln §\n\n## S1 (P0): Fire §\n\n### AC1\nIt fires §\n\n- I1: Fire heats §\n- I2: It cools §\n- T1 (unit): Heat is asserted §\n\n## Out of scope\n- Glaze §\n",
		"say.sh":                           "echo 'said §'; exit 1\n",
		".kiro/specs/kiln/requirements.md": "## Requirement 1: Heat §\n### Acceptance Criteria\n1. It warms §\n",
		".kiro/specs/kiln/design.md":       "See `fire§.go`.\n",
		".kiro/specs/kiln/tasks.md":        "- [x] 1. Ramp § [R9]\n- [ ] 2. Hold §\n",
		".specbridge/config.json":          `{"verification": {"commands": [{"name": "unit ¶", "argv": ["sh", "say.sh", "¶"]}]}, "specjudge": {"verifiers": {"glaze": {"argv": ["sh", "say.sh"]}}}}`,
		"kiln/contracts/sprint-1.md":       "---\nsprintNumber: 1\nfeature: §\nstatus: §\n---\n",
	}))
	repo.Commit("fire "+poison, poisoned(map[string]string{
		"fire§.go":      "package kiln\n\n// Fire heats §\nfunc Fire() string { return \"§\" }\n",
		"fire§_test.go": "package kiln\n\nfunc TestFire(t *testing.T) {\n\tt.Run(\"heat §\", nil)\n}\n",
	}))
	repo.Commit("later "+poison, poisoned(map[string]string{"fire§.go": "package kiln\n\n// Fire warms §\nfunc Fire() {}\n"}))
	repo.Write(poisoned(map[string]string{"loose§.go": "package kiln\n"}))
}

// The commands run in order, and later ones read what earlier ones wrote. A |
// sets apart the variants of a line's end.
const sweep = `
baseline draft prd.md | --json | -o draft§.md
baseline check b.md | --json
baseline freeze b.md
new b.md --head HEAD~ --judge ana§ --author dev§ --derived prd.md -o a§.json
new b.md --head HEAD~ --judge bo§ -o b§.json
new b.md --judge cy§ -o c§.json
suggest a§.json I1 | --json
mark a§.json I1 met --cite fire§.go:3-4 --note note§
mark a§.json I2 unmet --search cool§ --searched read§ --fix fix§
mark a§.json T1 met --cite fire§_test.go:4
mark b§.json I1 unmet --search heats --fix fix§
gates pin a§.json --gate lint=echo§
gates run a§.json --yes --gate unit=./say.sh§ --gate build=sh<say.sh
gates probe a§.json e2e sh<say.sh --reason why§ --route-to who§ --yes
gates note a§.json unit note§
gates list a§.json | --json
gates log a§.json build
result a§.json | --json
verdict a§.json | --json
report a§.json -o - | --format html | --format json | --format csv | --format functional
report a§.json -o r§.md
audit r§.md | --json | --repo . | --repo . --json
audit foreign.md | --json | --repo . | --repo . --json
import foreign.md --head HEAD~ -o i§.json
calibrate a§.json b§.json | --json | --format md | --settle I1=met --reason why§ --by di§ --sharpen I1=hot§ --anchor I1 -o k§.json
compare a§.json c§.json | --json | --format md
rejudge a§.json --head HEAD -o d§.json
gates reopen a§.json unit
spec verify kiln --run-verification --verbose | --json | --format markdown | --format html
spec record-task kiln --task 2
spec accept-task kiln --task 2 --reason why§
extension doctor glaze
contract gate kiln --sprint 1
`

func TestNoEscapeSequenceReachesTheTerminal(t *testing.T) {
	ana := newPerson(t)
	poisonedRepository(ana)
	for line := range strings.Lines(strings.TrimSpace(sweep)) {
		variants := strings.Split(strings.TrimSpace(line), "|")
		if strings.HasPrefix(line, "audit foreign") {
			// Our own report holds only pictures of the sequences; another writer's may hold them.
			ana.put("foreign.md", strings.ReplaceAll(ana.contentOf("r"+poison+".md"), "␛]0;title␇", poison))
		}
		for _, ending := range append([]string{""}, variants[1:]...) {
			if code, raw := ana.onTerminal(variants[0] + ending); code == int(exitBadInput) || code == int(exitNoComparison) {
				t.Errorf("%s was refused, so it shows nothing:\n%s", variants[0]+ending, raw)
			}
		}
	}

	term := ana.open("score", "a"+poison+".json").Sees("saved")
	for _, keys := range []string{"1", "2", "3", "\t", "4", "5", "6", "7", "8", "3f"} {
		before := term.Raw()
		term.Type(keys)
		ana.waitsUntil("a frame", func() bool { return term.Raw() != before })
	}
	term.Type("fire\r/heats\r").Sees("Fire heats").Type("q").Wait()
	isHarmless(t, "score", term.Raw())
}

// refusedByUsage runs, in this process, a line that is refused before any file is read.
func refusedByUsage(t *testing.T, line string) exitCode {
	var out strings.Builder
	code := execute(strings.Fields(strings.ReplaceAll(line, "§", poison)), nil, &out, &out)
	isHarmless(t, line, out.String())
	return code
}

func TestNoCommandEchoesAnEscapeSequenceInItsErrors(t *testing.T) {
	ana := newPerson(t)
	ana.put("bad"+poison+".json", `{"specjudge": 1, "`+"\u009b"+`\u001b]0;": 1}`)
	var visit func(*cobra.Command)
	visit = func(command *cobra.Command) {
		words := strings.TrimPrefix(command.CommandPath(), "specjudge")
		if code := refusedByUsage(t, words+" --§"); code == exitOK {
			t.Errorf("%s took an unknown flag", words)
		}
		for _, ending := range []string{" bad§.json", " bad§.json no§.md", " bad§.json § §"} {
			if command.Runnable() && command.ValidateArgs(strings.Fields(ending)) == nil {
				ana.onTerminal(words + ending)
			} else {
				refusedByUsage(t, words+ending)
			}
		}
		for _, child := range command.Commands() {
			visit(child)
		}
	}
	visit(newRoot())
	if entries, _ := os.ReadDir(ana.dir); slices.ContainsFunc(entries, os.DirEntry.IsDir) {
		t.Errorf("a refused command wrote %v", entries)
	}
}
