package redisstore

import (
	"log/slog"
	"strconv"
	"strings"
	"testing"

	"github.com/quadmud/quadmud/internal/store/redistest"
)

func TestAFullQueueShedsItsOlderHalf(t *testing.T) {
	for _, full := range []struct{ messages, size int }{{maxQueued, 1}, {16, maxQueuedBytes / 16}} {
		r, payload := newRelay(), make([]byte, full.size)
		for i := range full.messages + 1 {
			equal(t, "shed before it is full", r.dropped.Load(), false)
			r.Publish(strconv.Itoa(i), payload)
		}
		equal(t, "messages kept", len(r.queue), full.messages/2+1)
		equal(t, "bytes kept", r.queuedBytes, len(r.queue)*full.size)
		for i, message := range r.queue {
			equal(t, "message", message.topic, strconv.Itoa(full.messages/2+i))
		}
	}
}

func TestSheddingIsToldToOthersAndLoggedOnceAnEpisode(t *testing.T) {
	t.Parallel()
	server, log := redistest.Start(t), new(logbook)
	hearer, _ := open(t, server.URL)
	in, _ := enterRoom(t, hearer)
	// With no goroutines, it sends only when the test says.
	sender, err := connect(t.Context(), server.URL, currentFormat, slog.New(slog.NewTextHandler(log, nil)))
	check(t, err)
	defer sender.shut()
	huge := make([]byte, maxQueuedBytes)
	for episode := range 2 {
		for range 3 {
			sender.Publish("room", []byte("oldest"))
			sender.Publish("room", huge)
			sender.Publish("room", []byte("newest"))
			sender.sendQueued()
			in.expect(t, "newest")
			in.expect(t, "gap")
		}
		sender.sendQueued()
		equal(t, "warnings", strings.Count(log.String(), "shedding the oldest"), episode+1)
	}
}

func TestACutSubscriptionIsLoggedWithoutAFlood(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	s, log := open(t, server.URL)
	closed, quiet := open(t, server.URL)
	enterRoom(t, closed)
	closed.Close()
	equal(t, "closing is taken for a cut", strings.Contains(quiet.String(), "was cut"), false)

	in, _ := enterRoom(t, s)
	for range 3 {
		server.Do("client", "kill", "type", "pubsub")
		in.expect(t, "gap")
	}
	equal(t, "warnings", strings.Count(log.String(), "subscription was cut"), 1)
}
