package redistest

import (
	"strconv"
	"strings"
	"testing"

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
func StartSentinel(t testing.TB, master *Server, config ...string) *Server {
	t.Helper()
	s := StartProgram(t, "redis-sentinel", append([]string{
		"sentinel monitor " + MasterName + " 127.0.0.1 " + master.Port + " 1",
		"sentinel down-after-milliseconds " + MasterName + " 1000",
		"sentinel failover-timeout " + MasterName + " 3000",
	}, config...)...)
	s.URL = "redis+sentinel://" + s.Addr + "/" + MasterName
	s.Await("master-link-status\nok", "sentinel", "replicas", MasterName)
	return s
}

// StartCluster runs three masters that share the slots.
func StartCluster(t testing.TB) (url string, nodes []*Server) {
	t.Helper()
	const size, slots = 3, 16384
	var addrs []string
	for i := range size {
		node := startNode(t, i+1, nodes)
		node.Do("cluster", "addslotsrange", strconv.Itoa(i*slots/size), strconv.Itoa((i+1)*slots/size-1))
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

func startNode(t testing.TB, epoch int, others []*Server) *Server {
	t.Helper()
	bus := FreePort(t)
	node := Start(t, copyAtOnce, "cluster-enabled yes", "cluster-port "+bus)
	node.Do("cluster", "set-config-epoch", strconv.Itoa(epoch))
	for _, other := range others {
		other.Do("cluster", "meet", "127.0.0.1", node.Port, bus)
	}
	return node
}

// Await repeats a command until its reply contains want. It outlasts a closed
// connection, since a Sentinel closes all those of a replica that it promotes.
func (s *Server) Await(want string, command ...string) {
	s.t.Helper()
	waittest.Eventually(s.t, strings.Join(command, " ")+" says "+want, func() bool {
		reply, err := s.try(command)
		return err == nil && strings.Contains(reply, want)
	})
}
