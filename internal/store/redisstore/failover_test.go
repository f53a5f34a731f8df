package redisstore

import (
	"errors"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/quadmud/quadmud/internal/store"
	"github.com/quadmud/quadmud/internal/store/redistest"
	"github.com/quadmud/quadmud/internal/waittest"
)

// saveOnReplica saves a record as the scoreboard does: until a replica has it.
func saveOnReplica(t *testing.T, s *Store, key string) {
	t.Helper()
	err := save(t, s, key)
	waittest.Eventually(t, "a replica confirms", func() bool {
		if errors.Is(err, store.ErrUnreplicated) {
			err = s.Commit(t.Context(), &store.Batch{Replicate: true})
		}
		return err == nil
	})
}

func TestAResultWaitsForAReplica(t *testing.T) {
	t.Parallel()
	master, replica := redistest.StartReplicated(t)
	refused(t, replica.URL, "is a replica")
	s, _ := open(t, master.URL)
	saveOnReplica(t, s, "first")
	equal(t, "on the replica", replica.Do("get", "{quadmud}:rec:first"), "saved")

	replica.Pause()
	equal(t, "with a frozen replica", save(t, s, "second"), store.ErrUnreplicated)
	equal(t, "asking again", s.Commit(t.Context(), &store.Batch{Replicate: true}), store.ErrUnreplicated)
	equal(t, "it is on the master", has(t, s, "second"), true)
	check(t, s.Commit(t.Context(), &store.Batch{}))
	check(t, s.Health())

	replica.Kill()
	master.Await("connected_slaves:0", "info", "replication")
	equal(t, "with a replica lately gone", save(t, s, "third"), store.ErrUnreplicated)
	s.replicaSeen.Store(new(time.Now().Add(-replicaMemory)))
	check(t, save(t, s, "fourth"))
}

func TestSentinelFailover(t *testing.T) {
	t.Parallel()
	master, replica := redistest.StartReplicated(t)
	watcher := redistest.StartSentinel(t, master, "user game on >hunter2 ~* &* +@all")
	refused(t, "redis://"+watcher.Addr, "redis+sentinel://")
	refused(t, "redis+sentinel://"+watcher.Addr+"/other", "no master named other")
	refused(t, "redis+sentinel://"+master.Addr+"/campus", "standalone")
	refused(t, watcher.URL+"?sentinel_username=game&sentinel_password=hunter2x", "password")

	dead := redistest.Start(t)
	dead.Kill()
	s, _ := open(t, "redis+sentinel://"+dead.Addr+","+watcher.Addr+"/campus?sentinel_username=game&sentinel_password=hunter2")
	in, _ := enterRoom(t, s)
	for i := range 20 {
		saveOnReplica(t, s, strconv.Itoa(i))
	}

	master.Kill()
	watcher.DownAfter(time.Second)
	in.expect(t, "gap")
	awaitHealth(t, s, true)
	for i := range 20 {
		equal(t, "a confirmed result survived", has(t, s, strconv.Itoa(i)), true)
	}
	equal(t, "with no replica left", save(t, s, "after"), store.ErrUnreplicated)
	equal(t, "on the new master", replica.Do("get", "{quadmud}:rec:after"), "saved")
}

func TestClusterReshardingAndFailover(t *testing.T) {
	t.Parallel()
	url, nodes := redistest.StartCluster(t)
	refused(t, nodes[0].URL, "redis+cluster://")
	s, _ := open(t, url)
	in, _ := enterRoom(t, s)
	check(t, save(t, s, "before"))

	var from, to *redistest.Server
	for _, node := range nodes {
		if node.Do("dbsize") == "0" {
			to = node
		} else {
			from = node
		}
	}
	slot, owner := from.Do("cluster", "keyslot", "{quadmud}"), to.Do("cluster", "myid")
	to.Do("cluster", "setslot", slot, "importing", from.Do("cluster", "myid"))
	from.Do("cluster", "setslot", slot, "migrating", owner)
	keys := strings.Fields(from.Do("keys", "*"))
	equal(t, "migrate", from.Do(append([]string{"migrate", "127.0.0.1", to.Port, "", "0", "10000", "keys"}, keys...)...), "OK")
	to.Do("cluster", "setslot", slot, "node", owner)
	from.Do("cluster", "setslot", slot, "node", owner)

	in.expect(t, "gap")
	waittest.Eventually(t, "it finds the new node", func() bool { return has(t, s, "before") })
	check(t, save(t, s, "after"))
	equal(t, "on the new node", to.Do("get", "{quadmud}:rec:after"), "saved")

	replica := redistest.StartClusterReplica(t, to, nodes)
	waittest.Eventually(t, "it sees the replica", s.hasReplicas)
	saveOnReplica(t, s, "confirmed")
	f := finderFor(t, "redis+cluster://"+from.Addr)
	awaitGuide(t, f, to.Addr, true)
	to.Kill()
	awaitHealth(t, s, false)
	equal(t, "failover", replica.Do("cluster", "failover", "takeover"), "OK")
	waittest.Eventually(t, "it finds the new master", func() bool { return has(t, s, "confirmed") })
	awaitGuide(t, f, to.Addr, false)
}
