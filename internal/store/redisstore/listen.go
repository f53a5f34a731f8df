package redisstore

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/quadmud/quadmud/internal/store"
)

// pingEvery keeps a quiet subscription talking, so that silence means it is dead.
const pingEvery = time.Second

// listen keeps a connection subscribed to the topics that this server wants.
func (s *Store) listen() {
	for {
		if l := s.link.Load(); l.ctx.Err() == nil {
			s.listenOn(l)
		}
		s.takeChanged() // The next connection subscribes afresh.
		if !pause(s.ctx, retryEvery) {
			return
		}
	}
}

// listenOn returns when its connection fails. Left to itself the driver would
// reconnect, but it does not notice a connection that has gone silent.
func (s *Store) listenOn(l *link) {
	ctx, cancel := context.WithCancel(l.ctx)
	subscription := l.Subscribe(ctx, s.keys.servers)
	var receiver sync.WaitGroup
	receiver.Go(func() {
		defer cancel()
		s.receive(ctx, subscription)
	})
	s.follow(ctx, subscription)
	cancel()
	subscription.Close()
	receiver.Wait()
}

// follow subscribes and unsubscribes as the local bus changes.
func (s *Store) follow(ctx context.Context, subscription *redis.PubSub) {
	ping := time.NewTicker(pingEvery)
	defer ping.Stop()
	following := map[string]bool{}
	for topics := s.local.Topics(); ; topics = slices.Collect(maps.Keys(s.takeChanged())) {
		var join, leave []string
		for _, topic := range topics {
			if wanted := s.local.Has(topic); wanted && !following[topic] {
				following[topic], join = true, append(join, s.keys.channels+topic)
			} else if !wanted && following[topic] {
				delete(following, topic)
				leave = append(leave, s.keys.channels+topic)
			}
		}
		if (len(join) > 0 && subscription.Subscribe(ctx, join...) != nil) || (len(leave) > 0 && subscription.Unsubscribe(ctx, leave...) != nil) {
			return
		}
		select {
		case <-s.subscribed:
		case <-ping.C:
			if subscription.Ping(ctx) != nil {
				return
			}
		case <-ctx.Done():
			return
		}
	}
}

func (s *Store) receive(ctx context.Context, subscription *redis.PubSub) {
	for {
		received, err := subscription.ReceiveTimeout(ctx, pingEvery+callLimit)
		if err != nil {
			return
		}
		switch m := received.(type) {
		case *redis.Subscription:
			if topic, ok := strings.CutPrefix(m.Channel, s.keys.channels); ok && m.Kind == "subscribe" {
				s.local.Deliver(topic, store.Message{Gap: true})
			}
		case *redis.Message:
			s.deliver(m)
		}
	}
}

func (s *Store) deliver(m *redis.Message) {
	if len(m.Payload) < originSize || m.Payload[:originSize] == s.origin {
		return
	}
	if topic, ok := strings.CutPrefix(m.Channel, s.keys.channels); ok {
		s.local.Deliver(topic, store.Message{Payload: []byte(m.Payload[originSize:])})
		return
	}
	// Another server says that it has dropped messages.
	for _, topic := range s.local.Topics() {
		s.local.Deliver(topic, store.Message{Gap: true})
	}
}
