package render

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	rawhtml "github.com/yuin/goldmark/renderer/html"

	"github.com/specjudge/specjudge/internal/repocheck/verify"
	vt "github.com/specjudge/specjudge/internal/repocheck/verify/verifytest"
)

func TestRulesPageIsCurrent(t *testing.T) {
	const path = "../../../../docs/reference/verify-rules.md"
	if os.Getenv("UPDATE_GOLDEN") != "" {
		if err := os.WriteFile(path, []byte(RulesPage()), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if page, err := os.ReadFile(path); err != nil || string(page) != RulesPage() {
		t.Errorf("%s is stale; run this test with UPDATE_GOLDEN=1 (%v)", path, err)
	}
}

func TestUsersTextStaysText(t *testing.T) {
	w := vt.New(t)
	for i := range 60 {
		w.Append(vt.Tasks, fmt.Sprintf("- [ ] %d. a|b <script>x</script> ![i](y) \x1b[2J *z*\n", i+3))
	}
	w.SetPolicy(`"rules": {"SBV008": {"severity": "error"}}`)
	w.Save()
	report, err := verify.Run(t.Context(), verify.Options{Dir: w.Dir, Select: verify.All})
	w.Must(err)
	rendered := func(format Format) []byte {
		out, err := Report(report, format, Options{})
		w.Must(err)
		return out
	}
	var converted bytes.Buffer
	w.Must(goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(rawhtml.WithUnsafe())).Convert(rendered(Markdown), &converted))
	const shown = "a|b &lt;script&gt;x&lt;/script&gt; ![i](y) ␛[2J *z*"
	for name, page := range map[string]string{"markdown": converted.String(), "html": string(rendered(HTML))} {
		if got := strings.Count(page, shown); got != maxFirstErrors+maxTableRows || strings.Contains(page, "<script") || !strings.Contains(page, "And 10 more") {
			t.Errorf("%s shows the title %d times:\n%s", name, got, page)
		}
	}
	if screen := string(rendered(Terminal)); strings.Contains(screen, "\x1b") || !strings.HasSuffix(screen, "\nFAILED: 60 errors, 0 warnings, 0 info\n") {
		t.Errorf("got %s", screen)
	}
}
