package text

import (
	"regexp"
	"sync"
)

// Pattern compiles a regular expression on first use, to keep start-up quick.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
