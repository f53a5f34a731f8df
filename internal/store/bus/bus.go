// Package bus delivers messages to the subscribers in this process. It knows
// nothing of networks: a shared store carries messages to and from it.
package bus

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/quadmud/quadmud/internal/store"
)

// Local is a [store.Bus] within one process. The zero value is ready for use.
type Local struct {
	mu sync.RWMutex
	// A topic's slice is only appended to or replaced, so that a delivery can
	// walk it under no lock.
	topics map[string][]*subscriber
}

type subscriber struct {
	handle    func(store.Message)
	cancelled atomic.Bool
}

// Publish calls the topic's subscribers.
func (l *Local) Publish(topic string, payload []byte) {
	l.Deliver(topic, store.Message{Payload: payload})
}

// Deliver calls the topic's subscribers, in the order in which they subscribed.
func (l *Local) Deliver(topic string, message store.Message) {
	l.mu.RLock()
	subscribers := l.topics[topic]
	l.mu.RUnlock()
	for _, s := range subscribers {
		if !s.cancelled.Load() {
			s.handle(message)
		}
	}
}

// Subscribe calls handle for each message on topic until cancel is called.
func (l *Local) Subscribe(topic string, handle func(store.Message)) (cancel func()) {
	s := &subscriber{handle: handle}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.topics == nil {
		l.topics = map[string][]*subscriber{}
	}
	l.topics[topic] = append(l.topics[topic], s)
	return func() {
		if !s.cancelled.Swap(true) {
			l.remove(topic, s)
		}
	}
}

func (l *Local) remove(topic string, s *subscriber) {
	l.mu.Lock()
	defer l.mu.Unlock()
	all := l.topics[topic]
	if len(all) == 1 {
		delete(l.topics, topic)
		return
	}
	i := slices.Index(all, s)
	l.topics[topic] = slices.Concat(all[:i], all[i+1:])
}

// Has reports whether the topic has a subscriber.
func (l *Local) Has(topic string) bool {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return len(l.topics[topic]) > 0
}

// Topics returns the topics that have subscribers.
func (l *Local) Topics() []string {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return slices.Collect(maps.Keys(l.topics))
}
