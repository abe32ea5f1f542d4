package hook

import (
	"context"
	"errors"
	"fmt"

	"github.com/cymbal-hook/cymbal-hook/nudge"
)

// A memo remembers an index's last answer. Without the index, it can only repeat that.
type memo struct {
	nudge.Index

	question string
	places   []nudge.Place
	err      error
}

func (m *memo) Lookup(ctx context.Context, dir string, verb nudge.Verb, names []string) ([]nudge.Place, error) {
	if question := fmt.Sprint(verb, names); m.Index != nil {
		m.question = question
		m.places, m.err = m.Index.Lookup(ctx, dir, verb, names)
	} else if question != m.question {
		return nil, errors.New("not asked")
	}
	return m.places, m.err
}
