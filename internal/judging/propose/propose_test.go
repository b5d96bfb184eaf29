package propose

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/specjudge/specjudge/internal/input/baseline"
	"github.com/specjudge/specjudge/internal/input/spec"
	"github.com/specjudge/specjudge/scoring"
)

var splitCases = map[string]string{
	"On return, the fee is set and the dock is locked":                                                                                  "On return, the fee is set | On return, the dock is locked",
	"The receipt shows the rider's name, fee, and time":                                                                                 "The receipt shows the rider's name | The receipt shows the rider's fee | The receipt shows the rider's time",
	"The app SHALL collect old rides, late fees, and open claims":                                                                       "The app collects old rides | The app collects late fees | The app collects open claims",
	"WHEN I pay THEN the app SHALL read the card; IF it is new THEN the app SHALL keep a copy; IF it is old THEN the app SHALL warn me": "When I pay, the app reads the card | When I pay, if it is new, the app keeps a copy | When I pay, if it is old, the app warns me",
	"The app stores a unique id and timestamps":                                                                                         "The app stores a unique id | The app stores timestamps",
	"- **WHEN** it rains\n- **THEN** the dock is closed\n- **UNTIL** it is dry":                                                         "When it rains, the dock is closed until it is dry",
	"**Rain.** Given a dock, when it rains, then the ride SHALL be paused and start later":                                              "Given a dock, when it rains, the ride must be paused and start later",
	"**When** it rains\n**Then** the dock is closed\n**Implementation**:\n- Module: `dock.py`":                                          "When it rains, the dock is closed",
	"The dock accepts `card` or `cash`":                                                                                                 "The dock accepts `card` | The dock accepts `cash`",
	"The app SHALL end a pass at once or at the end of the week":                                                                        "The app ends a pass at once or at the end of the week: the path “at once” works | The app ends a pass at once or at the end of the week: the path “at the end of the week” works",
	"Given a pass\nWhen I ride\nThen it is free\nAnd if I am late, a fee is due\nAnd a map is shown\nWhen I stop\nThen it locks":        "Given a pass, when I ride, it is free | Given a pass, when I ride, if I am late, a fee is due | Given a pass, when I ride, a map is shown | Given a pass, when I stop, it locks",
	"- **WHEN** a dock is full\n- **THEN** it answers with:\n  - status: full":                                                          "When a dock is full, it answers with: status: full",
	"Retorno\n* Dado uma doca\n* Então ela trava":                                                                                       "Dado uma doca, ela trava",
	"It returns the ride, including id, fee and time":                                                                                   "It returns the ride, including id | It returns the ride, including fee | It returns the ride, including time",
	"WHEN a viagem termina THEN o sistema SHALL exibir o recibo e SHALL NOT cobrar de novo":                                             "Quando a viagem termina, o sistema deve exibir o recibo | Quando a viagem termina, o sistema não deve cobrar de novo",
	"WHEN el viaje termina THEN el sistema SHALL mostrar el recibo":                                                                     "When el viaje termina, el sistema SHALL mostrar el recibo",
	"**Given** uma doca com bicicletas, parte delas em uso\n**When** a abro\n**Then** o mapa mostra a doca e envia um aviso":            "Dado uma doca com bicicletas, parte delas em uso, quando a abro, o mapa mostra a doca | Dado uma doca com bicicletas, parte delas em uso, quando a abro, o mapa envia um aviso",
	"WHEN 利用者が返却する THEN システムは料金と距離を表示しなければならない":                                                                                         "利用者が返却するとき、システムは料金を表示する | 利用者が返却するとき、システムは距離を表示する",
	"The app SHALL lock the bike, trigger payment, and send a receipt":                                                                  "The app locks the bike | The app triggers payment | The app sends a receipt",
	"The fee, the time, and the map SHALL update":                                                                                       "The fee updates | The time updates | The map updates",
	"The app creates these tables: `a`, `b`, `c`":                                                                                       "The app creates these tables: `a` | The app creates these tables: `b` | The app creates these tables: `c`",
	"**When** it rains\n**Then** it warns\n**And** when it snows, the dock is closed":                                                   "When it rains, it warns | When it snows, the dock is closed",
	"**And** old rides stay": "Old rides stay",
	"WHEN a bike is docked, THE System SHALL lock it and apply the fee":                 "When a bike is docked, the System locks it | When a bike is docked, the System applies the fee",
	"The receipt SHALL include the date, the distance, and the fee":                     "The receipt includes the date | The receipt includes the distance | The receipt includes the fee",
	"IF the card is expired or blocked THEN the system SHALL NOT unlock":                "If the card is expired, the system does not unlock | If the card is blocked, the system does not unlock",
	"**Given** a ride, **When** it ends, **Then** a fee is due\n**And** it shows":       "Given a ride, when it ends, a fee is due | Given a ride, when it ends, it shows",
	"- **WHEN** a dock is full\n- **THEN** show:\n  - a map\n  - a list":                "When a dock is full, show: a map | When a dock is full, show: a list",
	"WHEN it rains THEN the app SHALL no longer ask\nAND SHALL send `a` and `b` fields": "When it rains, the app must no longer ask | When it rains, the app sends the `a` field | When it rains, the app sends the `b` field",
	"- **WHEN** it rains\n- **THEN** send a warning":                                    "When it rains, the system sends a warning",
	"The name and the photo are deleted":                                                "The name is deleted | The photo is deleted",
	"The limit is configurable":                                                         "The limit is configurable: the default works | The limit is configurable: another value takes effect with no code change",
	"WHEN a payment webhook arrives THEN the ride is marked paid":                       "When a payment webhook arrives, the ride is marked paid | " + english.wiring,
	"Quando a viagem termina, o sistema deve travar a bicicleta e cobrar a taxa":        "Quando a viagem termina, o sistema deve travar a bicicleta | Quando a viagem termina, o sistema deve cobrar a taxa",
	"Dado um recibo, quando o abro, então vejo data e valor":                            "Dado um recibo, quando o abro, vejo data | Dado um recibo, quando o abro, vejo valor",
	"返却時、システムは自転車を施錠し、料金・距離を表示すること":                                                     "返却時、システムは自転車を施錠する | 返却時、システムは料金を表示する | 返却時、システムは距離を表示する",
}

// These have an "and" or an "or" that is no place to cut.
var wholeCases = []string{
	"The fee is between 1 and 5",
	"Show a form with name, password, and confirm password fields",
	"Riders can log in with email and password",
	"The token has `sub` and `exp` claims",
	"The app compares the fee and the receipt",
	"The app provides clear help texts and error texts",
	"The app allows a change of name, date, and fee",
	"A bad code is refused and an error is shown",
	"A bad code is refused. An error is shown",
	"The app opens files with read and write access",
	"The app stores the rider's first, middle and last name",
	"The app shows a black and white map",
	"The app shows the Save and Cancel buttons",
	"The app shows a title and a link to the map",
	"The app creates a receipt and sends it",
	"The app locks the bike and then sends a receipt",
	"The app returns a fee or an error",
	"Codes have `id` starting with `B` and containing `7`",
	"Unit tests cover fees, docks, and rides",
	"Given " + strings.Repeat("a very long ride ", 12) + "is over, the fee is capped",
	"It includes notes explaining fees and limits",
	"既存の料金と同等の額を維持する",
	"Retries wait: 5s, 15s, 45s",
	"The endpoint returns 200 or 204",
	"The fee and the receipt are linked",
	"東京・大阪の料金を表示する",
	"The page shows start and end dates",
	"The system validates and stores the code",
	"The app shows a form to rate and review the ride",
	"It prints \"lock and go\" (red and green)",
	"The list shows only open or reserved docks",
	"It locks the bike and sends a receipt when the ride ends",
	"The rider accepts terms and conditions",
}

func proposed(text string, tests bool) []scoring.Check {
	return slices.DeleteFunc(Checks(spec.AC{Text: text}), func(check scoring.Check) bool { return check.ID.IsTest() != tests })
}

func TestSplitting(t *testing.T) {
	expect := func(text, want string) {
		var got []string
		for _, check := range proposed(text, false) {
			got = append(got, check.Text)
		}
		if strings.Join(got, " | ") != want {
			t.Errorf("%s\n got %s\nwant %s", text, strings.Join(got, " | "), want)
		}
	}
	for text, want := range splitCases {
		expect(text, want)
	}
	for _, text := range wholeCases {
		expect(text, text)
	}
}

func TestLevels(t *testing.T) {
	for text, want := range map[string]string{
		"The fee is rounded up":                  "[{T1 A test asserts that the fee is rounded up unit}]",
		"The endpoint returns 404":               "[{T1 A test asserts that the endpoint returns 404 e2e}]",
		"When it ends, the ride is stored":       "[{T1 A test asserts that, when it ends, the ride is stored outcome}]",
		"A bad code is rejected with status 400": "[{T1 A test asserts that a bad code is rejected with status 400 unit} {T2 A test asserts that a bad code is rejected with status 400 e2e}]",
		"A stranger gets `403 NOT_YOURS`":        "[{T1 A test asserts that a stranger gets `403 NOT_YOURS` e2e}]",
		"料金を保存すること":                              "[{T1 料金を保存することをテストで確認する outcome}]",
	} {
		if got := fmt.Sprint(proposed(text, true)); got != want {
			t.Errorf("%s: got %s", text, got)
		}
	}
}

func TestParts(t *testing.T) {
	got := SuggestSplit("A test asserts that, when it ends, the app shows the fee and the time")
	if len(got) != 2 || got[1] != "A test asserts that, when it ends, the app shows the time" {
		t.Errorf("got %q", got)
	}
}

func TestRewordingOnRequest(t *testing.T) {
	if got := strings.Join(SuggestSplit("When it ends, the bike is checked and cleaned"), " | "); got != "When it ends, the bike is checked | When it ends, the bike is cleaned" {
		t.Errorf("got %q", got)
	}
	if got := SuggestMerge("The receipt shows the fee", "The receipt shows the time"); got != "The receipt shows the fee, time" {
		t.Errorf("got %q", got)
	}
}

func TestAnUnsureSplitIsOffered(t *testing.T) {
	for check, want := range map[string]string{
		"The app opens files with read and write access": "The app opens files with read access | The app opens files with write access",
		"A bad code is refused and an error is shown":    "A bad code is refused | An error is shown",
		"The app creates a receipt and sends it":         "The app creates a receipt | The app sends it",
	} {
		if got := strings.Join(SuggestSplit(check), " | "); got != want {
			t.Errorf("got %q", got)
		}
	}
}

func TestSplittingAnICheckSplitsItsTest(t *testing.T) {
	s, _ := spec.Parse("a.md", "## Acceptance Criteria\n- When I pay, the app shows a black and white map and locks the bike")
	draft := Draft(s, s.Mapping(), ".").Accept("")
	parts := []string{"When I pay, the map is black", "When I pay, the map is white"}
	split, tests, err := Split(draft, "S1.AC1.I1", parts)
	want := "- T1 (e2e): A test asserts that, when I pay, the map is black\n" +
		"- T3 (e2e): A test asserts that, when I pay, the map is white\n- T2"
	if err != nil || tests != 1 || !strings.Contains(split.Format(), want) {
		t.Errorf("%d, %v\n%s", tests, err, split.Format())
	}
	reworded, _ := draft.SetText("S1.AC1.T1", "A snapshot holds the colours")
	if split, tests, _ := Split(reworded, "S1.AC1.I1", parts); tests != 0 || !strings.Contains(split.Format(), "A snapshot") {
		t.Errorf("the judge's own words were replaced:\n%s", split.Format())
	}
}

func TestChoresArePointedOut(t *testing.T) {
	for text, want := range map[string]int{
		"The build is clean": 1, "All existing tests pass": 1, "`npm run lint` exits 0": 1, "Update the README": 1,
		"WHEN it is done THEN unit tests SHALL cover the fee": 1, "The fix should be covered by tests": 1,
		"The rider passes the gate": 0, "The page lists tests that fail": 0, "When the build passes, a badge is shown": 0,
	} {
		s, _ := spec.Parse("a.md", "## Acceptance Criteria\n- "+text)
		if got := Chores(Draft(s, s.Mapping(), ".")); len(got) != want {
			t.Errorf("%s: got %v", text, got)
		}
	}
}

func kiroSpec(acs int) string {
	var out strings.Builder
	for i := range acs {
		if i%10 == 0 {
			fmt.Fprintf(&out, "\n### Requirement %d: Docks\n\n**Priority**: P%d\n\n#### Acceptance Criteria\n\n", i/10+1, i/10%3+1)
		}
		fmt.Fprintf(&out, "%d. WHEN dock %d is full, THE System SHALL warn the rider and show the name, distance, and size\n", i%10+1, i)
	}
	return out.String()
}

func TestDraftAndItsEdits(t *testing.T) {
	s, err := spec.Parse("docs/a.md", kiroSpec(20)+"\n## Later\n- Bikes are counted\n")
	if err != nil {
		t.Fatal(err)
	}
	file, err := baseline.Parse("b.md", Draft(s, s.Mapping(), "docs/evaluations").Format())
	if err != nil || file.Err() != nil || file.Baseline.Source.Path != "../a.md" || file.SpecLines["S1.AC2"] != 9 || !file.Proposed["S2.AC1.T1"] {
		t.Fatalf("%v, %+v", err, file)
	}
	mapping := MappingOf(file.Content).With("P2", scoring.P1)
	c, id, err := AddStory(SetPriorities(file.Content, map[scoring.StoryID]scoring.Priority{"S2": scoring.P1}).Accept(""), s.SelectStory(len(s.Lines)-1, len(s.Lines)), mapping)
	if second := c.Baseline.Stories[1]; err != nil || second.Priority != scoring.P1 || !second.Assumed || id != "S3" || len(c.Proposed) != 2 || len(c.Faults()) > 0 {
		t.Errorf("%v\n%s", err, c.Format())
	}
}

// FuzzDraft holds that whatever is drafted can be frozen as it is printed.
func FuzzDraft(f *testing.F) {
	for text := range splitCases {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		s, err := spec.Parse("a.md", "### Requirement: A\n#### Scenario: B\n"+strings.ToValidUTF8(text, ""))
		if err != nil {
			return
		}
		SuggestSplit(strings.ToValidUTF8(text, ""))
		draft := Draft(s, s.Mapping(), ".")
		file, err := baseline.Parse("b.md", draft.Format())
		if err != nil || file.Err() != nil || file.Baseline.Digest() != draft.Baseline.Digest() {
			t.Fatalf("%v\n%q", err, draft.Format())
		}
	})
}

// BenchmarkDraft goes from a spec to a baseline that is read back and linted. Ten
// times the ACs should cost ten times as much.
func BenchmarkDraft(b *testing.B) {
	for _, acs := range []int{260, 2600} {
		source := kiroSpec(acs)
		b.Run(fmt.Sprint(acs), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				s, _ := spec.Parse("a.md", source)
				file, err := baseline.Parse("b.md", Draft(s, s.Mapping(), ".").Format())
				if err != nil || len(file.SpecLines) != acs {
					b.Fatal(err)
				}
				baseline.Lint(file.Baseline)
			}
		})
	}
}

func TestAStepInAnotherLanguageStaysWithTheOneBefore(t *testing.T) {
	s, err := spec.Parse("a.feature", "Fonctionnalité: A\nScénario: B\nQuand je pars\nEt que je paie\nAlors le vélo est libre\n")
	if err != nil {
		t.Fatal(err)
	}
	if got := Checks(s.Stories[0].ACs[0])[0].Text; got != "Quand je pars et que je paie, le vélo est libre" {
		t.Errorf("got %q", got)
	}
}
