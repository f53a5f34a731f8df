package redisstore

import (
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/quadmud/quadmud/internal/store"
	"github.com/quadmud/quadmud/internal/store/redistest"
	"github.com/quadmud/quadmud/internal/waittest"
)

func TestAnOperatorCanReadABoard(t *testing.T) {
	server := redistest.Start(t)
	s, _ := open(t, server.URL)
	var batch store.Batch
	batch.Add("board", store.Entry{Member: "bo", Score: 305})
	batch.Add("board", store.Entry{Member: "al", Score: 535})
	batch.Put("player", []byte("al"))
	check(t, s.Commit(t.Context(), &batch))
	check(t, s.Snapshot(t.Context(), func(store.Write) error { return nil }))

	equal(t, "board", server.Do("zrevrange", "{quadmud}:set:board", "0", "-1", "withscores"), "al\n535\nbo\n305")
	keys := slices.Sorted(strings.FieldsSeq(server.Do("keys", "*")))
	equal(t, "keys", strings.Join(keys, " "), "{quadmud}:format {quadmud}:index:records {quadmud}:index:sets {quadmud}:rec:player {quadmud}:set:board")
}

func TestExpiredRecordsLeaveNothingBehind(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	s, _ := open(t, server.URL)
	var batch store.Batch
	for i := range 700 {
		batch.PutFor(strconv.Itoa(i), []byte("x"), time.Millisecond)
	}
	batch.Put("7", []byte("kept after all"))
	check(t, s.Commit(t.Context(), &batch))
	server.Await("0", "exists", "{quadmud}:index:expiring")
	equal(t, "index", server.Do("zrange", "{quadmud}:index:records", "0", "-1"), "7")
}

func TestABatchThatCannotFinishDoesNotBegin(t *testing.T) {
	server := redistest.Start(t)
	s, _ := open(t, server.URL)
	server.Do("set", "{quadmud}:set:board", "not a sorted set")
	var batch store.Batch
	batch.Put("result", []byte("x"))
	batch.Add("board", store.Entry{Member: "al"})
	unavailable(t, s.Commit(t.Context(), &batch))
	equal(t, "the first write was made", has(t, s, "result"), false)
}

func TestServersHearEachOtherAndNoOtherGame(t *testing.T) {
	server := redistest.Start(t)
	a, _ := open(t, server.URL)
	b, _ := open(t, server.URL)
	atA, _ := enterRoom(t, a)
	atB, leave := enterRoom(t, b)
	for _, apart := range []string{"/1", "?prefix=other"} {
		other, _ := open(t, server.URL+apart)
		check(t, save(t, other, "result"))
		other.Publish("room", []byte("another game"))
		other.Close()
	}
	equal(t, "another game's record is seen", has(t, a, "result"), false)

	for i := range 200 {
		a.Publish("room", []byte(strconv.Itoa(i)))
	}
	for i := range 200 {
		atA.expect(t, strconv.Itoa(i))
		atB.expect(t, strconv.Itoa(i))
	}
	leave()
	server.Await("room\n1", "pubsub", "numsub", "{quadmud}:0:topic:room")
	b.Publish("room", []byte("goodbye"))
	b.flushWithin = waittest.Patience
	b.Close()
	atA.expect(t, "goodbye")
}
