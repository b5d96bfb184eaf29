package reportparse

import (
	"fmt"
	"strings"
	"testing"
)

func TestMarks(t *testing.T) {
	for want, cells := range map[mark][]string{
		met:        {"MET", "**MET**", "met", "MET (U)", "MET (4/4)", "**MET** — see note", "✓", "✅", "✅ MET", "~~UNMET~~ MET", "MET — was UNMET", "yes"},
		unmet:      {"UNMET", "**Unmet** ×3", "NOT MET", "✗", "❌", "❌ UNMET", "no"},
		notRun:     {"not-run", "`not run`"},
		noCheck:    {"n/a", "N/A (docs)", "—", "-", "`T n/a`"},
		unscored:   {"not yet scored"},
		unreadable: {"", "PARTIAL", "⚠️", "MET/UNMET", "UNMET → MET", "✓ / ✗", "metric", "✓ partial"},
	} {
		for _, cell := range cells {
			if got, _ := readMark(plain(cell)); got != want {
				t.Errorf("%q is %d, want %d", cell, got, want)
			}
		}
	}
}

func TestIDs(t *testing.T) {
	for cell, want := range map[string]string{
		"AC4": "AC4", "AC-4": "AC-4", "AC 4": "AC 4", "FR-2.3": "FR-2.3", "M2-R10": "M2-R10", "REQ-002-AC-001": "REQ-002-AC-001",
		"4": "FR4", "1.2": "FR1.2", "FR4 rounding": "FR4", "FR2 – 3 retries": "FR2", "FR2, 3 retries": "FR2",
		"CART-03 I-03b empties the cart": "CART-03 +I-03b", "AC1.I2": "AC1 +I2", "S2.AC1.T3": "S2:AC1 +T3", "US1-AC2": "US1:AC2",
		"B2/CART-07": "B2=CART-07", "AC-6 / AC-7": "AC-6 AC-7", "FR-5, FR-6": "FR-5 FR-6", "4, 5, 6": "FR4 FR5 FR6", "FR-8a, FR-8b": "FR-8a FR-8b",
		"FR-1 … FR-3": "FR-1 FR-2 FR-3", "AC1-AC3": "AC1 AC2 AC3", "AC08..10": "AC08 AC09 AC10", "FR-1–2, FR-7": "FR-1 FR-2 FR-7", "4-5": "FR4 FR5",
		"Total": "", "e2e": "", "v2.go": "",
	} {
		read := readIDs(cell, "FR")
		var got []string
		for _, id := range read.ids {
			got = append(got, strings.Trim(id.story+":"+id.label+"="+id.alias, ":="))
		}
		if read.check.label != "" {
			got = append(got, "+"+read.check.label)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q gives %q, want %q", cell, got, want)
		}
	}
	if Key("ac-04") != Key("AC 4") || Key("FR-1.10") == Key("FR-11.0") || Key("AC10") == Key("AC1") {
		t.Error("keys must join spellings and keep ids apart")
	}
}

func TestCitations(t *testing.T) {
	for cell, want := range map[string]string{
		"src/pay/tax.go:12-30":                           "src/pay/tax.go:12-30",
		"`tax.go:12–30` (rounds)":                        "tax.go:12-30",
		"(tax.go:3).":                                    "tax.go:3",
		"`tax.go:12,40-44`; tax.go:1, 7":                 "tax.go:12 tax.go:40-44 tax.go:1 tax.go:7",
		"tax.go:12, 3 callers":                           "tax.go:12",
		"`tax.go:12`, `:55` and :60":                     "tax.go:12 tax.go:55 tax.go:60",
		"`tax.go:3`–`:9`":                                "tax.go:3-9",
		"`:55`":                                          "?before.go:55",
		"`help.md` L40, and (L50–52)":                    "help.md:40 help.md:50-52",
		"help.md lines 4-6":                              "help.md:4-6",
		"[tax](src/tax.go#L4-L6)":                        "src/tax.go:4-6",
		"docs/…/pay.md:7; test:88":                       "?docs/…/pay.md:7 ?test:88",
		"__tests__/tax.js:5 **app/(shop)/[id]/p.tsx:2**": "__tests__/tax.js:5 app/(shop)/[id]/p.tsx:2",
		`.\src\tax.go:4:17`:                              "src/tax.go:4",
		"`préço.go:1`":                                   "préço.go:1",

		"tax.go": "", "§3.2": "", "same file": "", "Scenario 4": "", "exit 0": "", "grep → 0 hits": "", "`count: 1`": "", "`{retries:3}`": "",
		"at 12:30": "", "2026-01-02T10:00:00Z": "", "http://localhost:3000/x": "", "127.0.0.1:80": "", "L40": "", "`tax.go` (27 linhas)": "",
	} {
		last := "before.go"
		var got []string
		for _, citation := range readEvidence(cell, &last).Citations {
			got = append(got, map[bool]string{true: "?"}[citation.Shorthand()]+citation.String())
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q gives %q, want %q", cell, got, want)
		}
	}
}

func TestFigures(t *testing.T) {
	for written, want := range map[string]string{
		"0.81": "0.81", "0,75": "0.75", "81%": "0.81", "0.81 / 1.00": "0.81", "2/3": "2/3", "2/3 = 0.67": "0.67 2/3", "0.67 (2/3)": "0.67 2/3",
		"= Σ(w·Story)/Σ(w) = 0.81 → Strong": "0.81", "= 0.8125 -> 0.81": "0.81", "= 20.34 / 21.0 = 0.97": "0.97",
		"= (1.00+0.50)/2 = 0.75": "0.75", "= 3 · 0.8 / 3 = 0.80": "0.80", "= 6 valid / 8 = 0.75": "0.75",
		"= 1.00 T = 0.50": "1.00", "= 0.70 → Adjusted = 0.35": "0.70", "= 0.90 · E_justified = 0.5": "0.90",
		"= 0.6·I + 0.4·T": "", "is below, T = 0.5": "", "= Story_score": "", "": "",
	} {
		got := ""
		if f, _, _ := cutFigure(written); f.Counted() && f.Decimal.Known() {
			got = fmt.Sprint(f, " ", f.Count())
		} else if f.Known() {
			got = f.String()
		}
		if got != want {
			t.Errorf("%q gives %q, want %q", written, got, want)
		}
	}
}
