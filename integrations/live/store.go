package live

import (
	"slices"
	"sync"
)

// A Store keeps sessions, each as at most 8 KiB of JSON under a short id. It holds no
// command, name or id of the host's. It must be safe for concurrent use.
type Store interface {
	// Update replaces a session with what change returns, while no other Update of it
	// runs. A session that is new, or lost, is given to change as nil, and change may wait
	// for the engine's Index. An error means that nothing was saved.
	Update(id string, change func(old []byte) []byte) error
	// Peek returns a session without taking its lock, or nil. It is called for nearly
	// every tool call.
	Peek(id string) []byte
}

// Memory is a [Store] in this process. The zero value is ready to use. It forgets the
// session that has been idle longest once it has 4,096.
type Memory struct {
	turns [64]sync.Mutex // a session takes one by its hash, so that its look-up holds up few others

	mu       sync.Mutex
	sessions map[string][]byte
	order    []string // the ids, from the idlest
}

const maxInMemory = 4096

// Update implements [Store].
func (m *Memory) Update(id string, change func(old []byte) []byte) error {
	turn := &m.turns[hash(id)%uint64(len(m.turns))]
	turn.Lock()
	defer turn.Unlock()
	data := change(m.Peek(id))

	m.mu.Lock()
	defer m.mu.Unlock()
	if m.sessions == nil {
		m.sessions = map[string][]byte{}
	}
	m.sessions[id] = data
	m.order = append(slices.DeleteFunc(m.order, func(other string) bool { return other == id }), id)
	if len(m.order) > maxInMemory {
		delete(m.sessions, m.order[0])
		m.order = m.order[1:]
	}
	return nil
}

// Peek implements [Store].
func (m *Memory) Peek(id string) []byte {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.sessions[id]
}
