package redistest

import (
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/quadmud/quadmud/internal/waittest"
)

// MasterName is what Sentinels call their master.
const MasterName = "campus"

// A master would otherwise wait five seconds for more replicas before copying.
const copyAtOnce = "repl-diskless-sync no"

// StartReplicated runs a master, and a replica that has caught up with it.
func StartReplicated(t testing.TB) (master, replica *Server) {
	t.Helper()
	master = Start(t, copyAtOnce)
	replica = Start(t, copyAtOnce, "replicaof 127.0.0.1 "+master.Port)
	master.Await("state=online", "info", "replication")
	replica.Await("master_link_status:up", "info", "replication")
	return master, replica
}

// StartSentinel runs a Sentinel that is ready to replace master with its replica.
// It takes nothing for dead until [Server.DownAfter], so a stall causes no failover.
func StartSentinel(t testing.TB, master *Server, config ...string) *Server {
	t.Helper()
	s := StartProgram(t, "redis-sentinel", append([]string{
		"sentinel monitor " + MasterName + " 127.0.0.1 " + master.Port + " 1",
		"sentinel down-after-milliseconds " + MasterName + " 3600000",
		"sentinel failover-timeout " + MasterName + " 3000",
	}, config...)...)
	s.URL = "redis+sentinel://" + s.Addr + "/" + MasterName
	s.Await("master-link-status\nok", "sentinel", "replicas", MasterName)
	return s
}

// DownAfter sets how long a Sentinel lets a server be silent.
func (s *Server) DownAfter(silence time.Duration) {
	s.t.Helper()
	s.Await("OK", "sentinel", "set", MasterName, "down-after-milliseconds", strconv.FormatInt(silence.Milliseconds(), 10))
}

// StartCluster runs three masters that share the slots, with more lines of
// configuration if given.
func StartCluster(t testing.TB, config ...string) (url string, nodes []*Server) {
	t.Helper()
	const size, slots = 3, 16384
	var addrs []string
	for i := range size {
		node := startNode(t, i+1, nodes, config...)
		add := []string{"cluster", "addslots"} // Redis 6.2 takes no ranges.
		for slot := i * slots / size; slot < (i+1)*slots/size; slot++ {
			add = append(add, strconv.Itoa(slot))
		}
		node.Do(add...)
		nodes, addrs = append(nodes, node), append(addrs, node.Addr)
	}
	for _, node := range nodes {
		node.Await("cluster_state:ok", "cluster", "info")
	}
	return "redis+cluster://" + strings.Join(addrs, ","), nodes
}

// StartClusterReplica adds a replica of master to a Cluster.
func StartClusterReplica(t testing.TB, master *Server, nodes []*Server) *Server {
	t.Helper()
	replica := startNode(t, 0, nodes)
	replica.Await("OK", "cluster", "replicate", master.Do("cluster", "myid"))
	replica.Await("master_link_status:up", "info", "replication")
	master.Await("state=online", "info", "replication")
	// A promotion is believed only from a node that is known, with the latest epoch.
	for _, node := range nodes {
		node.Await("slave "+master.Do("cluster", "myid"), "cluster", "nodes")
		replica.Await(node.Do("cluster", "myid"), "cluster", "nodes")
	}
	return replica
}

func startNode(t testing.TB, epoch int, others []*Server, config ...string) *Server {
	t.Helper()
	config = append([]string{copyAtOnce, "cluster-enabled yes"}, config...)
	// Redis 6.2 has its bus 10,000 ports up, and exits if it cannot. Start tries again.
	if !isRedis6() {
		config = append(config, "cluster-port "+SecondPort)
	}
	node := Start(t, config...)
	node.Do("cluster", "set-config-epoch", strconv.Itoa(epoch))
	meet := []string{"cluster", "meet", "127.0.0.1", node.Port}
	if !isRedis6() {
		meet = append(meet, node.SecondPort)
	}
	for _, other := range others {
		other.Do(meet...)
	}
	return node
}

var isRedis6 = sync.OnceValue(func() bool {
	version, _ := exec.Command("redis-server", "--version").Output() // Start says if it is missing.
	return strings.Contains(string(version), " v=6.")
})

// Await repeats a command until its reply contains want. It outlasts a closed
// connection, since a Sentinel closes all those of a replica that it promotes.
func (s *Server) Await(want string, command ...string) {
	s.t.Helper()
	waittest.Eventually(s.t, strings.Join(command, " ")+" says "+want, func() bool {
		reply, err := s.try(command)
		return err == nil && strings.Contains(reply, want)
	})
}
