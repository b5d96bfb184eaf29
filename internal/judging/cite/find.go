package cite

import (
	"context"
	"errors"
	"io/fs"

	"github.com/specjudge/specjudge/internal/input/reportparse"
	"github.com/specjudge/specjudge/internal/repo/subject"
	"github.com/specjudge/specjudge/scoring"
)

// A Finder resolves the citations that a judge gives. It lists the subject's files only when
// a citation is not in the plain form. It is for one goroutine.
type Finder struct {
	subject  *subject.Subject
	resolver *Resolver
}

// NewFinder looks in the subject.
func NewFinder(s *subject.Subject) *Finder { return &Finder{subject: s} }

// Find gives the one or more citations that the text means. A plain path:first-last comes first,
// and its error is the one that is returned unless another reading has more to say.
func (f *Finder) Find(ctx context.Context, written string) ([]scoring.Citation, error) {
	span, plainErr := scoring.ParseSpan(written)
	if plainErr == nil {
		citation, err := f.subject.Cite(ctx, span)
		if err == nil {
			return []scoring.Citation{citation}, nil
		}
		if !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		plainErr = err
	}
	citations, err := f.findLoosely(ctx, reportparse.CitationsIn("`"+written+"`"))
	if len(citations) == 0 && !isInformative(err) {
		citations, err = f.findLoosely(ctx, reportparse.CitationsIn(written))
	}
	if len(citations) == 0 && !isInformative(err) {
		return nil, plainErr
	}
	return citations, err
}

// isInformative reports whether an error says more than that no file fits.
func isInformative(err error) bool {
	fault, isFault := errors.AsType[*Error](err)
	return err != nil && (!isFault || fault.Code == Ambiguous || fault.Code == BadLines)
}

func (f *Finder) findLoosely(ctx context.Context, written []reportparse.Citation) (found []scoring.Citation, err error) {
	if f.resolver == nil {
		f.resolver, err = NewResolver(ctx, f.subject)
		if err != nil {
			return nil, err
		}
	}
	resolve := f.resolver.ResolveFunc(ctx)
	for _, each := range written {
		citation, err := resolve(each)
		if err != nil {
			return nil, err
		}
		found = append(found, citation)
	}
	return found, nil
}
