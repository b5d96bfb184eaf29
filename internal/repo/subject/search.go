package subject

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"runtime"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/specjudge/specjudge/internal/lib/text"
	"github.com/specjudge/specjudge/internal/repo/filekind"
	"github.com/specjudge/specjudge/scoring"
)

// A Query is matched line by line, in any letter case unless it has a capital.
type Query struct {
	Term        string
	Regexp      bool
	SurfaceOnly bool
}

// A Hit is one matching line.
type Hit struct {
	Path string
	Line int
	// Text is the line, or the part of a long one around the match.
	Text string
	Kind scoring.FileKind
	// Changed is set when the file is in the diff surface.
	Changed bool
}

const (
	// maxCached bounds the text that is kept between searches. Files beyond it are read each
	// time. Nothing is evicted, since every search reads all files in the same order.
	maxCached = 128 * text.MiB
	// chunkSize is how many files one worker searches between reports.
	chunkSize  = 256
	maxWorkers = 4
)

// A corpus is the files to search, in the order in which hits are given.
type corpus struct {
	documents []*document
	// room is what is left of maxCached.
	room atomic.Int64
}

type document struct {
	entry
	kind    scoring.FileKind
	changed bool
	cached  atomic.Pointer[cachedText]
}

type cachedText struct {
	text string
	// onDisk tells whether a work-tree file has changed since.
	onDisk fs.FileInfo
}

// rank is the document's place among the six groups of a search.
func (d *document) rank() int {
	rank := 0
	switch d.kind {
	case scoring.SpecFile:
		rank = 2
	case scoring.GeneratedFile:
		rank = 4
	default:
	}
	if !d.changed {
		rank++
	}
	return rank
}

// buildCorpus lists the files to search, while the diff is computed beside it.
func (s *Subject) buildCorpus(ctx context.Context) (*corpus, error) {
	var changes []Change
	var comparing errgroup.Group
	comparing.Go(func() (err error) {
		changes, err = s.Changes(ctx)
		return err
	})
	entries, err := s.judgedEntries(ctx)
	documents := make([]document, len(entries))
	for i, entry := range entries {
		documents[i].entry, documents[i].kind = entry, s.Kind(entry.path)
	}
	compareErr := comparing.Wait()
	if err := cmp.Or(err, compareErr); err != nil {
		return nil, err
	}
	var groups [6][]*document
	for i := range documents {
		if d := &documents[i]; !filekind.IsBinary(d.path) {
			_, d.changed = findChange(changes, d.path)
			groups[d.rank()] = append(groups[d.rank()], d)
		}
	}
	all := &corpus{documents: slices.Concat(groups[:]...)}
	all.room.Store(maxCached)
	return all, nil
}

// Search gives its hits to found, which may be nil, as they come and on the
// caller's goroutine: first the diff surface's code and tests, then the rest's,
// then specs, then generated files.
func (s *Subject) Search(ctx context.Context, query Query, found func([]Hit)) (scoring.Search, error) {
	match, err := newMatcher(query)
	if err != nil {
		return scoring.Search{}, err
	}
	all, err := s.corpus.get(func() (*corpus, error) { return s.buildCorpus(ctx) })
	if err != nil {
		return scoring.Search{}, err
	}
	record := scoring.Search{Term: query.Term, Regexp: query.Regexp, Scope: scoring.WholeTree}
	documents := all.documents
	if query.SurfaceOnly {
		record.Scope = scoring.DiffSurface
		documents = slices.DeleteFunc(slices.Clone(documents), func(d *document) bool { return !d.changed })
	}
	chunks := slices.Collect(slices.Chunk(documents, chunkSize))
	// Each worker takes every nth chunk, so reading from them in turn keeps the order.
	workers := make([]*searcher, min(len(chunks), runtime.GOMAXPROCS(0), maxWorkers))
	for i := range workers {
		workers[i] = &searcher{
			subject: s, corpus: all, match: match, keepHits: found != nil, results: make(chan chunkResult, 16),
		}
	}
	for i, chunk := range chunks {
		workers[i%len(workers)].chunks = append(workers[i%len(workers)].chunks, chunk)
	}
	group, running := errgroup.WithContext(ctx)
	for _, worker := range workers {
		group.Go(func() error { return worker.run(running) })
	}
	for i := 0; i < len(chunks) && running.Err() == nil; i++ {
		select {
		case result := <-workers[i%len(workers)].results:
			result.addTo(&record.Hits)
			if len(result.hits) > 0 {
				found(result.hits)
			}
		case <-running.Done():
		}
	}
	if err := cmp.Or(group.Wait(), ctx.Err()); err != nil {
		return scoring.Search{}, err
	}
	return record, nil
}

type chunkResult struct {
	hits   []Hit
	counts scoring.Hits
}

func (r chunkResult) addTo(total *scoring.Hits) {
	total.Code += r.counts.Code
	total.Test += r.counts.Test
	total.Spec += r.counts.Spec
	total.Generated += r.counts.Generated
}

// A searcher is one worker of one search, with its own stream of blobs.
type searcher struct {
	subject  *Subject
	corpus   *corpus
	match    *matcher
	keepHits bool
	chunks   [][]*document
	results  chan chunkResult

	stream blobStream
	// awaited are the documents still to come from the stream, in order.
	awaited      []*document
	buffer       []byte
	plainFolders map[string]bool
}

func (w *searcher) run(ctx context.Context) error {
	var ids []objectID
	for _, chunk := range w.chunks {
		for _, d := range chunk {
			if d.id != "" && d.cached.Load() == nil {
				ids = append(ids, d.id)
				w.awaited = append(w.awaited, d)
			}
		}
	}
	w.stream, w.plainFolders = w.subject.history.blobs(ctx, ids), map[string]bool{}
	defer w.stream.close()
	for _, chunk := range w.chunks {
		result, err := w.search(chunk)
		if err := cmp.Or(ctx.Err(), err); err != nil {
			return err
		}
		select {
		case w.results <- result:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

func (w *searcher) search(chunk []*document) (result chunkResult, _ error) {
	for _, d := range chunk {
		text, err := w.text(d)
		if err != nil {
			return result, err
		}
		for match := range w.match.lines(text) {
			result.counts.Add(d.kind, 1)
			if w.keepHits {
				hit := Hit{Path: d.path, Line: match.number, Text: match.clipped(), Kind: d.kind, Changed: d.changed}
				result.hits = append(result.hits, hit)
			}
		}
	}
	return result, nil
}

// text gives a document's text from the stream of blobs, the cache or the disk.
func (w *searcher) text(d *document) (string, error) {
	var loaded content
	load := func(size int64, data io.Reader) (err error) {
		loaded, err = readContentWith(&w.buffer, size, data)
		return err
	}
	var info fs.FileInfo
	var err error
	switch kept := d.cached.Load(); {
	case len(w.awaited) > 0 && w.awaited[0] == d:
		w.awaited = w.awaited[1:]
		err = w.subject.explainAbsent(d.path, w.stream.next(load))
	case d.id != "":
		return kept.text, nil
	default:
		info, err = w.subject.statDisk(d.path, w.plainFolders)
		if errors.Is(err, errNoObject) {
			return "", nil
		}
		if kept != nil && kept.onDisk.Size() == info.Size() && kept.onDisk.ModTime().Equal(info.ModTime()) {
			return kept.text, nil
		}
		err = w.subject.openDisk(d.path, info, load)
	}
	if err == nil {
		w.corpus.keep(d, &cachedText{loaded.text, info})
	}
	return loaded.text, err
}

// keep caches a document's text if there is room for it.
func (c *corpus) keep(d *document, loaded *cachedText) {
	size := int64(len(loaded.text))
	if c.room.Add(-size) < 0 {
		c.room.Add(size)
	} else if old := d.cached.Swap(loaded); old != nil {
		c.room.Add(int64(len(old.text)))
	}
}
