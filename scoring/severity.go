package scoring

// A FindingID names a finding of the closing verdict: "S1.AC3.I2", "G.lint",
// "SCOPE", "E.5".
type FindingID string

// A Severity says how bad a finding is. It never decides whether one blocks.
type Severity string

// The severities, worst first.
const (
	Critical Severity = "critical"
	High     Severity = "high"
	Medium   Severity = "medium"
	Low      Severity = "low"
)

var severities = []Severity{Critical, High, Medium, Low}

// ParseSeverity reads a severity in any letter case.
func ParseSeverity(text string) (Severity, error) { return parseEnum("severity", text, severities...) }
