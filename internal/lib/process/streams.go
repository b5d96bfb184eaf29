package process

import (
	"cmp"
	"io"
	"os"
	"os/exec"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// drainTicks of drainTick are how long a pipe may stay open once the group
	// is dead. Only a process that left the group can hold it that long.
	drainTicks = 30
	drainTick  = 10 * time.Millisecond
	// pipeCapacity is more than the system holds unread in a pipe.
	pipeCapacity = 2 << 20
)

// streams are a command's pipes. They are our own and not those of os/exec,
// whose Wait lasts for as long as any child holds one open.
type streams struct {
	outputs  []*output
	stdin    io.WriteCloser
	onOutput func([]byte)
	ended    chan struct{}

	delivery   sync.Mutex
	delivering atomic.Bool
	bytesRead  atomic.Int64
}

type output struct {
	readEnd, writeEnd *os.File
	kept              headTailBuffer
}

func connect(command *exec.Cmd, c Command) (*streams, error) {
	s := &streams{onOutput: c.OnOutput, ended: make(chan struct{})}
	count := 1
	if c.Separate {
		count = 2
	}
	for range count {
		readEnd, writeEnd, err := os.Pipe()
		if err != nil {
			s.close()
			return nil, err
		}
		limit := cmp.Or(max(c.MaxOutput, 0), DefaultMaxOutput)
		s.outputs = append(s.outputs, &output{readEnd, writeEnd, headTailBuffer{limit: limit}})
	}
	command.Stdout, command.Stderr = s.outputs[0].writeEnd, s.outputs[count-1].writeEnd
	if c.Stdin != nil {
		stdin, err := command.StdinPipe()
		if err != nil {
			s.close()
			return nil, err
		}
		s.stdin = stdin
	}
	return s, nil
}

func (s *streams) close() {
	for _, out := range s.outputs {
		out.readEnd.Close()
		out.writeEnd.Close()
	}
}

// startCopying feeds the command its input and reads its output, in the background.
func (s *streams) startCopying(stdin []byte) {
	if s.stdin != nil {
		// A command need not read its input. Its exit closes the pipe.
		go func() {
			_, _ = s.stdin.Write(stdin)
			_ = s.stdin.Close()
		}()
	}
	var readers sync.WaitGroup
	for _, out := range s.outputs {
		out.writeEnd.Close()
		readers.Go(func() { s.read(out) })
	}
	go func() {
		readers.Wait()
		close(s.ended)
	}()
}

func (s *streams) read(out *output) {
	chunk := make([]byte, 32<<10)
	for {
		n, err := out.readEnd.Read(chunk)
		out.kept.add(chunk[:n])
		s.bytesRead.Add(int64(n))
		if n > 0 && s.onOutput != nil {
			s.delivery.Lock()
			s.delivering.Store(true)
			s.onOutput(chunk[:n])
			s.delivering.Store(false)
			s.delivery.Unlock()
		}
		if err != nil {
			return
		}
	}
}

// drain reads what the dead group left in the pipes, and closes them. Time
// spent in a slow OnOutput does not count, or the last output would be lost.
func (s *streams) drain() {
	defer func() {
		s.close()
		<-s.ended
	}()
	most := s.bytesRead.Load() + pipeCapacity
	for ticks := 0; ticks < drainTicks && s.bytesRead.Load() < most; {
		select {
		case <-s.ended:
			return
		case <-time.After(drainTick):
		}
		if !s.delivering.Load() {
			ticks++
		}
	}
}

func (s *streams) text() (stdout, stderr string, truncated bool) {
	stdout, truncated = s.outputs[0].kept.text()
	if len(s.outputs) == 1 {
		return stdout, "", truncated
	}
	stderr, stderrTruncated := s.outputs[1].kept.text()
	return stdout, stderr, truncated || stderrTruncated
}
