package scoring

import "fmt"

// refuseRepeatedKeys finds a key that stands twice in one object of valid JSON,
// as after a merge that kept both sides. The decoder would drop one silently.
func refuseRepeatedKeys(data []byte) error {
	// keys holds those of the objects that are open, innermost last.
	var keys []map[string]bool
	var last []byte
	depth := 0
	for i := 0; i < len(data); i++ {
		switch data[i] {
		case '{':
			depth++
			if depth > len(keys) {
				keys = append(keys, map[string]bool{})
			}
			clear(keys[depth-1])
		case '}':
			depth--
		case '"':
			start := i
			for i++; data[i] != '"'; i++ {
				if data[i] == '\\' {
					i++
				}
			}
			last = data[start : i+1]
		case ':':
			if keys[depth-1][string(last)] {
				return errorAt(data, int64(i), fmt.Errorf("%s stands twice", last))
			}
			keys[depth-1][string(last)] = true
		}
	}
	return nil
}
