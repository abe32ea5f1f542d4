package transcripts

import (
	"errors"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// lenient returns the options that accept what hosts write: JavaScript cuts long
// output in the middle of a character.
func lenient() json.Options {
	return json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
}

// A pipeline decodes records on several cores, since that is most of the work, and
// hands them over in order on the caller's goroutine.
type pipeline[T any] struct {
	skipped *Skipped
	// handle reports whether it knew the record's kind.
	handle func(*T) bool

	texts   [][]byte // the batch that is being filled
	size    int
	batches []chan []decoded[T] // those being decoded, the oldest first
}

type decoded[T any] struct {
	record              T
	isBroken, isUnknown bool
}

// These bound the memory that is in the pipeline.
const (
	batchSize    = 64 << 10
	batchRecords = 256
	maxBatches   = 8
	maxQueued    = 1 << 20 // a longer record is decoded alone, and not copied
)

// add takes a record. The caller may then reuse text.
func (p *pipeline[T]) add(text []byte) {
	if len(text) > maxQueued {
		p.flush()
		p.deliver(decodeAll[T]([][]byte{text}))
		return
	}
	p.texts, p.size = append(p.texts, append([]byte(nil), text...)), p.size+len(text)
	if p.size >= batchSize || len(p.texts) == batchRecords {
		p.start()
		p.waitFor(maxBatches)
	}
}

// flush hands over every record that was added.
func (p *pipeline[T]) flush() {
	p.start()
	p.waitFor(0)
}

func (p *pipeline[T]) start() {
	texts, done := p.texts, make(chan []decoded[T], 1)
	p.texts, p.size, p.batches = nil, 0, append(p.batches, done)
	go func() { done <- decodeAll[T](texts) }()
}

// waitFor delivers batches until no more than n are left.
func (p *pipeline[T]) waitFor(n int) {
	for ; len(p.batches) > n; p.batches = p.batches[1:] {
		p.deliver(<-p.batches[0])
	}
}

func (p *pipeline[T]) deliver(batch []decoded[T]) {
	for i := range batch {
		if d := &batch[i]; d.isBroken {
			p.skipped.Broken++
		} else if d.isUnknown || !p.handle(&d.record) {
			p.skipped.Unknown++
		}
	}
}

func decodeAll[T any](texts [][]byte) []decoded[T] {
	batch, options := make([]decoded[T], len(texts)), lenient()
	for i, text := range texts {
		if err := json.Unmarshal(text, &batch[i].record, options); err != nil {
			// Decoding stops at a value of the wrong type, and the line may be cut off after it.
			_, isBroken := errors.AsType[*jsontext.SyntacticError](err)
			batch[i] = decoded[T]{isBroken: isBroken || !jsontext.Value(text).IsValid(options), isUnknown: true}
		}
	}
	return batch
}
