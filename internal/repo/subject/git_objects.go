package subject

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strconv"
	"strings"

	"github.com/specjudge/specjudge/scoring"
)

// A catFile is a running `git cat-file --batch`. It takes names on its input, so
// no revision or path can be mistaken for an option.
type catFile struct {
	command *exec.Cmd
	input   io.WriteCloser
	output  *bufio.Reader
	stderr  bytes.Buffer
}

// A header is what git says of an object before its content.
type header struct {
	id   objectID
	kind string
	size int64
}

var errAmbiguous = errors.New("ambiguous")

func (g *gitProgram) startBatch(ctx context.Context, options ...string) (*catFile, error) {
	command, err := g.command(ctx, append([]string{"cat-file", "--batch"}, options...)...)
	if err != nil {
		return nil, err
	}
	b := &catFile{command: command}
	command.Stderr = &b.stderr
	b.input, err = command.StdinPipe()
	if err != nil {
		return nil, err
	}
	output, err := command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	b.output = bufio.NewReaderSize(output, 64<<10)
	if err := command.Start(); err != nil {
		return nil, g.failure(ctx, err, "")
	}
	return b, nil
}

// stop ends the process and returns what it wrote to stderr.
func (b *catFile) stop() string {
	_ = b.input.Close()
	_ = b.command.Process.Kill()
	_ = b.command.Wait()
	return b.stderr.String()
}

func (b *catFile) header() (header, error) {
	line, err := b.output.ReadString('\n')
	switch {
	case err != nil:
		return header{}, err
	case strings.HasSuffix(line, " ambiguous\n"):
		return header{}, errAmbiguous
	}
	id, rest, _ := strings.Cut(line[:len(line)-1], " ")
	kind, digits, _ := strings.Cut(rest, " ")
	size, err := strconv.ParseInt(digits, 10, 64)
	if err != nil {
		return header{}, errNoObject
	}
	return header{objectID(id), kind, size}, nil
}

// readObject reads one object through a git process that stays running between calls.
// Content over the size limit is left unread, and the process is then restarted.
func (g *gitProgram) readObject(ctx context.Context, name string) (header, []byte, error) {
	if err := ctx.Err(); err != nil {
		return header{}, nil, err
	}
	if strings.ContainsAny(name, "\n\x00") || strings.HasSuffix(name, "\r") {
		return header{}, nil, errNoObject
	}
	g.batchMutex.Lock()
	defer g.batchMutex.Unlock()
	if g.batch == nil {
		started, err := g.startBatch(context.WithoutCancel(ctx))
		if err != nil {
			return header{}, nil, err
		}
		g.batch = started
	}
	b := g.batch
	stopWatching := context.AfterFunc(ctx, func() { _ = b.command.Process.Kill() })
	_, _ = io.WriteString(b.input, name+"\n") // If git has ended, the read says so.
	found, err := b.header()
	var data []byte
	if err == nil && found.size <= maxFileSize {
		data = make([]byte, found.size+1)
		_, err = io.ReadFull(b.output, data)
		data = data[:found.size]
	}
	broken := err != nil && !errors.Is(err, errNoObject) && !errors.Is(err, errAmbiguous)
	cancelled := !stopWatching()
	if cancelled || broken || found.size > maxFileSize {
		g.batch = nil
		stderr := b.stop()
		if broken {
			return header{}, nil, g.failure(ctx, err, stderr)
		}
	}
	return found, data, err
}

func (g *gitProgram) close() {
	g.batchMutex.Lock()
	defer g.batchMutex.Unlock()
	if g.batch != nil {
		g.batch.stop()
		g.batch = nil
	}
}

func (g *gitProgram) hasCommit(ctx context.Context, commit scoring.Commit) error {
	found, _, err := g.readObject(ctx, string(commit))
	if err == nil && (found.kind != "commit" || string(found.id) != string(commit)) {
		return errNoObject
	}
	return err
}

func (g *gitProgram) file(ctx context.Context, commit scoring.Commit, path string) (content, error) {
	return g.blob(ctx, objectID(string(commit)+":"+path))
}

func (g *gitProgram) blob(ctx context.Context, id objectID) (content, error) {
	found, data, err := g.readObject(ctx, string(id))
	switch {
	case err != nil:
		return content{}, err
	case found.kind != "blob":
		return content{}, errNoObject
	case found.size > maxFileSize:
		return content{tooLarge: true}, nil
	default:
		return decode(data), nil
	}
}

func (g *gitProgram) list(ctx context.Context, commit scoring.Commit) ([]entry, error) {
	out, err := g.run(ctx, "ls-tree", "-r", "-z", "--full-tree", string(commit))
	lines := splitNUL(out)
	entries := make([]entry, len(lines))
	for i, line := range lines {
		about, path, _ := strings.Cut(line, "\t")
		mode, _, _ := strings.Cut(about, " ")
		id := objectID(about[strings.LastIndexByte(about, ' ')+1:])
		entries[i] = entry{path: path, mode: parseMode(mode), id: id}
	}
	return entries, err
}

// blobs asks for all at once, which lets git buffer its answers.
func (g *gitProgram) blobs(ctx context.Context, ids []objectID) blobStream {
	return &gitStream{ctx: ctx, git: g, ids: ids}
}

type gitStream struct {
	ctx   context.Context
	git   *gitProgram
	ids   []objectID
	batch *catFile
}

func (s *gitStream) next(use func(size int64, data io.Reader) error) (err error) {
	if s.batch == nil {
		s.batch, err = s.git.startBatch(s.ctx, "--buffer")
		if err != nil {
			return err
		}
		go feed(s.batch.input, s.ids)
	}
	found, err := s.batch.header()
	if errors.Is(err, errNoObject) {
		return err
	}
	if err == nil {
		data := &io.LimitedReader{R: s.batch.output, N: found.size}
		if err := use(found.size, data); err != nil && !errors.Is(err, io.ErrUnexpectedEOF) {
			return err
		}
		_, err = io.CopyN(io.Discard, s.batch.output, data.N+1)
	}
	if err != nil {
		return s.git.failure(s.ctx, err, s.batch.stop())
	}
	return nil
}

func feed(input io.WriteCloser, ids []objectID) {
	buffered := bufio.NewWriter(input)
	for _, id := range ids {
		fmt.Fprintln(buffered, id)
	}
	_ = buffered.Flush() // If git has ended, the reader says so.
	_ = input.Close()
}

func (s *gitStream) close() {
	if s.batch != nil {
		s.batch.stop()
	}
}
