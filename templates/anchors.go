package templates

import _ "embed" // For the anchors.

//go:embed anchors.md
var anchors string

// Anchors is the built-in reference verdicts, as markdown in the layout of a
// team's _anchors.md.
func Anchors() string { return anchors }
