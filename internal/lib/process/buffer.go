package process

import (
	"fmt"
	"unicode/utf8"
)

// DefaultMaxOutput keeps the first and the last 64 KiB of a stream.
const DefaultMaxOutput = 128 << 10

// A headTailBuffer keeps the start and the end of a stream, limit bytes in all.
type headTailBuffer struct {
	limit      int
	head, tail []byte
	total      int64
}

func (e *headTailBuffer) add(data []byte) {
	e.total += int64(len(data))
	room := min(len(data), e.limit/2-len(e.head))
	e.head = append(e.head, data[:room]...)
	e.tail = append(e.tail, data[room:]...)
	// Trimming only at twice the size keeps the copying linear.
	if len(e.tail) > 2*e.tailSize() {
		e.tail = append(e.tail[:0], e.tail[len(e.tail)-e.tailSize():]...)
	}
}

func (e *headTailBuffer) tailSize() int { return e.limit - e.limit/2 }

func (e *headTailBuffer) text() (text string, truncated bool) {
	if e.total <= int64(e.limit) {
		return string(e.head) + string(e.tail), false
	}
	head, tail := e.head, e.tail[len(e.tail)-e.tailSize():]
	// Neither cut leaves half a character.
	for back := 1; back < utf8.UTFMax && back <= len(head); back++ {
		if last := head[len(head)-back:]; !utf8.FullRune(last) {
			head = head[:len(head)-back]
			break
		}
	}
	for n := 1; n < utf8.UTFMax && len(tail) > 0 && !utf8.RuneStart(tail[0]); n++ {
		tail = tail[1:]
	}
	return fmt.Sprintf("%s\n[… %d bytes left out …]\n%s", head, e.total-int64(len(head)+len(tail)), tail), true
}
